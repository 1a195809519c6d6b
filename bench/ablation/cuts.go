package main

// A cut takes one part out of scan, by replacing some text in a file under detectors/.
type cut struct{ name, file, old, new string }

var nothing = cut{name: "nothing", file: "scan/scan.go"}

// steps are the large parts, whose worth the manual gives.
var steps = []cut{
	{"scores but the mean", "scan/probe.go", `return adjust.Scores`, `return adjust.Rank`},
	{"dependency features", "scan/observe.go", `features.Dependencies(o.variables, played)`, `features.Dependencies(nil, played)`},
	{"calendar", "internal/adjust/calendar.go", `e.evidence > tuning.DependenceEvidence`, `false`},
	{"spells", "internal/segment/fit.go", `t.Brief == nil {`, `true {`},
	{"absences", "internal/adjust/period.go", `p.findAbsences()`, ``},
	{"load", "scan/stand.go", `spared*f.fit.Gain`, `max(spared, 1)*f.fit.Gain`},
	{"horizons", "internal/adjust/horizon.go", `if !shows {`, `if true {`},
	{"bookkeeping", "internal/adjust/bookkeeping.go", `reason != ""`, `false`},
	{"long-run variance", "internal/segment/dependence.go", `plateau > 0 {`, `false {`},
	{"ramps", "internal/segment/fit.go", `s.joinRamps(steps, f.Threshold, t.Smear/s.Size)`, `stepSpans(steps)`},
	{"slopes", "internal/segment/slope.go", `!t.MaySlope ||`, `true ||`},
	{"second look", "scan/accept.go", `p.lookAgain()`, ``},
	{"joining perspectives", "scan/offline.go", `f.isForeign(leader.probe) &&`, `false &&`},
}

// rules are the small parts.
var rules = []cut{
	{"closure", "scan/stand.go", `case f.Unit == features.Seconds &&`, `case false &&`},
	{"swing", "scan/stand.go", `case isSwing && isUneven &&`, `case false && isUneven &&`},
	{"blip", "scan/stand.go", `case brief.Length() < tuning.Blip &&`, `case false &&`},
	{"few weeks", "scan/stand.go", `case f.Cycle > 1 &&`, `case false &&`},
	{"staffed", "scan/stand.go", `if away == nil {`, `if true {`},
	{"gone for good", "scan/stand.go", `return f.scale == nil &&`, `return false &&`},
	{"calm through absences", "scan/stand.go", `isCalm := `, `isCalm := false && `},
	{"queue margin", "scan/stand.go", `return f.strength > tuning.QueueMargin`, `return true`},
	{"peers", "scan/stand.go", `case f.Family.Perspective == drift.Resource &&`, `case f.Family.Perspective == drift.Resource && false &&`},
	{"sure change", "scan/stand.go", `|| f.strength > tuning.SureChange:`, `:`},
	{"congestion", "internal/adjust/load.go", `if doubt && congested > 0 {`, `if false {`},
	{"wide congestion", "internal/adjust/load.go", `congested > max(l.delays/4, 2) ||`, ``},
	{"stairs of a ramp", "internal/adjust/load.go", `c.Start+i*c.Length()/stairs`, `c.Start+i/stairs*c.Length()`},
	{"often swayed", "scan/accept.go", `if habits > 2*`, `if false && habits > 2*`},
	{"surely changes", "scan/accept.go", `f.alone() > 2*f.strength`, `false`},
	{"delays follow", "scan/accept.go", `suspect.Family.Queues == features.IsQueue {`, `suspect.Family.Queues < features.Swayed {`},
	{"sums follow", "scan/accept.go", `suspect.Summary ||`, ``},
	{"tells more", "scan/probe.go", `gain > tuning.QueueMargin*plain`, `gain > 0*tuning.QueueMargin`},
	{"side effects", "scan/finding.go", `return !f.fit.Wanders() &&`, `return false &&`},
	{"nearest", "scan/finding.go", `|| !f.isNearest(other) || !other.isNearest(f)`, ``},
	{"caught running", "scan/finding.go", `f.End < other.End && other.Gap(f.Span) <= f.test.Smear ||`, ``},
	{"echo", "scan/finding.go", `f.mayEcho(other) || other.mayEcho(f)`, `false`},
	{"arrivals echo nothing", "scan/finding.go", `!f.Subject.Arrivals && f.fit`, `f.fit`},
	{"turnover", "scan/offline.go", `return s.joinTurnover(changes)`, `return changes`},
	{"several switches", "scan/again.go", `len(fit.Changes())+3`, `len(fit.Changes())`},
	{"switches", "scan/again.go", `; ok &&`, `; false && ok &&`},
	{"event clock", "scan/clock.go", `own*w.Inflation > most &&`, `false && most > 0 &&`},
	{"season or sawtooth", "scan/fit.go", `plain.Cost() < fit.Cost()+2*pattern.Parameters()`, `true`},
	{"sawtooth or season", "scan/fit.go", `plain.Cost() < fit.Cost()+2*pattern.Parameters()`, `false`},
	{"calendar again", "scan/fit.go", `len(fit.Changes()) > 0 {`, `false {`},
	{"level wanders first", "scan/fit.go", `p.test.AtLeast = fit.Threshold`, ``},
	{"amid other cases", "scan/screen.go", `return s.period.Amid(r)`, ``},
	{"picked start", "internal/adjust/export.go", `from > tuning.FewestCases {`, `false {`},
	{"picked end", "internal/adjust/export.go", `p.Cases.End = to`, ``},
	{"cut starts", "internal/adjust/export.go", `p.skipCutStarts()`, ``},
	{"own cycle", "internal/adjust/calendar.go", `c.period == 24*ownDays`, `false`},
	{"summer time", "internal/adjust/clock.go", `if gain > most {`, `if gain > most && false {`},
	{"enough for summer time", "internal/adjust/clock.go", `fortnight, enough)`, `fortnight, min(enough, fortnight))`},
	{"whose absence", "internal/adjust/absences.go", `p.lasts(r) < longest`, `longest > 0`},
	{"dwindling work", "internal/adjust/absences.go", `p.firstDay)+2)`, `p.firstDay)+len(p.dates))`},
	{"calm share", "scan/stand.go", `|| f.strength > tuning.WeakChange)`, `)`},
	{"whole witnesses", "scan/witness.go", `isWhole := `, `isWhole := true || `},
	{"one of a batch", "internal/features/durations.go", `return recent.firstCase == uint32(c.Index)`, `return true`},
	{"values of a case", "internal/features/column.go", `col.repeats >= tuning.ValuesOfCase ||`, ``},
}
