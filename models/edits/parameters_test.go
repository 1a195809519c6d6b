package edits_test

import (
	"fmt"
	"log"
	"math"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/models/edits"
	"github.com/driftbench/driftbench/models/modelfile"
)

func ExampleEdit_Apply() {
	m, err := modelfile.Load("insurance")
	if err != nil {
		log.Fatal(err)
	}
	edit, err := edits.Parse("depend: {activity: Send Notification by Phone, when: difficult}")
	if err != nil {
		log.Fatal(err)
	}
	_, effect, err := edit.Apply(m, edits.Options{Strength: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(effect.Description)
	fmt.Printf("%s %q\n", effect.Perspectives, effect.Activities)
	// Output:
	// the chance of Send Notification by Phone: 50% → 100% when difficult, else 37.5%
	// [dependency] ["Low Medical History Check" "Send Notification by Phone"]
}

// own returns a model with fixed numbers, for the effects to be compared with.
func own(t *testing.T) *models.Model {
	t.Helper()
	m, _ := apply(t, abc(), "skippable: {activity: A, probability: 0.6}; insert: {activity: X, instead_of: C}", 1)
	p, err := edits.ParseParameters("own.yaml", []byte(`
attributes:
  size: {values: {big: 25%, small: 75%}}
  amount: {number: "lognormal(100, 20)", visible: true}
durations:
  B: [{when: size == "big", then: 20m}, 10m]
  "*": normal(10m, 1m)
`))
	if err != nil {
		t.Fatal(err)
	}
	if err := p.Apply(m); err != nil {
		t.Fatal(err)
	}
	return m
}

func TestEffects(t *testing.T) {
	for _, c := range []struct {
		edit     string
		strength float64
		want     string
	}{
		{"set: {arrivals: 20m}", 1, "{the time between arrivals: exponential(10m) → exponential(20m) [time] {[] [] true}}"},
		{"set: {arrivals: x2}", 0.5, "exponential(10m) → exponential(15m)"},
		{"set: {arrivals: x2}", 2, "exponential(10m) → exponential(30m)"},
		{"set: {arrivals: x2}", 0, "{ [] {[] [] false}}"},
		{"set: {arrivals: {calendar: Sun 22-2}}", 1, "always → Mon 00:00-02:00, Sun 22:00-00:00"},
		{"set: {arrivals: {calendar: 'Mon,Wed 9-12, 13-17, Sat'}}", 1, "→ Mon 09:00-12:00, Mon 13:00-17:00, Wed 09:00-12:00, Wed 13:00-17:00, Sat 00:00-Sun 00:00"},
		{"set: {durations: {A: 'normal(20m, 3m)'}}", 0.5, "{the duration of A: normal(10m, 1m) → normal(15m, 2m) [time] {[A] [] false}}"},
		{"set: {durations: {A: 20m}}", 0.25, "→ mixture(0.75 normal(10m, 1m), 0.25 20m)"},
		{"set: {durations: {B: x2}}", 0.5, `→ 30m when size == "big", else 15m`},
		{"set: {durations: {B: 30m}}", 0.5, `→ 25m when size == "big", else 20m`},
		{"set: {pools: {staff: 8}}", 0.5, "{the size of staff: 4 → 6 [resource] {[A B C X] [] false}}"},
		{"set: {pools: {'*': {size: x0.5, speed: 2}}}", 1, "the size of staff: 4 → 2; the speed of staff: 1 → 2"},
		{"set: {pools: {temps: 2}, who: {A: [staff, temps]}}", 0.1, "{who does A: staff → staff and temps [resource] {[A] [] false}}"},
		{"set: {attributes: {amount: x2}}", 1, "lognormal(100, 20) → lognormal(200, 40) [data] {[] [amount] false}}"},
		{"set: {attributes: {size: {values: {huge: 1}}}}", 0.2, "→ 20% big, 60% small, 20% huge, hidden [data] {[B] [size] false}}"},
		{"set: {branches: {A: 0.8}}", 0.5, "{the chance of A: 40% → 60% [control-flow] {[A] [] false}}"},
		{"set: {branches: {A: 0.8}}", 5, "40% → 100%"},
		{"set: {branches: {split_task_X: {X: 0.9}}}", 1, "the chance of C: 50% → 10% [control-flow] {[C X]"},
		{"set: {branches: {C: {when: amount > 90, then: 1}}}", 0.5, "50% → 75% when amount > 90, else 50% [control-flow] {[C X] [amount]"},
		{"depend: {activity: C, on: A}", 1, `50% → 100% when done("A"), else 16.7% [dependency] {[A C X] [] false}}`},
		{"depend: {activity: C, on: A, probability: 0.2}", 0.5, `50% → 35% when done("A"), else 60%`},
		{`depend: {activity: C, when: size == "big"}`, 1, `100% when size == "big", else 33.3% [dependency] {[B C X] [size]`},
		{"depend: {activity: C, when: amount > 100, share: 0.5, probability: 0.7}", 1, "70% when amount > 100, else 30%"},
		{"skippable: {activity: B, probability: 0.4}", 0.5, "cases skip B, 20% of the time"},
		{"loopable: B", 4, "cases repeat B, 95% of the time"},
	} {
		_, effect := apply(t, own(t), c.edit, c.strength)
		if got := fmt.Sprintf("{%s %v %v}", effect.Description, effect.Perspectives, effect.Subject); !strings.Contains(got, c.want) || len(effect.Kinds) == 0 {
			t.Errorf("%s at %g:\n got %v\nwant %s", c.edit, c.strength, effect, c.want)
		}
	}
}

func TestALoopHasItsProbability(t *testing.T) {
	m, _ := apply(t, abc(), "loopable: {activity: B, probability: 0.2}", 1)
	for _, f := range m.Graph().Out["again_b"] {
		if want := map[string]float64{"merge_b": 0.2, "c": 0.8}[f.To]; math.Abs(f.Probability-want) > 1e-12 {
			t.Errorf("the flow to %s has %g, want %g", f.To, f.Probability, want)
		}
	}
}

func TestMistakesGetTheirLineAndARemedy(t *testing.T) {
	m := load(t, "insurance")
	for text, want := range map[string]string{
		"swop: [A, B]":                  `edit:1: unknown edit "swop"; did you mean "swap"?`,
		"swap:":                         "swap has no value",
		"{remove: Archive, swap: []}":   "one key",
		"swap: [Register, Archiv]":      `unknown activity "Archiv"; did you mean "Archive"?`,
		"swap: [Register]":              "two activities",
		"insert: {activity: X}":         "say where",
		"parallel: [Register, Archive]": "neither follow each other",
		"random: swop":                  `did you mean "swap"`,
		"loopable: {activity: Archive, probability: 1}":                               "hardly ever end",
		"remove: Prepare Notification Content":                                        `intermediate event "Case moves on" (moves_on): condition`,
		"set:\n  durations:\n    Registr: 5m":                                         `edit:3: unknown activity "Registr"; did you mean "Register"?`,
		"set:\n  duration: {}":                                                        `edit:2: unknown key "duration"; did you mean "durations"?`,
		"set:\n  durations:\n    Register: 5":                                         `edit:3: "5" is not a span of time`,
		"set: {durations: {Register: normal(5m, 1m)}}":                                "in quotes",
		"set: {durations: {Register: [5m, 6m]}}":                                      "put it last",
		"set: {durations: {Register: {when: dificult, then: 5m}}}":                    `did you mean "difficult"`,
		"set: {timers: {Answer arives: 5m}}":                                          `did you mean "Answer arrives"`,
		"set: {pools: {clerk: 3}}":                                                    `did you mean "clerks"`,
		"set: {pools: {clerks: 0}}":                                                   "0 resources",
		"set: {pools: {clerks: {calendar: Mon-Fry 9-17}}}":                            `"Fry" is not a day`,
		"set: {who: {Archive: clerk}}":                                                `did you mean "clerks"`,
		"set: {attributes: {dificult: {values: {true: 1}}}}":                          `did you mean "difficult"`,
		"set: {attributes: {difficult: {values: {true: 0.5}}}}":                       "sum to 0.5",
		"set: {branches: {Claim size: {low: 0.9, high: 0.9}}}":                        "sum to 1.8",
		"set: {branches: {Claim size: {lov: 0.9}}}":                                   `did you mean "low"`,
		"set: {branches: {Claim size: 0.9}}":                                          "say which of its branches",
		"set: {branches: {yes: 0.9}}":                                                 "name one by its id",
		"set: {branches: {Control Claim: 70}}":                                        "not a probability",
		"depend: {activity: Control Claim, on: Pay Refund}":                           "add such as share",
		"depend: {activity: Pay Refund, when: difficult}":                             "unknown branch",
		"depend: {activity: Control Claim, on: Register, share: 0.9, probability: 0}": "cannot make up",
	} {
		if _, _, err := try(m, text, edits.Options{Strength: 1}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestCompareNamesWhatTheBoseVariantsChange(t *testing.T) {
	for i, want := range []string{"Contact Hospital", "Phone", "Phone", "Phone"} {
		effect := edits.Compare(load(t, fmt.Sprint("bose-", i+1)), load(t, fmt.Sprint("bose-", i+2)))
		if got := fmt.Sprint(effect.Perspectives, effect.Activities); !strings.HasPrefix(got, "[control-flow]") || !strings.Contains(got, want) || strings.Contains(got, "Questionnaire") {
			t.Errorf("change %d: %+v", i+1, effect)
		}
		t.Log(effect)
	}
}

func FuzzEdit(f *testing.F) {
	for _, text := range templates {
		f.Add(fmt.Sprintf(text, "Calculate Refund", "Pay Refund"), 1.0)
	}
	f.Add("set: {arrivals: {every: x2, calendar: Mon-Fri 9-17}, pools: {clerks: {size: 3, speed: 2}}, who: {Archive: []}}", 0.5)
	f.Add("set: {branches: {Call?: [{when: difficult, then: {yes: 1}}, {no: 60%}]}, timers: {answer: {until: difficult}}}", 2.0)
	f.Add("set: {durations: {'*': [{pool: clerks, then: x2}, 5m]}, attributes: {a: {number: 5, visible: true}}}", 0.3)
	f.Add("depend: {activity: Control Claim, on: Pay Refund, share: 0.4}", 1.0)
	m, err := modelfile.Load("insurance")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string, strength float64) {
		if changed, _, err := try(m, text, edits.Options{Strength: strength}); err == nil {
			if err := changed.Layout().Validate(); err != nil {
				t.Fatal(err)
			}
		}
	})
}
