package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/internal/inputs"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/report"
)

func scoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "score --truth FILE --detections FILE",
		Short: "Score one log's detections against its truth",
		Long: fmt.Sprintf(`Match detections to true changes one to one, by default within %d cases, and
print precision, recall, F1, location error, delay, and how well shapes and spans
agree, overall and per change.`, eval.DefaultTolerance),
		Example: `  driftbench score --truth truth.json --detections found.json --tolerance 50
  driftbench detect log.csv --format json | driftbench score --truth truth.json --detections -`,
		Args: cobra.NoArgs,
	}
	truthPath := cmd.Flags().String("truth", "", "the JSON `file` of true changes, as simulate writes it")
	foundPath := cmd.Flags().String("detections", "", "the JSON `file` that detect printed, or - for standard input")
	flags, out := addRuleFlags(cmd), newPrinter(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *truthPath == "" || *foundPath == "" {
			return errors.New("score needs both --truth FILE and --detections FILE")
		}
		rule, err := flags.over(eval.Rule{Tolerance: eval.DefaultTolerance})
		if err != nil {
			return err
		}
		truth, err := readDocument(cmd, *truthPath, drift.ParseTruth)
		if err != nil {
			return err
		}
		found, err := readDocument(cmd, *foundPath, drift.ParseDetections)
		if err != nil {
			return err
		}
		if err := rule.Admits(truth, found); err != nil {
			return fmt.Errorf("cannot score %s against %s: %w", *foundPath, *truthPath, err)
		}
		score := report.ScoreLog(rule, truth, found.Detections)
		return out.print(score, score.Tables()...)
	}
	return cmd
}

// maxDocumentBytes limits a truth or detections file.
const maxDocumentBytes = 64 << 20

func readDocument[T any](cmd *cobra.Command, path string, parse func(string, []byte) (T, error)) (document T, err error) {
	source := cmd.InOrStdin()
	if path != standardStream {
		file, err := inputs.Open(path)
		if err != nil {
			return document, err
		}
		defer file.Close()
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, maxDocumentBytes+1))
	if err != nil {
		return document, err
	}
	if len(data) > maxDocumentBytes {
		return document, fmt.Errorf("%s is over %d MB; check that it is the JSON file, and not the log", path, maxDocumentBytes>>20)
	}
	return parse(path, data)
}

// ruleFlags are --tolerance, --match and --track.
type ruleFlags struct {
	cmd          *cobra.Command
	tolerance    *int
	match, track *string
}

var matchChoices = []string{"position", "alarm"}

func addRuleFlags(cmd *cobra.Command) ruleFlags {
	defer completeFlag(cmd, "match", matchChoices...)
	defer completeFlag(cmd, "track", scoring.TrackNames()...)
	return ruleFlags{cmd,
		cmd.Flags().Int("tolerance", 0, "how many `cases` a detection may lie from its change (default 200, or the experiment's)"),
		cmd.Flags().String("match", "", "the `field` of a detection that is matched to a change: position (the default) or alarm"),
		cmd.Flags().String("track", "", "score only the changes of this `perspective`: "+strings.Join(scoring.TrackNames(), ", ")),
	}
}

// over returns rule with whatever the flags set.
func (f ruleFlags) over(rule eval.Rule) (eval.Rule, error) {
	if f.cmd.Flags().Changed("tolerance") {
		if rule.Tolerance, rule.Tolerances = *f.tolerance, nil; rule.Tolerance < 0 {
			return rule, errors.New("--tolerance is negative; give a number of cases, 0 or more")
		}
	}
	if match := strings.ToLower(*f.match); f.cmd.Flags().Changed("match") {
		if !slices.Contains(matchChoices, match) {
			return rule, suggest.Unknown("--match", match, matchChoices)
		}
		rule.OnAlarms = match == "alarm"
	}
	var err error
	if f.cmd.Flags().Changed("track") {
		rule.Track, err = scoring.ParseTrack(*f.track)
	}
	return rule, err
}
