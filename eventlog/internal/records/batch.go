package records

import (
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

// Nearly all rows of a table are alike, and it is several times quicker to take them a
// column at a time. This file does for such rows what [Table.AddRow] does for any.

// A Batch is some rows of a table, by column.
type Batch struct {
	Rows    int
	Columns []Column

	cases  []int32 // of each row
	spelt  Column
	buffer []byte
}

// Cells appends those of a row, which may point into the buffer.
func (b *Batch) Cells(cells []string, row int, buffer *[]byte) []string {
	for i := range b.Columns {
		cells = append(cells, b.Columns[i].text(row, buffer))
	}
	return cells
}

// suitsBatches reports whether each role has a column of its own, and no layout of the user's comes first.
func (t *Table) suitsBatches() bool {
	taken := slices.DeleteFunc(slices.Sorted(slices.Values(t.roles.all())), func(column int) bool { return column == absent })
	return len(slices.Compact(taken)) == len(taken) && max(len(t.roles.activity), len(t.roles.start), len(t.roles.end)) == 1 && t.probe.pattern == ""
}

// Prepare makes a batch of some whole rows, and reports whether it could. The batch
// points into the cells. It may be called from any goroutine, while rows are added.
func (t *Table) Prepare(b *Batch, cells []string) bool {
	width := len(t.attributes)
	if !t.takesBatches || len(cells) == 0 {
		return false
	}
	b.Rows, b.Columns = len(cells)/width, slices.Grow(b.Columns[:0], width)[:width]
	if t.isSeries() {
		for row := range b.Rows {
			if IsTotalLabel(cells[row*width]) {
				return false
			}
		}
		return b.Columns[t.series].setNumbers(cells[t.series:], width)
	}
	roles := t.roles.all()
	for i := range b.Columns {
		if t.IsTime(i) {
			if !b.Columns[i].setTimes(cells[i:], width) {
				return false
			}
		} else if t.attributes[i] != nil || slices.Contains(roles, i) {
			b.Columns[i].setTexts(cells[i:], width)
		}
	}
	return true
}

// Expect makes room for some rows in all, which saves copying them.
func (t *Table) Expect(rows int) {
	switch {
	case rows <= pageSize || rows > maxRecords:
	case t.isSeries():
		t.log.IDs = slices.Grow(t.log.IDs, rows)
	case t.roles.lifecycle == absent:
		t.activity.reserve(rows)
		t.resource.reserve(rows)
		t.start.reserve(rows)
		t.end.reserve(rows)
	}
}

// Takes reports whether [Table.AddBatch] can add a batch. If not, add its rows one by one.
func (t *Table) Takes(b *Batch) bool {
	if !t.takesBatches || max(int(t.count), len(t.log.IDs))+b.Rows > maxRecords {
		return false
	}
	if t.isSeries() {
		return b.Columns[t.series].Form == AsNumbers
	}
	for _, i := range slices.Concat(t.roles.start, t.roles.end) {
		if !t.takesTimes(&b.Columns[i]) {
			return false
		}
	}
	return isFull(&b.Columns[t.roles.id]) && isFull(&b.Columns[t.roles.activity[0]])
}

// takesTimes reports whether times have years of four digits, and offsets as the first did.
func (t *Table) takesTimes(c *Column) bool {
	first, end, timed := daysSince1970(1, 1, 2)*day, daysSince1970(10_000, 1, 1)*day, false
	for _, time := range c.Times {
		if uint64(int64(time)-first) < uint64(end-first) {
			timed = true
		} else if time != eventlog.NoTime {
			return false
		}
	}
	return c.Form == AsTimes && (!timed || t.schema.Zone != nil || t.firstTime != "" && c.Local == t.firstIsLocal)
}

func isFull(c *Column) bool {
	if c.Form == AsTexts {
		texts := c.Dictionary.Texts
		return !slices.ContainsFunc(c.Codes, func(code int32) bool { return texts[code] == "" })
	}
	return c.Form == AsNumbers && !slices.ContainsFunc(c.Numbers, func(number float64) bool { return number != number })
}

// texts returns a column as codes, their texts, and room to note what each became.
// They are valid until the next call.
func (b *Batch) texts(column int) (codes []int32, texts []string, known []int32) {
	c := &b.Columns[column]
	if c.Form != AsTexts {
		b.buffer = b.buffer[:0]
		b.spelt.spell(c, &b.buffer)
		c = &b.spelt
	}
	return c.Codes, c.Dictionary.Texts, c.Dictionary.memo()
}

// AddBatch adds a batch that the table [Table.Takes]. With an error it returns the row at fault.
func (t *Table) AddBatch(b *Batch) (row int, err error) {
	t.Summary.Records += b.Rows
	if t.isSeries() {
		t.attributes[t.series].addNumbers(int32(len(t.log.IDs)), b.Columns[t.series].Numbers)
		t.log.IDs = append(t.log.IDs, make([]string, b.Rows)...)
		return 0, nil
	}
	if row, err := t.enterCases(b); err != nil {
		return row, err
	}
	t.addNames(b, t.roles.activity[0], &t.activity, &t.activities, &t.log.Activities)
	t.addNames(b, t.roles.resource, &t.resource, &t.resources, &t.log.Resources)
	t.addTimes(b, t.roles.start, &t.start)
	t.addTimes(b, t.roles.end, &t.end)
	if t.roles.lifecycle == absent {
		t.inState[unstated] += b.Rows
	} else {
		t.eachCell(b, t.roles.lifecycle, t.addState)
	}
	if t.roles.instance != absent {
		t.eachCell(b, t.roles.instance, t.addInstance)
	}
	for _, column := range t.caseColumns {
		codes, texts, _ := b.texts(column.index)
		for i, code := range codes {
			column.add(b.cases[i], t.count+int32(i), texts[code])
		}
	}
	for _, column := range t.eventColumns {
		if c := &b.Columns[column]; c.Form == AsNumbers {
			t.attributes[column].addNumbers(t.count, c.Numbers)
			continue
		}
		codes, texts, known := b.texts(column)
		for i, code := range codes {
			t.attributes[column].add(t.count+int32(i), texts[code], &known[code])
		}
	}
	t.count += int32(b.Rows)
	return 0, nil
}

func (t *Table) enterCases(b *Batch) (row int, err error) {
	codes, ids, known := b.texts(t.roles.id)
	b.cases = slices.Grow(b.cases[:0], len(codes))[:len(codes)]
	last := int32(-1)
	for i, code := range codes {
		if code != last {
			if known[code] > 0 && t.cases != nil { // without the map, the table has to see that an id comes back
				t.current = known[code] - 1
			} else if err := t.enterCase(ids[code]); err != nil {
				return i, err
			}
			known[code], last = t.current+1, code
			t.runTo(t.current, t.count+int32(i))
		}
		b.cases[i] = t.current
	}
	return 0, nil
}

func (t *Table) addNames(b *Batch, column int, to *paged[int32], cache *recent, names *eventlog.Names) {
	if column == absent {
		return
	}
	codes, texts, known := b.texts(column)
	for at, values := range to.room(t.count, len(codes)) {
		for i, code := range codes[at:][:len(values)] {
			if known[code] == 0 && texts[code] != "" {
				known[code] = 1 + cache.intern(names, texts[code])
			}
			values[i] = known[code] - 1
		}
	}
}

func (t *Table) addTimes(b *Batch, column []int, to *timeColumn) {
	if column == nil {
		return
	}
	c := &b.Columns[column[0]]
	for at, times := range to.room(t.count, b.Rows) {
		copy(times, c.Times[at:])
	}
	for i, nanos := range c.Nanos {
		to.nanos.set(t.count+int32(i), nanos)
	}
	if t.schema.Zone != nil && c.Local {
		for i, time := range c.Times {
			to.local.set(t.count+int32(i), time != eventlog.NoTime)
		}
	}
}

func (t *Table) eachCell(b *Batch, column int, add func(row int32, text string)) {
	codes, texts, _ := b.texts(column)
	for i, code := range codes {
		add(t.count+int32(i), texts[code])
	}
}
