package scan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/explain"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// A scanner takes one whole log through the core.
type scanner struct {
	*observation
	alpha    float64
	horizons map[*features.Feature]adjust.Horizon
	subjects map[*features.Variable]*subject // but for the derived ones
	suspects []*probe
	load     func() adjust.Load
	// nearMisses has the best step of each series in which none was found.
	nearMisses []drift.NearMiss
	// sloped holds the probes that have one slope all along.
	sloped []*probe
	// cycles holds, for each cycle, the first series that was seen to follow it.
	cycles map[string]string
}

var perspectives = []drift.Perspective{drift.ControlFlow, drift.Time, drift.Resource, drift.Data, drift.Dependency}

func scanWhole(ctx context.Context, log *eventlog.Log, alpha float64) (detectors.Result, error) {
	if log.Len() < 2*tuning.FewestCases {
		return detectors.TooShort(log.Len(), 2*tuning.FewestCases), ctx.Err()
	}
	o, err := observe(ctx, log)
	if err != nil {
		return detectors.Result{}, err
	}
	s := &scanner{observation: o, alpha: alpha, cycles: map[string]string{}}
	s.load = sync.OnceValue(s.findLoad)
	if err := s.screen(ctx); err != nil {
		return detectors.Result{}, err
	}
	var findings []finding
	for _, which := range perspectives {
		found, err := s.segment(ctx, which)
		if err != nil {
			return detectors.Result{}, err
		}
		findings = append(findings, found...)
	}
	result, err := s.tell(ctx, s.join(findings))
	result.Analysed, result.Notes = &[2]int{s.period.Cases.Start, s.period.Cases.End}, s.notes
	result.NearMisses = s.nearMisses
	return result, err
}

// join returns the surest finding of each change, in order.
func (s *scanner) join(findings []finding) (changes []finding) {
	slices.SortStableFunc(findings, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.doubt(), b.doubt()), cmp.Compare(b.strength, a.strength))
	})
	for _, group := range explain.Join(findings, func(f, leader finding) bool {
		return f.isForeign(leader.probe) && s.isSame(f, leader)
	}) {
		group[0].echoes = group[1:]
		changes = append(changes, group[0])
	}
	slices.SortStableFunc(changes, func(a, b finding) int { return a.Start - b.Start })
	return s.joinTurnover(changes)
}

// joinTurnover makes one slow change of a close run of changes in who works: a team
// that grows or shrinks one by one.
func (s *scanner) joinTurnover(changes []finding) []finding {
	isStaffing := func(i int) bool { return i < len(changes) && changes[i].Family.Spells == features.Absences }
	for i := 0; i+1 < len(changes); {
		a, b := &changes[i], changes[i+1]
		from, to := surroundings(a.Span, s.period.Cases, changes).Start, surroundings(b.Span, s.period.Cases, changes).End
		if isStaffing(i + 2) {
			to = s.period.Cases.End // the run may go on
		}
		if calm := a.Start - from + to - b.End; isStaffing(i) && isStaffing(i+1) && a.Code != b.Code && tuning.RunOfChanges*a.Gap(b.Span) < calm {
			a.End, a.stepwise = max(a.End, b.End), true
			changes = slices.Delete(changes, i+1, i+2)
		} else {
			i++
		}
	}
	return changes
}

func (s *scanner) noteCycles(p *probe) {
	if p.Cycle > 0 {
		return // it is no news that the clock follows the clock
	}
	for _, name := range p.pattern.Cycles() {
		if _, told := s.cycles[name]; !told {
			s.cycles[name] = p.Name
			s.notes = append(s.notes, drift.Note{Kind: drift.CycleNote, Text: fmt.Sprintf("The log follows the %s, which is no change. It shows in: %s.", name, strings.TrimSpace(p.Name))})
		}
	}
}

func (s *scanner) noteSlope(p *probe, slope float64) {
	way := "rises"
	if slope < 0 {
		way = "falls"
	}
	s.notes = append(s.notes, drift.Note{Kind: drift.CycleNote, Text: fmt.Sprintf("%s %s steadily all along; only its jumps are listed.", p.Name, way)})
}
