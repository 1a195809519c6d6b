package records

import (
	"encoding/binary"
	"slices"
	"time"

	"github.com/driftbench/driftbench/eventlog"
)

// Nearly every time in a log is ISO 8601, and package time would spend more on
// it than all the rest of reading or writing takes. This file is the short cut.

const (
	second = 1_000_000
	day    = 86400 * second
)

// parseISO reads 2006-01-02, and 2006-01-02T15:04:05.999+07:00 with an optional
// fraction and offset. It also takes a space for the T, and slashes in the date.
func parseISO(s string) (stamp, bool) {
	if len(s) < 10 || s[4] != s[7] || s[4] != '-' && s[4] != '/' {
		return stamp{}, false
	}
	year, month, date := 100*twoDigits(s, 0)+twoDigits(s, 2), twoDigits(s, 5), twoDigits(s, 8)
	if year < 0 || month < 1 || month > 12 || date < 1 || date > 28 && date > daysIn(year, month) {
		return stamp{}, false
	}
	var hour, minute, sec, nanos int
	rest := s[10:]
	if rest != "" {
		if len(s) < 19 || s[10] != 'T' && s[10] != ' ' || s[13] != ':' || s[16] != ':' {
			return stamp{}, false
		}
		hour, minute, sec = twoDigits(s, 11), twoDigits(s, 14), twoDigits(s, 17)
		if uint(hour) > 23 || uint(minute) > 59 || uint(sec) > 59 {
			return stamp{}, false
		}
		nanos, rest = cutFraction(s[19:])
	}
	offset, ok := parseOffset(rest)
	seconds := (hour*60+minute-offset)*60 + sec
	micros := daysSince1970(year, month, date)*day + int64(seconds)*second + int64(uint(nanos)/1000)
	return stamp{eventlog.Time(micros), int16(uint(nanos) % 1000), rest == ""}, ok
}

// An isoReader reads what parseISO does, and offsets of whole hours such as +01, which
// databases write. It is quick where the date and the offset are as in the text before.
type isoReader struct {
	date     [2]uint64 // the first eleven bytes, in two words that overlap
	offset   string
	midnight stamp
}

func (r *isoReader) read(s string) (stamp, bool) {
	if len(s) < 19 {
		return parseISO(s)
	}
	// All eight bytes of 15:04:05 at once: check them, and then join each pair of digits.
	const ones = 0x0101_0001_0100_0101
	digits := word(s[11:]) ^ ('0'*ones | ':'<<16 | ':'<<40)
	pairs := digits*10 + digits>>8
	hour, minute, sec := pairs&0xff, pairs>>24&0xff, pairs>>48&0xff
	if (digits|(digits+6*ones))&^(0xf*ones) != 0 || hour > 23 || minute > 59 || sec > 59 {
		return stamp{}, false
	}
	nanos, offset := cutFraction(s[19:])
	sinceMidnight := eventlog.Time(((hour*60+minute)*60+sec)*second + uint64(nanos)/1000)
	if date := [2]uint64{word(s), word(s[3:])}; date != r.date || offset != r.offset || date[0] == 0 {
		whole := s
		if len(offset) == len("+01") {
			whole += ":00"
		}
		first, ok := parseISO(whole)
		if !ok {
			return stamp{}, false
		}
		r.date, r.offset, r.midnight = date, offset, stamp{time: first.time - sinceMidnight, local: first.local}
	}
	return stamp{r.midnight.time + sinceMidnight, int16(uint(nanos) % 1000), r.midnight.local}, true
}

// in returns the time of s in a zone, where nil means UTC.
func (s stamp) in(zone *time.Location) eventlog.Time {
	if !s.local || zone == nil {
		return s.time
	}
	t := time.UnixMicro(int64(s.time)).UTC()
	return eventlog.Time(time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), zone).UnixMicro())
}

