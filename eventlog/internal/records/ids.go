package records

import (
	"hash/maphash"
	"regexp"
	"strconv"
)

// UniqueIDs gives the cases of a table ids that tell them apart, as a table has
// nothing else to do that. It keeps hashes, not ids, so that a log larger than
// memory can pass through. The zero value is ready.
type UniqueIDs struct {
	cases  int
	last   string
	sorted []uint64       // the ids so far, while each sorts after the last
	uses   map[uint64]int // of each id, from then on
}

var idSeed = maphash.MakeSeed()

// Next returns the id to write for the next case: its own, with #2, #3 and so
// on if that repeats, or the case's number if it has none.
func (u *UniqueIDs) Next(id string) string {
	if id == "" {
		id = strconv.Itoa(u.cases)
	}
	u.cases++
	hash := maphash.String(idSeed, id)
	if u.uses == nil {
		if sortsAfter(id, u.last) {
			u.sorted, u.last = append(u.sorted, hash), id
			return id
		}
		u.uses = make(map[uint64]int, len(u.sorted))
		for _, earlier := range u.sorted {
			u.uses[earlier] = 1
		}
		u.sorted = nil
	}
	unique, uniqueHash := id, hash
	for u.uses[uniqueHash] > 0 {
		u.uses[hash]++
		unique = id + "#" + strconv.Itoa(u.uses[hash])
		uniqueHash = maphash.String(idSeed, unique)
	}
	u.uses[uniqueHash] = 1
	return unique
}

// sortsAfter orders ids as numbers would be. Ids that only ever rise, as most
// do, cannot repeat, which saves looking each one up.
func sortsAfter(id, last string) bool {
	return len(id) > len(last) || len(id) == len(last) && id > last
}

// scientific matches how spreadsheets shorten a number, and a float too long to
// be exact. R writes 1e+05, which has lost nothing.
var scientific = regexp.MustCompile(`^\d(([.,]\d+)?[eE]\+(1[1-9]|[2-9]\d)|[.,]\d+(E\+\d\d?|[eE](1[5-9]|[2-9]\d)))$`)

// isRounded reports whether an id is a number that has lost its last digits.
func isRounded(id string) bool {
	return len(id) > 4 && !isDigit(id[1]) && isDigit(id[0]) && scientific.MatchString(id)
}

// endsInPadding reports whether an id has zeros after the 15 digits that a spreadsheet holds.
var endsInPadding = regexp.MustCompile(`^[1-9]\d{14}0+$`).MatchString
