package records

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// offsets holds the abbreviations that have one meaning in common use.
var offsets = func() map[string]string {
	all := map[string]string{}
	for offset, names := range map[string]string{
		"-10:00": "HST", "-09:00": "AKST", "-08:00": "PST AKDT", "-07:00": "MST PDT", "-06:00": "MDT", "-05:00": "EST", "-04:00": "EDT",
		"-03:30": "NST", "-03:00": "BRT ART", "-02:30": "NDT", "+00:00": "UTC UT GMT WET", "+01:00": "CET MEZ WEST WAT",
		"+02:00": "CEST MESZ EET SAST CAT", "+03:00": "EEST MSK EAT IDT", "+05:00": "PKT", "+07:00": "WIB", "+08:00": "HKT SGT AWST",
		"+09:00": "JST KST", "+09:30": "ACST", "+10:00": "AEST", "+10:30": "ACDT", "+11:00": "AEDT", "+12:00": "NZST", "+13:00": "NZDT",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = offset
		}
	}
	return all
}()

var (
	// afterHour captures a time up to its hour, a zone's name, an offset from that, and a year.
	afterHour = regexp.MustCompile(`^(.*\d[:.]\d\d(?:[.,]\d+)?(?: ?[AP]M)?) ?\(?([A-Z]{2,5})\)?(?:([-+]\d\d?):?(\d\d)?)?( \d{4})?$`)
	// afterOffset captures a time up to its offset, which a zone's name follows.
	afterOffset = regexp.MustCompile(`^(.*:\d\d.*(?:[-+]\d\d:?\d\d|\dZ))(?: ?\[.+\]| \(.+\)| [A-Z]{2,5})$`)

	errZoneDoubt = errors.New("add --zone with the place that is meant, such as America/Chicago, or with its offset")
)

func isZoneDoubt(err error) bool { return errors.Is(err, errZoneDoubt) }

// zoneNames reads abbreviations such as EST. The user's zone, if any, has the first say.
type zoneNames struct {
	zone  *time.Location
	known map[string]string
}

// asOffset replaces the name of a zone in text, which is in upper case, by its offset.
func (z *zoneNames) asOffset(text string) (string, error) {
	if strings.Trim(text, "0123456789 -+/.,:TAPM") == "" && !strings.HasSuffix(text, "T") {
		return text, nil // which spares most times the search
	}
	if parts := afterOffset.FindStringSubmatch(text); parts != nil {
		text = parts[1]
	}
	parts := afterHour.FindStringSubmatch(text)
	if parts == nil || slices.Contains([]string{"AM", "PM"}, parts[2]) {
		return text, nil
	}
	hour, name, year := parts[1]+" ", parts[2], parts[5]
	if hours, err := strconv.Atoi(parts[3]); err == nil { // as in GMT+1
		if offsets[name] != "+00:00" {
			return text, nil
		}
		return fmt.Sprintf("%s%+03d:%02s%s", hour, hours, parts[4], year), nil
	}
	offset, known := z.known[name]
	if !known {
		if offset, known = z.lookUp(name); !known {
			return "", fmt.Errorf("%s in the time %.60q does not say which zone it is in; %w", name, text, errZoneDoubt)
		}
		if z.known == nil {
			z.known = map[string]string{}
		}
		z.known[name] = offset
	}
	return strings.TrimSpace(hour+offset) + year, nil
}

// lookUp gives no offset, so that the time is local, where the user's zone has
// no abbreviations to contradict the name.
func (z *zoneNames) lookUp(name string) (offset string, known bool) {
	offset, known = offsets[name]
	if z.zone == nil {
		return offset, known
	}
	t, err := time.ParseInLocation("2006 MST", "2020 "+name, z.zone)
	if err == nil && t.Location() == z.zone {
		ahead := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC).Sub(t)
		return t.In(time.FixedZone("", int(ahead.Seconds()))).Format("-07:00"), true
	}
	own := time.Date(2020, 1, 1, 0, 0, 0, 0, z.zone).Format("MST")
	return offset, known || own[0] == '+' || own[0] == '-' || z.zone == time.UTC
}
