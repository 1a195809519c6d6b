package edits_test

import (
	"strings"
	"testing"

	"github.com/driftbench/driftbench/models/edits"
	"github.com/driftbench/driftbench/models/modelfile"
)

// setTwice describes the second of two sets on the insurance model, or its error.
func setTwice(t *testing.T, first, second string, strength float64) string {
	t.Helper()
	m, err := modelfile.Load("insurance")
	if err != nil {
		t.Fatal(err)
	}
	m, _ = apply(t, m, "set: {pools: {clerks: 10}}", 1)
	if first != "" {
		m, _ = apply(t, m, "set: {"+first+"}", 1)
	}
	edit, err := edits.Parse("set: {" + second + "}")
	if err != nil {
		return err.Error()
	}
	_, effect, err := edit.Apply(m, edits.Options{Strength: strength})
	if err != nil {
		return err.Error()
	}
	return effect.Description
}

func TestStaffEffects(t *testing.T) {
	const shifts = "pools: {clerks: {shifts: [Mon 6-14, Mon 14-22], rota: 1w}}"
	for _, c := range []struct {
		first, second string
		strength      float64
		want          string
	}{
		{"", "pools: {clerks: {queue: LIFO}}", 0.3, "the queue of clerks: first-in → 70% first-in and 30% last-in"},
		{"", "pools: {clerks: {queue: {random: 40%}}}", 9, "the queue of clerks: first-in → random"},
		{"", "priorities: {Archive: 2}", 1, "the queue of clerks: first-in → priority (Archive: 2)"},
		{"priorities: {'*': {when: difficult, then: 1}}", "pools: {clerks: {queue: {priority: 25%}}}", 1,
			"the queue of clerks: priority (1 when difficult) → 75% first-in and 25% priority (1 when difficult)"},
		{"", "batches: {Archive: {size: 11, wait: 8h}}", 0.5, "the batches of Archive: none → size 6, within 4h"},
		{"batches: {Archive: 4}", "batches: {Archive: {size: 6, speed: 1.5}}", 2, "the batches of Archive: size 4 → size 8, speed 2"},
		{"batches: {Archive: 4}", "batches: {Archive: {size: 0, at: Fri 16:00}}", 0.25, "the batches of Archive: size 4 → size 4, for 75% and at Fri 16:00, for 25%"},
		{"batches: {Archive: 4}", "batches: {Archive: none}", 2, "the batches of Archive: size 4 → none"},
		{"handovers: {Archive: keep}", "handovers: {Archive: {favourite: 50%, from: Register}}", 0.5,
			"the handovers to Archive: 100% kept → 50% kept and 25% to colleague 1 from Register"},
		{"", "pools: {clerks: {leave: 10%}}", 2, "the leave of clerks: none → 20%, in spans of 7d"},
		{"pools: {clerks: {replace: 1}}", "pools: {clerks: {replace: 4}}", 0.5, "the people who left clerks for newcomers: 1 → 3"},
		{"", "pools: {clerks: {at_once: 5}}", 0.5, "the multitasking of clerks: 1 → 3"},
		{shifts, "pools: {clerks: {calendar: Tue 9-17}}", 1, "the hours of clerks: Mon 06:00-14:00 / Mon 14:00-22:00, in turns of 7d → Tue 09:00-17:00"},
		// No log shows these.
		{"", "pools: {clerks: {queue: first-in}}, priorities: {Archive: 1}", 1, ""},
		{"", "priorities: {'*': 1}, batches: {Archive: 1}", 1, ""},
		{"pools: {clerks: 1}", "handovers: {Archive: keep}", 1, ""},
	} {
		if got := setTwice(t, c.first, c.second, c.strength); got != c.want {
			t.Errorf("%s at %g:\n got %s\nwant %s", c.second, c.strength, got, c.want)
		}
	}
}

func TestStaffMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"pools: {clerks: {queue: lastin}}":                       `did you mean "last-in"`,
		"pools: {clerks: {queue: {random: 0.6, last-in: 0.6}}}":  "at most 100% in all",
		"pools: {clerks: {rota: 1w}}":                            "a rota needs shifts",
		"pools: {clerks: {shifts: [Mon 9-17, off]}}":             "would never work",
		"pools: {clerks: {leave: 100%}}":                         "use 0 to 95%",
		"pools: {clerks: {leave: {length: 2d}}}":                 "has no share",
		"pools: {clerks: {leave: {share: 5%, length: 1s}}}":      "use 1h to 100 years",
		"pools: {clerks: {replace: -1}}":                         "replace is -1",
		"pools: {clerks: {turnover: NaN}}":                       "turnover is NaN",
		"priorities: {Archive: [1, {when: difficult, then: 2}]}": "put it last",
		"priorities: {Archive: {when: dificult, then: 2}}":       `did you mean "difficult"`,
		"priorities: {Archive: {when: difficult}}":               "has no level",
		"batches: {Archive: {sequential: true}}":                 "nothing closes the batch",
		"batches: {Archive: {wait: 4}}":                          "not a span of time",
		"batches: {Archive: {size: 2, speed: 0}}":                "has speed 0",
		"batches: {Archiv: 3}":                                   `did you mean "Archive"`,
		"handovers: {Archive: {keep: 0.7, favourite: 0.7}}":      "more than 100%",
		"handovers: {Archive: {keep: 1, from: Registr}}":         `did you mean "Register"`,
		"handovers: {Archive: {colleague: 2}}":                   "has no share",
		"handovers: {Archive: favorite}":                         `did you mean "favourite"`,
	} {
		if got := setTwice(t, "", text, 1); !strings.HasPrefix(got, "edit:1: ") || !strings.Contains(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}
