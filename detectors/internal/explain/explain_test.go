package explain

import (
	"slices"
	"testing"

	"github.com/driftbench/driftbench/drift"
)

func TestBothFiguresHaveOneUnitAndTheDigitsThatTellThemApart(t *testing.T) {
	for _, test := range []struct {
		unit          Unit
		before, after float64
		want          string
	}{
		{Seconds, 90, 3 * 86400, "0.00104 days → 3 days"},
		{Seconds, 8028, 8035, "2.23 h → 2.2319 h"},
		{Numbers, 1e9, 1e9 + 5, "1000000000 → 1000000005"},
		{Shares, 0.15, 0.44, "15% → 44%"},
		{Shares, 0.004, 0.12, "0.4% → 12.0%"},
	} {
		if before, after := test.unit(test.before, test.after); before+" → "+after != test.want {
			t.Errorf("got %s → %s, want %s", before, after, test.want)
		}
	}
}

func TestEachCauseSaysSomethingNew(t *testing.T) {
	witness := func(name, activity string, p drift.Perspective, strength, after float64) Witness {
		return Witness{p, drift.Subject{Activities: []string{activity}}, strength, func() Figures { return Figures{name, 0.2, after, Shares} }}
	}
	var d drift.Detection
	Tell(&d, []Witness{
		witness("first", "a", drift.ControlFlow, 9, 0.5),
		witness("the same activity", "a", drift.ControlFlow, 8, 0.6),
		witness("the same figures", "b", drift.ControlFlow, 7, 0.5),
		witness("no difference", "c", drift.ControlFlow, 6, 0.2),
		witness("third", "d", drift.ControlFlow, 5, 0.7),
		witness("second, for its perspective", "a", drift.Time, 1, 0.3),
		witness("too weak", "e", drift.Data, 0.1, 0.9),
	})
	var texts []string
	for _, c := range d.Causes {
		texts = append(texts, c.Text)
	}
	if want := []string{"first: 20% → 50%", "second, for its perspective: 20% → 30%", "third: 20% → 70%"}; !slices.Equal(texts, want) || d.Perspective != drift.ControlFlow {
		t.Errorf("got %q in %s", texts, d.Perspective)
	}
}
