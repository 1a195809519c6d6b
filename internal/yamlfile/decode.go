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
	fields := n.fields(out)
	if i := slices.IndexFunc(fields, func(f field) bool { return f.is("short") }); i >= 0 && !n.IsMap() {
		return n.decode(fields[i].Value)
	}
	entries, err := n.entries()
	if err != nil {
		return err
	}
	keys, lines := make([]string, len(fields)), make([]int, len(fields))
	for i, f := range fields {
		keys[i] = f.key
	}
	for _, e := range entries {
		i := slices.IndexFunc(keys, func(key string) bool { return fold(key) == fold(e.key.Text()) })
		if i < 0 {
			return e.key.Wrap(suggest.Unknown("key", e.key.Text(), keys))
		}
		if lines[i] != 0 {
			return e.key.repeats(lines[i])
		}
		lines[i] = e.key.Line
		if err := e.value.decode(fields[i].Value); err != nil {
			return err
		}
	}
	return nil
}

// A field is one key of a struct.
type field struct {
	reflect.Value
	key string
	tag reflect.StructTag
}

// is reports whether the tag yaml has an option after the key.
func (f field) is(option string) bool {
	return slices.Contains(strings.Split(f.tag.Get("yaml"), ",")[1:], option)
}

// fields returns those of a struct's fields that have a key, and sets its Pos fields.
func (n Node) fields(out reflect.Value) (fields []field) {
	for f, value := range out.Fields() {
		key, _, _ := strings.Cut(f.Tag.Get("yaml"), ",")
		switch {
		case f.Type == reflect.TypeFor[Pos]() && f.IsExported():
			value.Set(reflect.ValueOf(n.Pos))
		case f.Anonymous && key == "" && f.Type.Kind() == reflect.Struct:
			fields = append(fields, n.fields(value)...)
		case f.IsExported() && key != "-":
			fields = append(fields, field{value, cmp.Or(key, strings.ToLower(f.Name)), f.Tag})
		}
	}
	return fields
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
