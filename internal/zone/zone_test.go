package zone_test

import (
	"testing"
	"time"

	"github.com/driftbench/driftbench/internal/zone"
)

func TestParse(t *testing.T) {
	noon := time.Date(2024, time.July, 1, 12, 0, 0, 0, time.UTC)
	for name, want := range map[string]string{
		"Europe/Berlin": "14:00", "UTC": "12:00", "utc": "12:00", "-03:30": "08:30", "Berlin": "", "Local": "", "localtime": "", "": "",
	} {
		if z, err := zone.Parse(name); (err != nil) != (want == "") || err == nil && noon.In(z).Format("15:04") != want {
			t.Errorf("%q gives %v, %v; want %q at noon in UTC", name, z, err, want)
		}
	}
}

func TestTableAgreesWithPackageTime(t *testing.T) {
	for _, name := range []string{"Europe/Dublin", "Australia/Lord_Howe", "Pacific/Apia", "UTC", "+05:45"} {
		place, _ := zone.Parse(name)
		for at := time.Date(1850, 1, 1, 0, 0, 0, 0, place); at.Year() < 9999; at = at.Add(9001 * time.Hour) {
			offset, until := zone.TableOf(place).Offset(at.UnixMilli())
			_, want := at.Zone()
			_, last := time.UnixMilli(min(until-1, at.AddDate(1, 0, 0).UnixMilli())).In(place).Zone()
			if offset != int64(want)*1000 || last != want || until <= at.UnixMilli() {
				t.Fatalf("%s: the offset is %d ms until %d", at, offset, until)
			}
		}
	}
}

func TestParseTime(t *testing.T) {
	for text, want := range map[string]string{
		"2024-03-01": "2024-03-01T00:00:00Z", "2024-061": "2024-03-01T00:00:00Z", "2024-3-1 9:30": "2024-03-01T09:30:00Z",
		"2024-03-01T09:30:05.25+0200": "2024-03-01T07:30:05.25Z", "2024": "", "2024-02-30": "", "01/02/2024": "",
	} {
		if got, ok := zone.ParseTime(text); ok != (want != "") || ok && got.UTC().Format(time.RFC3339Nano) != want {
			t.Errorf("%s: got %v, %v", text, got, ok)
		}
	}
}
