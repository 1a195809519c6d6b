package report_test

import (
	"context"
	"flag"
	"fmt"
	"html"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/report"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// hourly returns a log of one case an hour, whose events are a minute apart.
func hourly(cases int, trace func(c int) []string) *eventlog.Log {
	log := &eventlog.Log{Order: drift.TimeOrder}
	for c := range cases {
		var events []eventlog.Event
		for i, activity := range trace(c) {
			events = append(events, eventlog.Event{Activity: activity, Complete: newYear.Add(time.Duration(c)*time.Hour + time.Duration(i)*time.Minute)})
		}
		log.Append(strconv.Itoa(c), events...)
	}
	return log
}

// approvals has 1,500 cases. The Hebrew activity is in 78% of the first 500 and in 14%
// of the rest, and the last 500 end with the hostile one.
func approvals() report.Detection {
	log := hourly(1500, func(c int) []string {
		trace := []string{"open"}
		if c%50 < 7 || c < 500 && c%50 < 39 {
			trace = append(trace, hebrew)
		}
		if trace = append(trace, "close"); c >= 1000 {
			trace = append(trace, hostile)
		}
		return trace
	})
	found := drift.NewDetections(1500, drift.TimeOrder, []drift.Detection{
		{Position: 500, Score: 9, Interval: [2]int{450, 530}, Perspective: drift.ControlFlow, Causes: []drift.Cause{
			{Text: hebrew + ": 78% → 14%", Before: 0.78, After: 0.14, Subject: drift.Subject{Activities: []string{hebrew}}},
			{Text: "As a plug-in may say it, " + hebrew + " 78% → 14%"},
		}},
		{Position: 1000, Score: 2},
	})
	found.Analysed, found.Notes = &[2]int{0, 1400}, []drift.Note{{Kind: drift.IgnoredNote, Text: hostile}}
	return report.Detection{Name: hostile, Log: log, Found: found, Curves: madeUpCurves(drift.NewTruth(1500, drift.TimeOrder, nil), 3, rand.New(rand.NewPCG(1, 1)))}
}

// crowded has 400 activities with long names, in 20 stages, and so many changes.
// Halfway, the last task of a stage takes the place of its first.
func crowded(cases, changes int) report.Detection {
	random := rand.New(rand.NewPCG(1, 1))
	log := hourly(cases, func(c int) (trace []string) {
		for stage := range 20 {
			task := int(20 * math.Pow(random.Float64(), 3))
			if stage == 7 && task == 0 && c >= cases/2 {
				task = 19
			}
			trace = append(trace, fmt.Sprintf("Review the papers of stage %d, task %d", stage, task))
		}
		return trace
	})
	found := drift.NewDetections(cases, drift.TimeOrder, nil)
	for i := range changes {
		found.Detections = append(found.Detections, drift.Detection{Position: (i + 1) * cases / (changes + 1), Score: float64(i % 80)})
	}
	return report.Detection{Log: log, Found: found}
}

func writePage(t testing.TB, d report.Detection) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	if err := d.Write(path); err != nil {
		t.Fatal(err)
	}
	return path
}

var tags = regexp.MustCompile(`(?s)<style>.*?</style>|<script>.*?</script>|<[^>]*>|[\x{2068}\x{2069}]`)

// says fails unless the page has each text, with no regard to markup and white space.
func says(t *testing.T, d report.Detection, texts ...string) {
	t.Helper()
	page := squeezed(html.UnescapeString(tags.ReplaceAllString(string(read(t, writePage(t, d))), "")))
	for _, text := range texts {
		if !strings.Contains(page, squeezed(text)) {
			t.Errorf("the page does not say %q", text)
		}
	}
}

func TestThePageOfOneLog(t *testing.T) {
	says(t, approvals(),
		"1,500 cases, with 4,030 events of 4 activities, from 1 January 2024 to 3 March 2024.",
		"Around 21 January 2024, the flow of work changed: the share of cases with "+hebrew+" fell from 78% to 14%.",
		"With 95% confidence it began in the span from 19 January 2024 to 23 January 2024.",
		"Before Version 1 1 January 2024 to 21 January 2024 500 cases 24 new cases a day 2 min median time 3 median steps",
		"How often a case has "+hebrew+" Share of cases Before After not at all 22% 86% once 78% 14%",
		"The process before and after commoner 1 path rarer "+hebrew+", 2 paths",
		// The second has no cause, so the log itself is asked.
		"Around 11 February 2024, the process changed: “A case has "+hostile+" once” rose from 0% to 100%.",
		"The detector could not judge 100 cases, from 28 February 2024 to 3 March 2024.",
		"Hatched: too few cases on one side to fill a window.",
		"Left out "+hostile)
}

