package monitor

import (
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/eventlog"
)

// A series is a score of a number, one label of a feature, a flag or a joint.
type series struct {
	screen
	score adjust.Score
	// place is the grade that counts as a hit, and code that of a label.
	place adjust.Grade
	code  int32

	family *family
	// It has a track or a joint.
	track *track
	joint *joint

	// isSuspect is set while it waits for a test, which comes no sooner than notBefore.
	isSuspect bool
	notBefore mark
	// since is when it last began afresh on its own.
	since eventlog.Time
	// creep is the sign of the slope that is its known state, or 0.
	creep float64
	// pattern is what the calendar adds, and is learnt again at some number of cases.
	pattern      *adjust.Habit
	patternUntil int
}

// screenBlock takes the sum of n scores and of their squares.
func (s *series) screenBlock(n, sum, squares float64) {
	if s.add(n, sum, squares) {
		s.family.m.suspect(s)
	}
}

// history returns the observations, the oldest first, in the memory of a buffer.
func (s *series) history(buffer []observation, long bool) []observation {
	if s.joint != nil {
		return s.family.m.joints.appendHistory(buffer[:0], s.joint)
	} else if s.isNumber() {
		s.track.gradeFrom(s.track.screened)
	}
	return s.track.appendHistory(buffer[:0], long)
}

// scores returns that of each observation, from 0 to 1, in the memory of a buffer.
func (s *series) scores(buffer []float64, history []observation) []float64 {
	scores := slices.Grow(buffer[:0], len(history))[:len(history)]
	var ofGrade [256]float64
	ofGrade[s.place] = 1
	for grade := 0; s.isNumber() && grade < len(ofGrade); grade++ {
		rank, spread, modes, tail := s.track.scale.Of(adjust.Grade(grade))
		ofGrade[grade] = [...]float64{adjust.Rank: rank, spread, modes, tail}[s.score]
	}
	for i := range history {
		scores[i] = ofGrade[history[i].grade]
	}
	return scores
}

func (s *series) isNumber() bool { return s.track != nil && s.track.Kind == features.Number }

func (s *series) isBinary() bool { return !s.isNumber() || s.score == adjust.Tail }

// asTest gives a series its part of the false-alarm level, which the families share evenly.
func (s *series) asTest() segment.Test {
	m := s.family.m
	return segment.Test{
		Level:     m.alpha / float64(len(m.families)+len(m.joints.families)) / float64(len(s.family.series)),
		Dependent: s.family.Queues == features.IsQueue || s.family.Spells != features.NoSpells,
	}
}
