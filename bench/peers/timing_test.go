package main

import (
	"math"
	"testing"
)

func TestAgree(t *testing.T) {
	theirs := []float64{1, 2}
	if err := agree("close", theirs, []float64{1, 2.05}, 0.1); err != nil {
		t.Error(err)
	}
	for _, ours := range [][]float64{{1, 2.2}, {1, math.NaN()}, {1}, {1, 2, 3}} {
		if agree("far", theirs, ours, 0.1) == nil {
			t.Errorf("%v agrees with %v", ours, theirs)
		}
	}
	if agree("empty", nil, nil, 0.1) == nil {
		t.Error("two answers with no values agree")
	}
}

func TestVerdicts(t *testing.T) {
	var b bench
	for i, c := range []struct {
		target float64
		want   string
	}{{20, "20, met"}, {25, "25, missed"}, {0, "-"}} {
		b.add(row{theirs: 10, ours: 0.5, target: c.target})
		if got := b.table.Rows[i][len(columns)-1].String(); got != c.want {
			t.Errorf("a ratio of 20 against %g is %q, want %q", c.target, got, c.want)
		}
	}
}
