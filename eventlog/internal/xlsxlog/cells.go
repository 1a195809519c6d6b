package xlsxlog

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/eventlog/internal/chunks"
	"github.com/driftbench/driftbench/eventlog/internal/markup"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// A format is what a cell's number format says that its number is.
type format uint8

const (
	number   format = iota
	date            // with or without an hour
	hour            // of the day, unless it is more than a day
	duration        // in hours, however many
)

// builtIn knows the formats that a workbook need not define. Those from 27 to 36
// and from 50 to 58 are East Asian.
func builtIn(id int) format {
	switch {
	case 18 <= id && id <= 21, id == 45, id == 47:
		return hour
	case id == 46:
		return duration
	case 14 <= id && id <= 22, 27 <= id && id <= 36, 50 <= id && id <= 58:
		return date
	}
	return number
}

var (
	// literals matches what a format shows as it is, and its colours and conditions.
	literals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|general`)
	elapsed  = regexp.MustCompile(`\[(h+|m+|s+)\]`)
)

func formatOf(code string) format {
	code = strings.ToLower(code)
	switch letters := literals.ReplaceAllString(code, ""); {
	case elapsed.MatchString(code):
		return duration
	case strings.ContainsAny(letters, "yd"):
		return date
	case strings.ContainsAny(letters, "hs"):
		return hour
	}
	return number
}

// appendNumber appends what a cell's number stands for. A date has no offset, so
// that the user's zone applies.
func (b *book) appendNumber(text []byte, value string, f format, times *records.TimeWriter) []byte {
	if f == number && !strings.ContainsAny(value, ".eE") {
		return append(text, value...)
	}
	n, err := strconv.ParseFloat(value, 64)
	const lastDay, heldDigits = 2_958_466, 1e15 // the year 10000, and past what a spreadsheet holds
	switch {
	case err != nil || !(math.Abs(n) < heldDigits):
		return append(text, value...)
	case f == number || math.Abs(n) >= lastDay:
		return strconv.AppendFloat(text, n, 'f', -1, 64)
	case f == duration && n < 0:
		text, n = append(text, '-'), -n
		fallthrough
	case f == duration || 0 <= n && n < 1:
		t := records.SerialTime(n, 0).UTC()
		return t.AppendFormat(fmt.Appendf(text, "%02d", t.Unix()/3600), ":04:05.999")
	}
	return bytes.TrimSuffix(times.Append(text, records.SerialTime(n, b.dayZero)), []byte("+00:00"))
}

// A richText gathers the runs of one text, without the hints on how to say it.
type richText struct {
	text     []byte
	phonetic bool
}

func (r *richText) use(t *markup.Tag) {
	switch {
	case t.Name == "rPh":
		r.phonetic = !t.Closes
	case t.Name == "t" && !r.phonetic:
		r.text = append(r.text, t.Text...)
	}
}

// escaped matches how a workbook writes a character that XML cannot hold.
var escaped = regexp.MustCompile(`_x00(0[1-9a-fA-F]|1[0-9a-fA-F]|5[fF])_`)

// take returns the text, which is valid until the next use, and begins another.
func (r *richText) take() string {
	text := strings.TrimSpace(chunks.View(r.text))
	if r.text = r.text[:0]; !strings.Contains(text, "_x00") {
		return text
	}
	return strings.TrimSpace(escaped.ReplaceAllStringFunc(text, func(code string) string {
		n, _ := strconv.ParseUint(code[2:6], 16, 8)
		return string(rune(n))
	}))
}
