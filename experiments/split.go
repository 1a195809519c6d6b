package experiments

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/internal/datasets"
)

// split picks about the share of a folder's logs for tuning, and returns their paths.
//
// A log is picked if its lot, which depends on the seed and its name alone, is
// under the share. So adding logs moves none, with one exception: a stratum of
// two logs or more always has one on each side. The strata are the families,
// each parted into drift-free logs and others.
func split(logs []datasets.Log, share float64, seed uint64) map[string]bool {
	type stratum struct {
		family    string
		driftFree bool
	}
	type draw struct {
		path string
		lot  float64
	}
	strata := map[stratum][]draw{}
	for _, log := range logs {
		s := stratum{log.Family, len(log.Truth.Changes) == 0}
		strata[s] = append(strata[s], draw{log.Path, lot(seed, log.Family, log.Name)})
	}
	tuning := map[string]bool{}
	for _, draws := range strata {
		slices.SortStableFunc(draws, func(a, b draw) int { return cmp.Compare(a.lot, b.lot) })
		picked, _ := slices.BinarySearchFunc(draws, share, func(d draw, share float64) int { return cmp.Compare(d.lot, share) })
		if share > 0 && len(draws) > 1 {
			picked = min(max(picked, 1), len(draws)-1)
		}
		for _, d := range draws[:picked] {
			tuning[d.path] = true
		}
	}
	return tuning
}

var lastNumber = regexp.MustCompile(`^(.*?)(\d{1,9})(\D*)$`)

// lot returns a number from 0 up to 1. Names that differ only in their last number
// get multiples of the golden ratio from one random start. These spread evenly
// however many there are, so each series of logs is split in close to the share.
func lot(seed uint64, family, name string) float64 {
	number := 0
	if parts := lastNumber.FindStringSubmatch(name); parts != nil {
		number, _ = strconv.Atoi(parts[2]) // the pattern admits only digits
		name = parts[1] + "#" + parts[3]
	}
	const golden = 0x9e3779b97f4a7c15 // the ratio's fraction, in 64 bits
	start := sha256.Sum256(fmt.Appendf(nil, "%d %q %q", seed, family, name))
	return math.Ldexp(float64((binary.BigEndian.Uint64(start[:])+uint64(number)*golden)>>11), -53)
}
