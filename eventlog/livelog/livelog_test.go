package livelog_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/livelog"
	"github.com/driftbench/driftbench/eventlog/logfile"
)

// word tells all of a record but its case.
func word(header *eventlog.Log, r *eventlog.Record) string {
	text := fmt.Sprint(header.Activities.Name(r.Activity), " ", header.Resources.Name(r.Resource), r.Start.UTC(), r.Complete.UTC())
	for i, a := range header.EventAttributes {
		if x := r.Values[i]; a.Kind == eventlog.Text && x >= 0 {
			text += " " + a.Labels.Name(int32(x))
		} else {
			text += fmt.Sprint(" ", x)
		}
	}
	return text
}

func reader(take func(string), warnings *[]string) *livelog.Reader {
	var header *eventlog.Log
	return &livelog.Reader{
		Wait:  time.Minute,
		Begin: func(h *eventlog.Log) error { header = h; return nil },
		Take:  func(r *eventlog.Record) error { take(word(header, r)); return nil },
		Warn:  func(line, _ int, problem error) { *warnings = append(*warnings, fmt.Sprint(line, ": ", problem)) },
	}
}

func read(t *testing.T, text string) (events, warnings []string) {
	t.Helper()
	if _, err := reader(func(e string) { events = append(events, e) }, &warnings).Read(t.Context(), strings.NewReader(text)); err != nil {
		t.Fatal(err)
	}
	return events, warnings
}

// whole returns the events as the reader of whole files finds them.
func whole(t *testing.T, text string) (events []string) {
	t.Helper()
	log, _, err := logfile.ReadFrom(t.Context(), strings.NewReader(text), "test.csv", logfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for r := range log.Records() {
		events = append(events, word(log, r))
	}
	return events
}

const header = "case,activity,lifecycle,resource,timestamp,amount,kind\n"

// rows returns a start and a completion for each of some events, a minute apart.
func rows(events int) (lines []string) {
	for e := range events {
		for i, state := range []string{"start", "complete"} {
			at := time.Date(2024, 3, 13, 0, e, 70*i, 0, time.UTC).Format(time.RFC3339)
			lines = append(lines, fmt.Sprintf("c%d,a%d,%s,r%d,%s,%d.5,k%d\n", e/3, e%3, state, e%4, at, e, e%2))
		}
	}
	return lines
}

func TestEverySpellingGivesTheEventsOfTheWholeFile(t *testing.T) {
	lines := rows(1500)
	clean := header + strings.Join(lines, "")
	var objects strings.Builder
	for _, line := range lines {
		c := strings.Split(strings.TrimSpace(line), ",")
		fmt.Fprintf(&objects, `{"case":%q,"tags":[{},1],"activity":%q,"lifecycle":%q,"resource":%q,"timestamp":%q,"amount":%s,"kind":%q}`+"\n", c[0], c[1], c[2], c[3], c[4], c[5], c[6])
	}
	random := rand.New(rand.NewPCG(1, 1))
	for some := range slices.Chunk(lines, 50) {
		random.Shuffle(len(some), func(i, j int) { some[i], some[j] = some[j], some[i] })
	}
	want := whole(t, clean)
	for name, text := range map[string]string{
		"clean": clean, "JSON Lines": objects.String(), "late": header + strings.Join(lines, ""),
		"semicolons and CR LF": strings.NewReplacer(",", ";", "\n", "\r\n").Replace(clean),
		"CR":                   strings.ReplaceAll(clean, "\n", "\r"),
		"a title":              "\uFEFFExport\n\n" + clean + header,
	} {
		if got, warnings := read(t, text); !slices.Equal(got, want) || warnings != nil {
			t.Errorf("%s: %d events of %d, from %q, with %q", name, len(got), len(want), got[:min(len(got), 1)], warnings)
		}
	}
}

func TestABrokenLineCostsNoOther(t *testing.T) {
	lines := rows(1200)
	want := whole(t, header+strings.Join(lines, ""))
	for _, bad := range []string{"x,a0", `x,"a0,complete`, ",a0,,,2024-03-13T00:00:00Z,,", "x,a0,,,never,,", "\xff", strings.Repeat("x", 3<<20)} {
		for _, at := range []int{10, 2000} {
			got, warnings := read(t, header+strings.Join(slices.Insert(slices.Clone(lines), at, bad+"\n"), ""))
			if !slices.Equal(got, want) || len(warnings) != 1 {
				t.Errorf("%.20q in row %d: %d events of %d, with %q", bad, at, len(got), len(want), warnings)
			}
		}
	}
}

func TestAGrowingFileIsFollowedThroughRotation(t *testing.T) {
	path, lines := filepath.Join(t.TempDir(), "log.csv"), rows(200)
	write := func(text string) {
		if err := os.WriteFile(path+".new", []byte(header+text), 0o666); err != nil || os.Rename(path+".new", path) != nil {
			t.Error("cannot write", path)
		}
	}
	// The stray date must not make the later rows late.
	write(strings.Join(lines[:200], "") + "x,a0,complete,,2999-01-01T00:00:00Z,,\n")
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	input, err := livelog.Follow(ctx, path)
	if err != nil {
		t.Fatal(err)
	}
	var warnings []string
	taken := 0
	r := reader(func(string) {
		if taken++; taken == 100 {
			write("y,a0,complete,,2020-01-01T00:00:00Z,,\n" + strings.Join(lines[202:], ""))
		} else if taken == 199 {
			stop()
		}
	}, &warnings)
	r.Wait = time.Millisecond
	if summary, _ := r.Read(ctx, input); taken != 199 || len(warnings) != 1 || summary.SetAside["too late to be put in order"] != 1 {
		t.Errorf("%d events, with %q and %v", taken, warnings, summary.SetAside)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(header + strings.Join(rows(3), "")))
	f.Add([]byte(`{"case":1,"activity":"a","time":"2024-01-01T00:00:00Z","x":{"y":[1]}}` + "\n{"))
	f.Fuzz(func(t *testing.T, data []byte) {
		latest := eventlog.NoTime
		r := reader(nil, new([]string))
		r.Take = func(r *eventlog.Record) error {
			if r.Time < latest {
				t.Fatal("time went back")
			}
			latest = r.Time
			return nil
		}
		_, _ = r.Read(t.Context(), bytes.NewReader(data))
	})
}
