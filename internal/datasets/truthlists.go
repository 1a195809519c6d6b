package datasets

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/drift"
)

// lists is what the files that give the truth of a whole folder say.
type lists struct {
	logs map[string]listed // by name
	cdlg bool
}

type listed struct {
	changes []drift.Change
	noise   float64
}

// coversAll reports whether silence about a log means that it has no drift.
// CDLG writes XES, and some versions write no row for such a log.
func (l lists) coversAll(log Log) bool {
	return l.cdlg && isXES(log.Path)
}

func isXES(file string) bool {
	return strings.Contains(strings.ToLower(file[len(stem(file)):]), ".xes")
}

// readLists reads the truth lists among the files of a folder, if any is about its logs.
func (l *lister) readLists(dir string, files, logs []fs.DirEntry) (lists, error) {
	all := lists{logs: map[string]listed{}}
	hasXES := slices.ContainsFunc(logs, func(f fs.DirEntry) bool { return isXES(f.Name()) })
	for _, list := range []struct {
		name string
		read func(sheet) error
	}{{cdlgList, all.readCDLG}, {truthList, all.readPositions}} {
		i := slices.IndexFunc(files, func(f fs.DirEntry) bool { return strings.EqualFold(f.Name(), list.name) })
		if i < 0 {
			continue
		}
		path := filepath.Join(dir, files[i].Name())
		if len(logs) == 0 {
			l.warn("%s is not used, as there is no log beside it", path)
			continue
		}
		s, err := openSheet(path)
		if err == nil {
			err = list.read(s)
		}
		if list.name == cdlgList && !hasXES && errors.Is(err, errNoHeader) {
			l.warn("%s is not used, as it lacks CDLG's columns and there is no XES log beside it", path)
		} else if err != nil {
			return all, err
		}
	}
	return all, nil
}

// readPositions reads truth.tsv: a log's file name, and its positions.
func (l *lists) readPositions(s sheet) error {
	seen := map[string]bool{}
	return s.each([]string{"log", "changes"}, func(r row) error {
		name := stem(r.get("log"))
		if seen[name] {
			return fmt.Errorf("%s is listed twice; put all its positions in one row, with spaces between them", name)
		}
		seen[name] = true
		positions, err := parsePositions(r.get("changes"))
		l.logs[name] = listed{changes: changesAt(positions, drift.Change{})}
		return err
	})
}

// readCDLG reads the drift_info.csv of the Concept Drift Log Generator, which has
// a row for each attribute of each drift.
func (l *lists) readCDLG(s sheet) error {
	shapes := map[[2]string]drift.Shape{} // by log and drift
	placed := map[[2]string]bool{}
	columns := []string{"log_name", "drift_or_noise_id", "drift_attribute", "drift_sub_attribute", "value"}
	err := s.each(columns, func(r row) (err error) {
		name, value := stem(r.get("log_name")), r.get("value")
		log, id := l.logs[name], [2]string{name, r.get("drift_or_noise_id")}
		switch attribute := strings.ToLower(r.get("drift_sub_attribute")); {
		case strings.EqualFold(r.get("drift_attribute"), "drift_type"):
			if value != "" { // a log with no drift has a drift_0 with no type
				shapes[id] = drift.Shape(strings.ToLower(value))
			}
		case attribute == "noisy_trace_prob":
			if log.noise, err = strconv.ParseFloat(value, 64); err != nil || !(log.noise >= 0 && log.noise <= 1) {
				return fmt.Errorf("%q is not a share of noise; write one such as 0.2", value)
			}
		case attribute == "change_trace_index":
			var change drift.Change
			change, err = parseTraceIndex(value)
			change.Shape = cmp.Or(shapes[id], change.Shape)
			log.changes, placed[id] = append(log.changes, change), true
		}
		l.logs[name] = log
		return err
	})
	l.cdlg = err == nil
	for id := range shapes {
		if err == nil && !placed[id] {
			err = fmt.Errorf("%s: %s of %s has no change_trace_index; add one, or give the positions in %s", s.name, id[1], id[0], truthList)
		}
	}
	return err
}

// parseTraceIndex reads [first changed trace] or, for a gradual change, [first
// mixed trace, first new one]. CDLG counts traces from 1.
func parseTraceIndex(text string) (drift.Change, error) {
	span, err := parsePositions(text)
	if err != nil || len(span) < 1 || len(span) > 2 || span[0] < 1 {
		return drift.Change{}, fmt.Errorf("%q is not a change_trace_index; write [1201] or [1201, 1501]", text)
	}
	change := controlFlowChanges(span[0] - 1)[0]
	if len(span) == 2 {
		change.Shape, change.End = drift.Gradual, span[1]-1
	}
	return change, nil
}

// wholeNumber leaves out 1,200 and 1.200, which could each be read in two ways.
var wholeNumber = regexp.MustCompile(`^(\d{1,9})(\.00?)?[,;]?$`)

// parsePositions reads "100 200" or "[100, 200]", and sorts the positions.
func parsePositions(text string) ([]int, error) {
	var positions []int
	for field := range strings.FieldsSeq(strings.Trim(text, "[]")) {
		parts := wholeNumber.FindStringSubmatch(field)
		if parts == nil {
			return nil, fmt.Errorf("%.40q is not a position; write whole numbers with spaces between them, as in 1200 2400", field)
		}
		positions = append(positions, number(parts[1]))
	}
	slices.Sort(positions)
	return positions, nil
}
