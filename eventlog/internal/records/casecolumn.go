package records

import (
	"hash/maphash"
	"strings"
)

// A caseColumn is a table's column that is named as an attribute of cases. If
// its value changes within a case, it becomes an attribute of events.
type caseColumn struct {
	index  int
	first  *Attribute    // each case's first value
	hash   paged[uint64] // of that
	others Attribute     // by record, the values that differ from it
	blank  paged[bool]   // the records with no value

	// The last cell that held its case's first value.
	lastCase int32
	last     []byte
}

// add takes the cell of a row of case c, whose record may be -1.
func (col *caseColumn) add(c, record int32, text string) {
	if text != "" && c == col.lastCase && text == string(col.last) {
		return
	}
	hash := maphash.String(idSeed, text)
	switch first := col.hash.get(c); {
	case text != "" && (first == 0 || first == hash):
		if first == 0 {
			col.first.Add(c, text)
			col.hash.set(c, hash)
		}
		col.lastCase, col.last = c, append(col.last[:0], text...)
	case record < 0:
	case IsMissing(text) && !strings.EqualFold(text, "none"): // which can be a state
		col.blank.set(record, true)
	default:
		col.others.Add(record, text)
	}
}

// settleCaseColumn moves a column whose value changes to the events.
func (t *Table) settleCaseColumn(col *caseColumn) error {
	if col.others.count == 0 {
		return nil
	}
	name := col.first.name
	if t.ofEvents.byName[name] != nil {
		name = t.ofEvents.unused(casePrefix+name, col.index)
	}
	moved, err := t.ofEvents.get(name)
	if moved == nil {
		return err
	}
	moved.least, moved.decimalComma = col.first.least, col.first.decimalComma
	for record, text := range col.others.values {
		moved.Add(record, text)
		col.blank.set(record, true)
	}
	ofCase := make([]string, len(t.log.IDs))
	for c, text := range col.first.values {
		ofCase[c] = text
	}
	for i, r := range t.runs {
		to := t.count
		if i+1 < len(t.runs) {
			to = t.runs[i+1].from
		}
		for record := r.from; record < to; record++ {
			if !col.blank.get(record) {
				moved.Add(record, ofCase[r.of])
			}
		}
	}
	t.Notef("%.40q changes within a case, so it is an attribute of events", col.first.name)
	*col.first = Attribute{}
	return nil
}
