// Package zone reads the names of time zones. It builds the zone database into
// the program, so that a machine needs no zone files.
package zone

import (
	"fmt"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // the database
	"unicode"
)

// known holds the zones by name, so that each has one [Table].
var known sync.Map

// Parse reads an IANA name such as Europe/Berlin, or an offset such as +02:00.
// It refuses the machine's own zone, which would tie a result to the machine.
func Parse(name string) (*time.Location, error) {
	zone, err := load(name)
	if err != nil {
		return nil, err
	}
	first, _ := known.LoadOrStore(name, zone)
	return first.(*time.Location), nil
}

func load(name string) (*time.Location, error) {
	if strings.EqualFold(name, "UTC") {
		return time.UTC, nil
	}
	if t, err := time.Parse("Z07:00", name); err == nil {
		_, offset := t.Zone()
		return time.FixedZone(name, offset), nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" || !unicode.IsUpper(rune(name[0])) {
		return nil, fmt.Errorf("unknown zone %.60q; write a name such as Europe/Berlin or UTC, with its capitals, or an offset such as +02:00", name)
	}
	return zone, nil
}
