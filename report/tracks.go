package report

import (
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/table"
)

// outsideTrack is said of the logs, changes and detections that a track leaves out.
const outsideTrack = "outside the track"

// A track is a run ranked on the changes of one perspective.
type track struct {
	name    drift.Perspective
	ranking scoring.Ranking
}

// rankTracks returns none where they would only repeat the ranking.
func rankTracks(rule scoring.Rule, jobs []scoring.Job) (tracks []track) {
	names := scoring.TracksOf(jobs)
	if rule.Track != "" || len(names) < 2 {
		return nil
	}
	for _, rule.Track = range names {
		tracks = append(tracks, track{rule.Track, rule.Rank(jobs)})
	}
	return tracks
}

// entry returns the contestant as it is tuned on the track, or nil if it met no change there.
func (t track) entry(e *scoring.Entry) *scoring.Entry {
	i := slices.IndexFunc(t.ranking, e.Is)
	if i < 0 || !t.ranking[i].Total.Recall().Defined() {
		return nil
	}
	return t.ranking[i]
}

// perspectiveTable is detector by perspective for people. It has no rows if there are no tracks.
func (r *Report) perspectiveTable(intervals []*scoring.Metric) *table.Table {
	t := &table.Table{Title: "F1 by perspective", Columns: table.Columns("Detector"), Notes: []string{
		"Each column scores that perspective's n changes and the drift-free logs, with every grid tuned on them.",
	}}
	if len(r.tracks) == 0 {
		return t
	}
	if slices.Contains(intervals, scoring.F1) {
		t.Notes[0] += " Brackets hold 95% intervals over logs."
	}
	t.Notes = slices.Concat(t.Notes, r.unevenNotes(), r.formNotes())
	for _, track := range r.tracks {
		changes := 0
		for _, e := range track.ranking {
			changes = max(changes, e.Total.TP+e.Total.FN)
		}
		t.Columns = append(t.Columns, table.Column{Key: string(track.name), Heading: fmt.Sprintf("%s\n(n = %d)", capital(string(track.name)), changes)})
	}
	for _, e := range r.ranking {
		row := []table.Cell{r.names.cell(e)}
		for _, track := range r.tracks {
			cell := table.Undefined()
			if on := track.entry(e); on != nil {
				cell = r.figureCell(on, scoring.F1, intervals)
			}
			row = append(row, cell)
		}
		t.Add(row...)
	}
	for k, track := range r.tracks {
		r.markBest(t, 1+k, scoring.F1, func(row int) []scoring.Tally {
			if on := track.entry(r.ranking[row]); on != nil {
				return on.Tallies()
			}
			return nil
		})
	}
	return t
}

// perspectiveSummary is that table for programs, with the setting that each track chose.
func (r *Report) perspectiveSummary() *table.Table {
	t := &table.Table{Columns: slices.Concat(table.Columns("track", "detector", "grid", "choice", "order", "logs", "failed"),
		countColumns, boundColumns(scoring.F1.Key), metricColumns(allMetrics[1:]...))}
	for _, track := range r.tracks {
		for _, e := range track.ranking {
			addRow(t, texts(string(track.name), e.Detector, e.Jobs[0].Grid, string(e.Choice), string(e.Order)), ints(e.Total.Logs, e.Total.Failed),
				countCells(e.Total), boundCells(r.estimate(e, scoring.F1)), metricCells(e.Total, allMetrics[1:]...))
		}
	}
	return t
}

func (r *Report) perspectiveSection() Section {
	return Section{Title: "Perspectives", shade: "good", Tables: withRows(r.perspectiveTable(scoreMetrics))}
}

// trackNote says what the rule's track leaves out.
func (r *Report) trackNote() string {
	outside := map[scoring.LogID]bool{}
	for _, job := range r.run.Jobs() {
		if !job.Tuning && !r.run.Rule.Covers(job) {
			outside[job.LogID] = true
		}
	}
	return fmt.Sprintf("Other changes, and detections of them, do not count; logs with only such changes (%d) are left out. Drift-free logs count.", len(outside))
}
