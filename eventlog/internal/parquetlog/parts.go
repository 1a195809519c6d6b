package parquetlog

import (
	"bytes"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// A Part is one file of a table.
type Part struct {
	// Path is where it lies in the table's folder, with slashes. As in Hive, a
	// folder named KEY=VALUE gives all the rows below it a column.
	Path string
	Data []byte
}

// blame names the part in an error, unless it is a file of its own.
func (p Part) blame(err error) error {
	if p.Path == "" || err == nil {
		return err
	}
	return fmt.Errorf("%s: %w", p.Path, err)
}

// A source is an open part.
type source struct {
	Part
	file    *parquet.File
	columns []*column
	keys    map[int]string // the values that its folders give, by the table's column
}

// A column is a flat column of a part.
type column struct {
	name         string
	index, place int // in the part, and in the table
	cellFormat
	level byte // the definition level of a value that is not null
}

// A layout holds the columns that any part has.
type layout struct {
	names    []string
	places   map[string]int
	repeated []string // lists and maps
}

// open checks a part, and adds its columns.
func (l *layout) open(part Part) (s source, err error) {
	s = source{Part: part, keys: map[int]string{}}
	s.file, err = parquet.OpenFile(bytes.NewReader(part.Data), int64(len(part.Data)),
		parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.FileCompressionCodecs(boundedCodecs...))
	if err != nil {
		return s, damaged(err)
	}
	if err := checkPages(s.file.Metadata(), part.Data); err != nil {
		return s, err
	}
	l.addFields(&s, s.file.Root())
	for folder := range strings.SplitSeq(path.Dir(part.Path), "/") {
		if key, value, ok := strings.Cut(folder, "="); ok && value != "__HIVE_DEFAULT_PARTITION__" {
			s.keys[l.place(unescape(key))] = unescape(value)
		}
	}
	if len(s.columns) == 0 || len(l.names) > records.MaxColumns {
		return s, fmt.Errorf("the table has %d flat columns; a log needs 1 to %d", len(l.names), records.MaxColumns)
	}
	return s, nil
}

// addFields flattens structs under dotted names.
func (l *layout) addFields(s *source, group *parquet.Column) {
	for _, c := range group.Columns() {
		switch name := strings.Join(c.Path(), "."); {
		case len(l.names) > records.MaxColumns:
		case c.Repeated() || !c.Leaf() && c.Type().LogicalType() != nil:
			if len(l.repeated) < records.MaxColumns && !slices.Contains(l.repeated, name) {
				l.repeated = append(l.repeated, name)
			}
		case c.Leaf():
			for slices.ContainsFunc(s.columns, func(other *column) bool { return other.name == name }) {
				name += fmt.Sprintf(".%d", len(s.columns)+1)
			}
			s.columns = append(s.columns, &column{name: name, index: c.Index(), place: l.place(name), cellFormat: formatOf(c.Type()), level: byte(c.MaxDefinitionLevel())})
		default:
			l.addFields(s, c)
		}
	}
}

func (l *layout) place(name string) int {
	if _, known := l.places[name]; !known {
		l.places[name], l.names = len(l.names), append(l.names, name)
	}
	return l.places[name]
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "\uFFFD")
}
