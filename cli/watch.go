package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/livelog"
	"github.com/driftbench/driftbench/internal/bidi"
	"github.com/driftbench/driftbench/internal/inputs"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/report/table"
)

func watchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch LOG|-",
		Short: "Watch a live process, and print each alarm as it is raised",
		Long: `Read events from CSV or JSON Lines as they come, about in order of time, and print
each alarm with its causes at once. Late and broken lines are counted and told of.`,
		Example: `  driftbench watch events.csv --follow
  tail -n +1 -F events.jsonl | driftbench watch - --format json --since 2025-03-01`,
		Args: cobra.ExactArgs(1),
	}
	w, flags := &watcher{cmd: cmd, input: addReadingFlags(cmd)}, cmd.Flags()
	flags.Lookup("sheet").Hidden = true
	flags.StringVarP(&w.spec, "detector", "d", "scan:online=true", "the `spec` of a detector that reads records")
	flags.BoolVarP(&w.follow, "follow", "f", false, "wait for the file to grow, until interrupted")
	flags.StringVar(&w.since, "since", "", "print only the alarms raised from this `time` on, such as 2025-03-01T09:30:00Z")
	flags.DurationVar(&w.reader.Wait, "wait", time.Second, "how long a record is held, so that late ones can go before it")
	flags.StringVar(&w.format, "format", string(table.Plain), "how to print each alarm: "+strings.Join(watchFormats, ", "))
	completeFlag(cmd, "detector", detectors.Names()...)
	completeFlag(cmd, "format", watchFormats...)
	cmd.RunE = func(_ *cobra.Command, args []string) error { return w.watch(args[0]) }
	return cmd
}

var watchFormats = []string{string(table.Plain), string(table.JSON), string(table.CSV)}

// A watcher joins a reader, a monitor and the output.
type watcher struct {
	cmd                 *cobra.Command
	input               *logFlags
	spec, since, format string
	follow              bool

	reader         livelog.Reader
	monitor        detectors.Monitor
	quietUntil     time.Time
	printed, quiet int
	// taken counts the records, and told the notes.
	taken, told int
}

func (w *watcher) watch(path string) error {
	live, err := w.prepare()
	if err != nil {
		return err
	}
	name, input := path, w.cmd.InOrStdin()
	switch {
	case path == standardStream:
		name = "standard input"
	case w.follow:
		input, err = livelog.Follow(w.cmd.Context(), path)
	default:
		var file io.ReadCloser
		if file, err = inputs.Open(path); err == nil {
			defer file.Close()
			input = file
		}
	}
	if err != nil {
		return err
	}
	w.reader.Take = w.take
	w.reader.Begin = func(header *eventlog.Log) (err error) {
		w.monitor, err = live.Start(header)
		return err
	}
	w.reader.Warn = func(line, count int, problem error) {
		if count > 1 {
			problem = fmt.Errorf("%w (%d like it so far)", problem, count)
		}
		warn(w.cmd, "%s:%d: %v", name, line, problem)
	}
	summary, err := w.reader.Read(w.cmd.Context(), input)
	if w.monitor != nil {
		w.tellNotes()
		for _, line := range summary.Warnings() {
			warn(w.cmd, "%s: %s", name, line)
		}
		fmt.Fprintf(w.cmd.ErrOrStderr(), "records: %d, alarms: %d", summary.Records, w.printed)
		if w.since != "" {
			fmt.Fprintf(w.cmd.ErrOrStderr(), ", before --since: %d", w.quiet)
		}
		fmt.Fprintln(w.cmd.ErrOrStderr())
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// prepare checks the flags, and returns the detector.
func (w *watcher) prepare() (live detectors.Live, err error) {
	if w.format = strings.ToLower(w.format); !slices.Contains(watchFormats, w.format) {
		return nil, suggest.Unknown("format", w.format, watchFormats)
	}
	if w.reader.Options, err = w.input.readOptions(); err != nil {
		return nil, err
	}
	if w.since != "" {
		if w.quietUntil, err = parseMoment(w.since, cmp.Or(w.reader.Zone, time.UTC)); err != nil {
			return nil, err
		}
	}
	d, err := detectors.New(w.spec)
	if err != nil {
		return nil, err
	}
	live, ok := d.Detector.(detectors.Live)
	if !ok {
		return nil, fmt.Errorf("%s needs whole cases, so it cannot watch; use scan, or a stream detector such as adwin", d.Spec.Name)
	}
	return live, nil
}

func parseMoment(text string, zone *time.Location) (time.Time, error) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if t, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), zone); err == nil {
			return t, nil
		}
	}
	return time.Time{}, errors.New("--since: write a time such as 2025-03-01, or 2025-03-01T09:30:00Z")
}

// recordsPerNote is how often the monitor is asked for new notes.
const recordsPerNote = 1 << 16

func (w *watcher) take(r *eventlog.Record) error {
	alarms, err := w.monitor.Take(r)
	if w.taken++; w.taken%recordsPerNote == 0 || len(alarms) > 0 {
		w.tellNotes()
	}
	for _, d := range alarms {
		if d.AlarmTime = r.Time.UTC(); d.AlarmTime.Before(w.quietUntil) {
			w.quiet++
			continue
		}
		unseen := map[uint64]bool{}
		for key := range w.reader.UnderWay(r.Time) {
			if !w.monitor.Knows(key) {
				unseen[key] = true
			}
		}
		d.Begun = d.Alarm + len(unseen)
		if err := w.print(d.Isolated()); err != nil {
			return err
		}
		w.printed++
	}
	return err
}

func (w *watcher) tellNotes() {
	for _, note := range w.monitor.Result().Notes[w.told:] {
		fmt.Fprintln(w.cmd.ErrOrStderr(), "note:", bidi.Isolate(note.Text))
		w.told++
	}
}

// print writes an alarm in one piece, so that a pipe gets it at once.
func (w *watcher) print(d drift.Detection) error {
	out := w.cmd.OutOrStdout()
	switch table.Format(w.format) {
	case table.JSON:
		return json.NewEncoder(out).Encode(d)
	case table.CSV:
		var text strings.Builder
		if err := detectionTable(drift.Detections{Detections: []drift.Detection{d}}, table.CSV).Write(&text, table.CSV); err != nil {
			return err
		}
		rows := text.String()
		if w.printed > 0 {
			_, rows, _ = strings.Cut(rows, "\n")
		}
		_, err := io.WriteString(out, rows)
		return err
	}
	text := fmt.Sprintf("%s  alarm after %d cases: a change in %s from case %d on (%s)\n",
		d.AlarmTime.Format(time.DateTime), d.Begun, d.Perspective, d.Position, d.Time.Format(time.DateTime))
	for _, cause := range d.Causes {
		text += "    " + strings.Map(printable, cause.Text) + "\n"
	}
	_, err := io.WriteString(out, text)
	return err
}

// printable keeps a name from moving the terminal's cursor.
func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
