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
