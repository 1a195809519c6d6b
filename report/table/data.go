package table

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"
	"strings"
)

// WriteJSON prints a value as the JSON format does: indented, on lines of its own.
func WriteJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// MarshalJSON returns an array with an object for each row, in column order.
func (t *Table) MarshalJSON() ([]byte, error) {
	rows := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		fields := make([]string, len(row))
		for j, cell := range row {
			value := quote(cell.shown)
			if cell.numeric {
				value = cell.digits("null")
			}
			fields[j] = quote(t.Columns[j].Key) + ":" + value
		}
		rows[i] = "{" + strings.Join(fields, ",") + "}"
	}
	return []byte("[" + strings.Join(rows, ",") + "]"), nil
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always marshals
	return string(quoted)
}

func (t *Table) writeCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	record := make([]string, len(t.Columns))
	for j, column := range t.Columns {
		record[j] = inert(column.Key)
	}
	_ = out.Write(record) // out.Error reports every failure
	for _, row := range t.Rows {
		for j, cell := range row {
			if record[j] = inert(cell.shown); cell.numeric {
				record[j] = cell.digits("")
			}
		}
		_ = out.Write(record)
	}
	out.Flush()
	return out.Error()
}

// inert keeps a spreadsheet from taking text for a formula.
func inert(text string) string {
	if strings.IndexAny(strings.TrimLeft(text, " \t\r\n"), "=+-@") == 0 {
		return "'" + text
	}
	return text
}

func (c Cell) digits(undefined string) string {
	if value, ok := c.Value(); ok {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return undefined
}
