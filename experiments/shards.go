package experiments

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Shard is one of Count parts of a plan, counted from 1. The zero Shard is the
// whole. Logs are dealt out in turn with all their jobs, so each is made once.
// A *Shard is a command-line flag value.
type Shard struct{ Index, Count int }

// Set reads I/N.
func (s *Shard) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	i, badIndex := strconv.Atoi(index)
	n, badCount := strconv.Atoi(count)
	if badIndex != nil || badCount != nil || i < 1 || i > n {
		return errors.New("write I/N with I from 1 to N, as in 2/3")
	}
	*s = Shard{i, n}
	return nil
}

func (s Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Type names the value in a flag's help.
func (Shard) Type() string { return "I/N" }

// has reports whether the ith log of a plan is in the shard.
func (s Shard) has(i int) bool { return s.Count == 0 || i%s.Count == s.Index-1 }

func (s Shard) of(logs []plannedLog) []plannedLog {
	var own []plannedLog
	for i, log := range logs {
		if s.has(i) {
			own = append(own, log)
		}
	}
	return own
}
