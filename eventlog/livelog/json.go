package livelog

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parquet-go/jsonlite"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

func isJSON(head []string) bool {
	return slices.ContainsFunc(head[:min(len(head), fewestHead)], func(line string) bool {
		return strings.HasPrefix(strings.TrimSpace(line), `{`) && jsonlite.Valid(line)
	})
}

// objects makes rows of JSON Lines. The keys in the first lines are the columns.
type objects struct {
	names   []string
	columns map[string]int
	row     []string
	// doubt is nil while the first lines are read.
	doubt func(reason string, problem error)
}

// newObjects returns a table of the first lines too.
func newObjects(head []string, schema eventlog.Schema) (*objects, *records.Table, error) {
	o := &objects{columns: map[string]int{}}
	var sample [][]string
	for _, line := range head {
		if cells, _ := o.cells(line); cells != nil {
			sample = append(sample, slices.Clone(cells))
		}
	}
	table, err := records.NewTable(o.names, sample, schema)
	if err != nil {
		return nil, nil, err
	}
	var first error
	for _, cells := range sample {
		if err := table.AddRow(append(cells, make([]string, len(o.names)-len(cells))...)); first == nil {
			first = err
		}
	}
	if table.Summary.Records == 0 && first != nil {
		return nil, nil, first
	}
	return o, table, nil
}

var errNoObject = errors.New("the line is not one JSON object")

// cells returns those of a line, or nil for an empty one. They are valid until the next.
func (o *objects) cells(line string) ([]string, error) {
	if line = strings.TrimSpace(line); line == "" {
		return nil, nil
	} else if line[0] != '{' || !jsonlite.Valid(line) {
		return nil, errNoObject
	}
	clear(o.row)
	tokens := jsonlite.Tokenize(line)
	tokens.Next()
	o.read(tokens, "", 0)
	return o.row, nil
}

// deepest is how many objects within objects give columns, named like case.id.
const deepest = 4

// read takes the members of an object whose brace has been read. Lists are left out.
func (o *objects) read(tokens *jsonlite.Tokenizer, prefix string, depth int) {
	for column, end := -1, ""; end != "}"; end, _ = tokens.Next() {
		key, _ := tokens.Next()
		if key == "}" {
			return
		}
		tokens.Next()
		value, _ := tokens.Next()
		switch name := prefix + unquoted(key); {
		case value == "{" && depth < deepest:
			o.read(tokens, name+".", depth+1)
		case value == "{" || value == "[":
			skip(tokens)
		default:
			if column++; column >= len(o.names) || o.names[column] != name { // keys mostly keep their order
				column = o.column(name)
			}
			if column >= 0 && value != "null" {
				o.row[column] = unquoted(value)
			}
		}
	}
}

func (o *objects) column(name string) int {
	if column, known := o.columns[name]; known {
		return column
	} else if o.doubt != nil {
		o.doubt("a new key", fmt.Errorf("the key %.40q is in none of the first lines, and is left out", name))
		return -1
	}
	o.columns[name], o.names, o.row = len(o.names), append(o.names, name), append(o.row, "")
	return len(o.names) - 1
}

// skip moves past the end of an object or list that has been opened.
func skip(tokens *jsonlite.Tokenizer) {
	for open := 1; open > 0; {
		switch token, _ := tokens.Next(); token {
		case "{", "[":
			open++
		case "}", "]", "":
			open--
		}
	}
}

func unquoted(token string) string {
	if strings.HasPrefix(token, `"`) {
		token, _ = jsonlite.Unquote(token) // the line is valid
	}
	return token
}