// twoDigits returns the number at s[i:i+2], or one far below zero.
func twoDigits(s string, i int) int {
	tens, ones := s[i]-'0', s[i+1]-'0'
	if tens > 9 || ones > 9 {
		return -10000
	}
	return int(tens)*10 + int(ones)
}

// worth is that of each digit after the point, in nanoseconds.
var worth = [...]int{1: 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1}

func cutFraction(s string) (nanos int, rest string) {
	if len(s) < 2 || s[0] != '.' || !isDigit(s[1]) {
		return 0, s
	}
	i := 1
	for ; i < len(s) && isDigit(s[i]); i++ {
		if i < len(worth) {
			nanos += int(s[i]-'0') * worth[i]
		}
	}
	return nanos, s[i:]
}

func parseOffset(s string) (minutes int, ok bool) {
	if s == "" || s == "Z" {
		return 0, true
	}
	if len(s) != len("+07:00") || s[3] != ':' {
		return 0, false
	}
	hours, minutes := twoDigits(s, 1), twoDigits(s, 4)
	ok = uint(hours) <= 23 && uint(minutes) <= 59
	if s[0] == '-' {
		return -(hours*60 + minutes), ok
	}
	return hours*60 + minutes, ok && s[0] == '+'
}

func daysIn(year, month int) int {
	return int(daysSince1970(year, month+1, 1) - daysSince1970(year, month, 1))
}

// daysSince1970 counts in years that begin in March, so that the leap day comes
// last, and from 400 years before year 0, so that nothing is negative.
func daysSince1970(year, month, date int) int64 {
	y, m := uint32(year+400), uint32(month)
	if m < 3 {
		y, m = y-1, m+12
	}
	const before1970 = 719468 + 146097
	return int64(365*y+y/4-y/100+y/400+(153*(m-3)+2)/5) + int64(date-1) - before1970
}

// A TimeWriter writes times as 2006-01-02T15:04:05.000+00:00, with three more
// digits if they are needed. It remembers the last date that it wrote.
type TimeWriter struct {
	midnight eventlog.Time
	date     [16]byte // room for any year
	length   int      // of the date
}

// Append appends t, or nothing for NoTime.
func (w *TimeWriter) Append(text []byte, t eventlog.Time) []byte {
	if t == eventlog.NoTime {
		return text
	}
	if uint64(t-w.midnight) >= day || w.length == 0 {
		w.midnight = t - (t%day+day)%day
		w.length = len(t.UTC().AppendFormat(w.date[:0], "2006-01-02T"))
	}
	millis, micros := uint32(uint64(t-w.midnight)/1000), uint32(uint64(t-w.midnight)%1000)
	seconds := millis / 1000

	// Pieces of fixed size are stored with no call, each over the spare end of the last.
	text = slices.Grow(text, 48)
	room, n := (*[48]byte)(text[len(text):cap(text)]), w.length&15
	*(*[16]byte)(room[:]) = w.date
	binary.LittleEndian.PutUint64(room[n:], minutesOfDay[seconds/60]|uint64(threeDigits[seconds%60]>>8)<<48)
	binary.LittleEndian.PutUint32(room[n+8:], '.'|threeDigits[millis%1000]<<8)
	if micros != 0 {
		binary.LittleEndian.PutUint32(room[n+12:], threeDigits[micros])
		n += 3
	}
	*(*[6]byte)(room[n+12:]) = [...]byte{'+', '0', '0', ':', '0', '0'}
	return text[:len(text)+n+18]
}

// threeDigits holds "000" to "999", and minutesOfDay "00:00:" to "23:59:", with
// the first character in the lowest byte.
var threeDigits, minutesOfDay = func() (digits [1000]uint32, minutes [24 * 60]uint64) {
	for n := range uint32(len(digits)) {
		digits[n] = n/100 | n/10%10<<8 | n%10<<16 | 0x303030
	}
	for m := range minutes {
		minutes[m] = uint64(digits[m/60]>>8) | ':'<<16 | uint64(digits[m%60]>>8)<<24 | ':'<<40
	}
	return digits, minutes
}()