func TestThePageOfAFilteredLog(t *testing.T) {
	d := approvals()
	d.Filter, d.Summary = eventlog.Filter{CasesWithout: []string{hebrew}}, eventlog.Summary{Records: 9, SetAside: map[string]int{"no case": 2}}
	log, numbering, err := d.Filter.Apply(d.Log)
	if err != nil {
		t.Fatal(err)
	}
	d.Log, d.Numbering = log, &numbering
	says(t, d, "970 of the log's 1,500 cases", "The cases with "+hebrew+" were left out.", "2 of 9 records set aside: no case",
		"Before Version 1 2 January 2024 to 21 January 2024 110 cases")
}

func TestThePageOfALogWithNoOrderInTime(t *testing.T) {
	d := approvals()
	d.Log.Complete[0] = eventlog.TimeOf(newYear.AddDate(0, 1, 0))
	d.Log.Complete[1], d.Log.Complete[2] = d.Log.Complete[0], d.Log.Complete[0]
	d.Found.Detections[1].End = 1200
	says(t, d, "At position 500, the flow of work changed", "From position 1,000 to 1,200, the process changed gradually", "After Version 3 position 1,200 to 1,499 300 cases")
}

func TestThePageOfALogWithNoChangeShowsItsProcess(t *testing.T) {
	d := approvals()
	d.Found.Detections = nil
	says(t, d, "No change was found.", "Throughout 1 January 2024 to 3 March 2024 1,500 cases", hebrew+" 35% · 60 s")
}

// Cases take 90 hours, and the export ends as the last one begins.
func TestCasesThatAreCutShortAreNotCompared(t *testing.T) {
	log := detectortest.Slow(detectortest.Log(1, 2000), 90)
	log = detectortest.Cut(log, log.Began(1999))
	d := report.Detection{Log: log, Found: drift.NewDetections(log.Len(), drift.TimeOrder, []drift.Detection{{Position: 1700}})}
	says(t, d, "left out, as the export may lack", "No activity or path on this map differs clearly.")
}

func TestAStrayDateDoesNotSquashTheTimeline(t *testing.T) {
	d := approvals()
	d.Log.Complete[0] = 0
	says(t, d, "from 1 January 2024 to 3 March 2024.", "Around 21 January 2024")
}

func TestThePageStaysUnderTwoMegabytes(t *testing.T) {
	d := crowded(5000, 2500)
	for i := range d.Found.Detections {
		d.Found.Detections[i].Causes = []drift.Cause{{Text: strings.Repeat("審査<", 1000)}}
	}
	d.Curves = madeUpCurves(drift.NewTruth(5000, drift.TimeOrder, nil), 20, rand.New(rand.NewPCG(1, 1)))
	if size := len(read(t, writePage(t, d))); size > 2_000_000 {
		t.Errorf("the page has %d bytes", size)
	}
}

func TestAnyFindingsMakeAPage(t *testing.T) {
	broken, path := regexp.MustCompile(`NaN[^(]|Inf\b|ZgotmplZ|%!|(left|width):-`), filepath.Join(t.TempDir(), "page.html")
	rapid.Check(t, func(t *rapid.T) {
		traces := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "", hebrew}), 0, 5), 0, 30).Draw(t, "traces")
		log, position := hourly(len(traces), func(c int) []string { return traces[c] }), rapid.IntRange(0, len(traces))
		for e := range log.Complete {
			log.Complete[e] = rapid.SampledFrom([]eventlog.Time{log.Complete[e], log.Complete[e], log.Complete[0], eventlog.NoTime}).Draw(t, "time")
		}
		result := detectors.Result{Curves: []detectors.Curve{{
			Positions: rapid.SliceOfN(position, 0, 4).Draw(t, "positions"),
			Values:    rapid.SliceOfN(rapid.OneOf(rapid.Float64(), rapid.Just(math.NaN())), 0, 4).Draw(t, "values"),
		}}}
		for _, at := range rapid.SliceOfN(position, 0, 4).Draw(t, "detections") {
			result.Detections = append(result.Detections, drift.Detection{Position: at, End: max(at, position.Draw(t, "end"))})
		}
		if log.Len() > 0 && rapid.Bool().Draw(t, "sorted") {
			log.SortByTime()
		}
		found, curves, err := detectors.Run(t.Context(), detectors.Func(func(context.Context, *eventlog.Log) (detectors.Result, error) { return result, nil }), log)
		if err == nil {
			err = report.Detection{Log: log, Found: found, Curves: curves}.Write(path)
		}
		if page, _ := os.ReadFile(path); err != nil || broken.Match(page) {
			t.Fatalf("the page has %q (%v)", broken.Find(page), err)
		}
	})
}
