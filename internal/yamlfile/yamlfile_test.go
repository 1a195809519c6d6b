package yamlfile

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// size reads itself: a number, or a mapping with a mean.
type size struct{ Mean float64 }

func (s *size) UnmarshalNode(n Node) error {
	if n.Text() == "huge" {
		return errors.New("too large")
	}
	if n.IsScalar() {
		return n.Decode(&s.Mean)
	}
	type plain size
	return n.Decode((*plain)(s))
}

type common struct{ Name string }

type step struct {
	Pos
	Activity At[string]
	Size     *size
}

type file struct {
	common
	WarmUp  int `yaml:"warm_up"`
	Seed    uint64
	Visible bool
	Steps   []step
	Pools   Map[int]
	Shares  map[string]size
	Host    *netip.Addr
}

const sample = `format: 1
Name: 007
warm-up: 1_000
visible: Yes
seed:
steps:
  - &first {activity: Register, size: 2}
  - <<: *first
    size: {mean: 3}
pools: {b: 010, a: 2}
shares: {x: 0.5}
`

func TestDecode(t *testing.T) {
	at := func(line int) Pos { return Pos{"f.yaml", line} }
	want := file{
		common: common{"007"}, WarmUp: 1000, Seed: 7, Visible: true,
		Steps:  []step{{at(7), At[string]{"Register", at(7)}, &size{2}}, {at(8), At[string]{"Register", at(7)}, &size{3}}},
		Pools:  Map[int]{{"b", 10, at(10)}, {"a", 2, at(10)}},
		Shares: map[string]size{"x": {0.5}},
	}
	for name, text := range map[string]string{
		"clean":           sample,
		"byte-order mark": "\ufeff" + sample,
		"CRLF":            strings.ReplaceAll(sample, "\n", "\r\n"),
		"closing dashes":  sample + "---\n",
	} {
		got := file{Seed: 7}
		if err := Decode("f.yaml", []byte(text), &got); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(file{})); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestErrorsNameLineAndRemedy(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 8))
	}
	for text, want := range map[string]string{
		"name: a\nvisibel: true":          `f.yaml:2: unknown key "visibel"; did you mean "visible"?`,
		"steps:\n- size:\n    maen: 1":    `f.yaml:3: unknown key "maen"; did you mean "mean"?`,
		"steps:\n- size: huge":            "f.yaml:2: too large",
		"steps:\n-\n- size: 1":            "f.yaml:2: this item of the list is empty",
		"new: 1\nformat: 2":               "f.yaml:2: format 2 is newer",
		"format: csv":                     "write format: 1",
		"seed: 1\nSeed: 2":                `f.yaml:2: "Seed" is already given on line 1`,
		"pools:\n  a: 1\n  a: 2":          `f.yaml:3: "a" is already given on line 2`,
		"warm_up: 1.5":                    `f.yaml:1: found "1.5"; write a whole number`,
		"seed: -1":                        "from 0 up",
		"shares: {x: nan}":                "write a number",
		"name: [a]":                       "found a list",
		"host: nowhere":                   "f.yaml:1: ParseAddr",
		"just text":                       "write keys and values",
		"name: a\n---\nname: b":           "f.yaml:3: a second document",
		"name: a\nsteps:\n\t- x":          "f.yaml:3: not valid YAML",
		"steps: &a [*a]":                  "contains itself",
		bomb:                              "use fewer aliases",
		strings.Repeat("[", 100_000):      "depth",
		strings.Repeat("#", maxBytes+100): "larger than 2 MB",
	} {
		if err := Decode("f.yaml", []byte(text), &file{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestEmptyFileKeepsDefaults(t *testing.T) {
	got := file{Seed: 7}
	if err := Decode("f.yaml", []byte("# nothing\n"), &got); err != nil || got.Seed != 7 {
		t.Errorf("got seed %d, %v", got.Seed, err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("? [a]\n: !!binary x\n<<: [*b]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := Decode("f.yaml", data, &file{}); err != nil && !strings.HasPrefix(err.Error(), "f.yaml:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
