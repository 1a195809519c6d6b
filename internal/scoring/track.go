package scoring

import (
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/suggest"
)

// Tracks are the perspectives that a [Rule] can be confined to.
var Tracks = []drift.Perspective{drift.ControlFlow, drift.Time, drift.Resource, drift.Data, drift.Dependency}

// allTracks is the word for no track.
const allTracks = "all"

// TrackNames returns the words that [ParseTrack] takes.
func TrackNames() []string { return append(words(Tracks), allTracks) }

func words(perspectives []drift.Perspective) (names []string) {
	for _, p := range perspectives {
		names = append(names, string(p))
	}
	return names
}

// ParseTrack reads the name of a track. It returns no track for "all".
func ParseTrack(text string) (drift.Perspective, error) {
	switch name := strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(text)); {
	case name == allTracks:
		return "", nil
	case slices.Contains(Tracks, drift.Perspective(name)):
		return drift.Perspective(name), nil
	}
	return "", suggest.Unknown("track", text, TrackNames())
}

// Counts reports whether a change is on the rule's track. With no track, all are.
func (r Rule) Counts(c drift.Change) bool {
	return r.Track == "" || slices.Contains(c.Perspectives, r.Track)
}

// Covers reports whether a job's log is ranked under the rule: it has a change
// on the track, or none at all.
func (r Rule) Covers(job Job) bool {
	return len(job.Truth.Changes) == 0 || slices.ContainsFunc(job.Truth.Changes, r.Counts)
}

// TracksOf returns the tracks on which the reported jobs have a change.
func TracksOf(jobs []Job) []drift.Perspective {
	return slices.DeleteFunc(slices.Clone(Tracks), func(track drift.Perspective) bool {
		return !slices.ContainsFunc(jobs, func(job Job) bool {
			return !job.Tuning && slices.ContainsFunc(job.Truth.Changes, Rule{Track: track}.Counts)
		})
	})
}

// CheckTrack returns an error if the rule has a track, and the jobs no change on it.
func (r Rule) CheckTrack(jobs []Job) error {
	tracks := TracksOf(jobs)
	switch {
	case r.Track == "" || slices.Contains(tracks, r.Track):
		return nil
	case len(tracks) == 0:
		return fmt.Errorf(`no change is on the %s track, or on any other; give the truth's changes "perspectives", or use --track %s`, r.Track, allTracks)
	}
	return fmt.Errorf("no change is on the %s track; use %s, or --track %s", r.Track, strings.Join(words(tracks), " or "), allTracks)
}

// setAside marks the detections that a change outside the track may have caused:
// those within its tolerance that found no change on the track.
func (r Rule) setAside(changes []drift.Change, found []drift.Detection, matches []int) []bool {
	aside := make([]bool, len(found))
	if r.Track == "" {
		return aside
	}
	outside := r.candidates(slices.DeleteFunc(slices.Clone(changes), r.Counts), found)
	for _, reach := range outside.reach {
		for k := reach.from; k < reach.to; k++ {
			aside[outside.columns[k]] = true
		}
	}
	for i, k := range matches {
		if k != Missed && r.Counts(changes[i]) {
			aside[k] = false
		}
	}
	return aside
}
