package datasets

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
)

// A Layout is a public benchmark's rule for telling a log's truth from its name.
type Layout string

// The layouts. With the zero Layout, only truth files count.
const (
	CDLG          Layout = "cdlg"          // Grimm, Kraus and van der Aa; its names tell nothing, but its case attributes can
	CDrift        Layout = "cdrift"        // Adams, Pitsch, Brockhoff and van der Aalst
	Manufacturing Layout = "manufacturing" // Sato et al.
)

var layouts = []string{string(CDLG), string(CDrift), string(Manufacturing)}

// UnmarshalText reads a layout's name.
func (l *Layout) UnmarshalText(text []byte) error {
	if *l = Layout(strings.ToLower(string(text))); !slices.Contains(layouts, string(*l)) {
		return suggest.Unknown("layout", string(text), layouts)
	}
	return nil
}

// Schema describes what UnmarshalText reads.
func (*Layout) Schema() yamlfile.Schema { return yamlfile.Words(layouts...) }

// expects says what a folder of this layout should hold.
func (l Layout) expects() string {
	const truthFiles = "give each log a NAME" + truthSuffix + ", or list it in " + truthList + " or " + cdlgList
	switch l {
	case CDrift:
		return "use the folders Bose, Ceravolo and Ostovar of cdrift's EvaluationLogs, or " + truthFiles
	case Manufacturing:
		return "use logs named as in dataset_manufacturing (ST_01, DR_01, DR_MS_01), or " + truthFiles
	}
	return truthFiles
}

// describe sets what the log's name tells, and reports whether it tells the truth.
func (l Layout) describe(log *Log) bool {
	switch l {
	case CDLG:
		log.Telling = true
	case CDrift:
		path, _ := filepath.Abs(log.Path) // if that fails, no folder's name matches
		return describeCDrift(log, filepath.Base(filepath.Dir(path)))
	case Manufacturing:
		return describeManufacturing(log)
	}
	return false
}

var (
	ceravoloName      = regexp.MustCompile(`^sudden_.*noise(\d{1,2})_(\d{1,9})_`)
	ostovarNoise      = regexp.MustCompile(`_(\d)$`)
	manufacturingName = regexp.MustCompile(`^(ST|DR|DR_MS|DR_MS_ST)_(\d\d)$`)
)

func describeCDrift(log *Log, source string) bool {
	source, _, _ = strings.Cut(source, "-") // as in the family Ceravolo-500
	switch strings.ToLower(source) {
	case "bose":
		log.Family, log.Truth.Changes = "Bose", controlFlowChanges(1200, 2400, 3600, 4800)
	case "ostovar":
		log.Family, log.Truth.Changes = "Ostovar", controlFlowChanges(1000, 2000)
		if parts := ostovarNoise.FindStringSubmatch(log.Name); parts != nil {
			log.Noise = float64(number(parts[1])) / 100
		}
	case "ceravolo":
		parts := ceravoloName.FindStringSubmatch(log.Name)
		if parts == nil {
			return false
		}
		log.Family, log.Truth.Changes = "Ceravolo", controlFlowChanges(number(parts[2])/2)
		log.Noise = float64(number(parts[1])) / 100
		if parts[2] != "1000" { // the only size that the study used
			log.Family += "-" + parts[2]
		}
	default:
		return false
	}
	return true
}

// describeManufacturing follows the positions in the authors' experiment
// configuration, less the one at case 0, which has nothing before it.
func describeManufacturing(log *Log) bool {
	parts := manufacturingName.FindStringSubmatch(strings.ToUpper(log.Name))
	if parts == nil {
		return false
	}
	n := number(parts[2]) - 1
	log.Family, log.Telling = parts[1], true // Potential_Failure flips at each change
	log.Truth.Changes = changesAt(map[string][]int{
		"DR":       {10 + 11*n},
		"DR_MS":    {100 + n, 200 + n, 300 + n, 400 + n},
		"DR_MS_ST": {20 + n, 60 + 3*n, 100 + 5*n, 140 + 7*n, 180 + 9*n},
	}[log.Family], drift.Change{Perspectives: []drift.Perspective{drift.Time}, Subject: drift.Subject{Activities: []string{"Machine_Operating"}}})
	return true
}

func controlFlowChanges(positions ...int) []drift.Change {
	return changesAt(positions, drift.Change{Shape: drift.Sudden, Perspectives: []drift.Perspective{drift.ControlFlow}})
}

// changesAt returns a change of the given kind at each position.
func changesAt(positions []int, kind drift.Change) []drift.Change {
	changes := make([]drift.Change, len(positions))
	for i, position := range positions {
		changes[i] = kind
		changes[i].Position, changes[i].End = position, position
	}
	return changes
}

// number reads digits that a pattern has matched.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
