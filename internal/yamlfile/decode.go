package yamlfile

import (
	"cmp"
	"encoding"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
)

// Decode reads the node into the value that out points to, as the package's
// overview describes. It panics on a type that YAML cannot fill.
func (n Node) Decode(out any) error { return n.decode(reflect.ValueOf(out).Elem()) }

func (n Node) decode(out reflect.Value) error {
	if n.isNull() {
		return nil
	}
	switch custom := out.Addr().Interface().(type) {
	case Unmarshaler:
		return n.Wrap(custom.UnmarshalNode(n))
	case encoding.TextUnmarshaler:
		if !n.IsScalar() {
			return n.expected("a single value")
		}
		return n.Wrap(custom.UnmarshalText([]byte(n.Text())))
	}
	switch out.Kind() {
	case reflect.Pointer:
		if out.IsNil() {
			out.Set(reflect.New(out.Type().Elem()))
		}
		return n.decode(out.Elem())
	case reflect.Struct:
		return n.decodeStruct(out)
	case reflect.Map:
		return n.decodeMap(out)
	case reflect.Slice:
		return n.decodeList(out)
	}
	return n.decodeScalar(out)
}

func (n Node) decodeStruct(out reflect.Value) error {
	entries, err := n.entries()
	if err != nil {
		return err
	}
	keys, fields := n.fields(out)
	lines := make([]int, len(keys))
	for _, e := range entries {
		i := slices.IndexFunc(keys, func(key string) bool { return fold(key) == fold(e.key.Text()) })
		if i < 0 {
			return e.key.Wrap(suggest.Unknown("key", e.key.Text(), keys))
		}
		if lines[i] != 0 {
			return e.key.repeats(lines[i])
		}
		lines[i] = e.key.Line
		if err := e.value.decode(fields[i]); err != nil {
			return err
		}
	}
	return nil
}

// fields returns a struct's keys and their fields, and sets its Pos fields.
func (n Node) fields(out reflect.Value) (keys []string, fields []reflect.Value) {
	for field, value := range out.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch {
		case field.Type == reflect.TypeFor[Pos]() && field.IsExported():
			value.Set(reflect.ValueOf(n.Pos))
		case field.Anonymous && key == "" && field.Type.Kind() == reflect.Struct:
			innerKeys, innerFields := n.fields(value)
			keys, fields = append(keys, innerKeys...), append(fields, innerFields...)
		case field.IsExported() && key != "-":
			keys, fields = append(keys, cmp.Or(key, strings.ToLower(field.Name))), append(fields, value)
		}
	}
	return keys, fields
}

func fold(key string) string { return strings.ReplaceAll(strings.ToLower(key), "-", "_") }

func (n Node) decodeMap(out reflect.Value) error {
	entries, err := n.entries()
	if err != nil {
		return err
	}
	out.Set(reflect.MakeMapWithSize(out.Type(), len(entries)))
	for _, e := range entries {
		value := reflect.New(out.Type().Elem()).Elem()
		if err := e.value.decode(value); err != nil {
			return err
		}
		out.SetMapIndex(reflect.ValueOf(e.key.Text()).Convert(out.Type().Key()), value)
	}
	return nil
}

func (n Node) decodeList(out reflect.Value) error {
	items := n.items()
	out.Set(reflect.MakeSlice(out.Type(), len(items), len(items)))
	for i, item := range items {
		if item.isNull() {
			return item.Errorf("this item of the list is empty; fill it in or remove it")
		}
		if err := item.decode(out.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

var booleans = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

func (n Node) decodeScalar(out reflect.Value) error {
	digits := strings.ReplaceAll(n.Text(), "_", "")
	switch {
	case out.Kind() == reflect.String:
		if !n.IsScalar() {
			return n.expected("a single value (in quotes, if it holds a colon or a bracket)")
		}
		out.SetString(n.Text())
	case out.Kind() == reflect.Bool:
		value, ok := booleans[strings.ToLower(n.Text())]
		if !ok {
			return n.expected("true or false")
		}
		out.SetBool(value)
	case out.CanInt():
		value, err := strconv.ParseInt(digits, 10, out.Type().Bits())
		if err != nil {
			return n.expected("a whole number, such as 2000,")
		}
		out.SetInt(value)
	case out.CanUint():
		value, err := strconv.ParseUint(digits, 10, out.Type().Bits())
		if err != nil {
			return n.expected("a whole number from 0 up")
		}
		out.SetUint(value)
	default:
		value, err := strconv.ParseFloat(digits, out.Type().Bits())
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return n.expected("a number, such as 0.5,")
		}
		out.SetFloat(value)
	}
	return nil
}
