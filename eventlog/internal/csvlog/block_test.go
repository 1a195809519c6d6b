package csvlog

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/driftbench/driftbench/eventlog"
)

// checkBlocks holds a text in small blocks, most of which become batches, to the same
// text in one block, which has the header and so is taken row by row.
func checkBlocks(t *testing.T, text string, schema eventlog.Schema, size int) {
	t.Helper()
	var results [2]string
	for i, size := range []int{len(text) + 1, size} {
		log, summary, err := read(t.Context(), strings.NewReader(text), schema, size)
		if results[i] = fmt.Sprintf("%+v %+v", log, summary); err != nil {
			results[i] = err.Error()
		}
	}
	if results[0] != results[1] {
		t.Fatalf("in blocks of %d, with %+v:\n%s\n%s", size, schema, cmp.Diff(results[0], results[1]), text)
	}
}

// randomTable has a few odd cells among ordinary ones.
func randomTable(random *rand.Rand) string {
	pick := func(usual string, odd ...string) string {
		if random.IntN(150) == 0 {
			return odd[random.IntN(len(odd))]
		}
		return usual
	}
	one := func(of ...string) string { return of[random.IntN(len(of))] }
	header := "case,activity,resource," + one("start_time", "lifecycle") + ",end_time,case:size,cost,note\n"
	layout := one(time.RFC3339Nano, "2006-01-02 15:04:05.000", "2006-01-02 15:04:05-07", time.DateOnly, "02.01.2006 15:04")
	text, jump := header, 1+random.IntN(3)
	for row := range 120 {
		id, end := row/4+random.IntN(jump), time.Date(2024, 10, 26, 20, 7*row+random.IntN(9*jump), 0, random.IntN(jump)*1234567, time.UTC)
		start := pick(end.Add(-time.Minute).Format(layout), "", "NA")
		if strings.Contains(header, "lifecycle") {
			start = pick(one("start", "complete"), "", "suspend")
		}
		text += pick(strings.Join([]string{
			pick(fmt.Sprint(id), "", "1.2E+15", "1"), pick(one("a", `"b"`, "a rather long name 1 that ends alike", "a rather long name 2 that ends alike"), ""),
			one("", "Ann", " Bob "), start, pick(end.Format(layout), "", "2024-10-27T02:30:00", "2024-10-27T02:30:00.5Z", "2024-02-30 10:00:00"),
			pick(fmt.Sprint(id%3), "", "7"), pick(one("1", "2.50", "1e3"), "", "n/a", `"3"`, `"1,000"`), pick(one("x", `"y, z"`), "\"two\nlines\"", `""""`),
		}, ",")+"\n", header, "\r\n", "Total,,,,,,5,\n", "9,a,,,\n")
	}
	return text
}

func TestBatchesMeanWhatRowsDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	zone, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	schemas := []eventlog.Schema{
		{}, {Zone: zone}, {NoAttributes: true}, {Columns: eventlog.Columns{Activity: "resource", Resource: "resource"}},
		{Series: true, Columns: eventlog.Columns{Value: "cost"}},
	}
	for i := range 200 {
		checkBlocks(t, randomTable(random), schemas[i%len(schemas)], 20+random.IntN(600))
	}
}

func TestLateDecimalCommaInASeries(t *testing.T) {
	checkBlocks(t, "n;x\n"+strings.Repeat("a;1.250\n", 50)+"b;1,5\n", eventlog.Schema{Series: true}, 64)
}

func FuzzBlocks(f *testing.F) {
	f.Add(randomTable(rand.New(rand.NewPCG(1, 2)))[:600], uint8(90), false)
	f.Add("value\n1\n2.5\nNA\n-0.0\n3\n4\n", uint8(3), true)
	f.Fuzz(func(t *testing.T, text string, size uint8, series bool) {
		// Bad bytes are found a block at a time, and lines are counted by one kind of break.
		if utf8.ValidString(text) && !strings.ContainsAny(text, "\x00\r") {
			checkBlocks(t, text, eventlog.Schema{Series: series}, 8+int(size))
		}
	})
}
