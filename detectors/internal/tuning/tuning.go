// Package tuning holds every constant of the statistical core that was chosen by
// trial, each with its reason. Limits of size, and numbers that follow from theory,
// stand where they are used.
package tuning

// What is observed.
const (
	// Sample is how many cases or values stand for a whole log where its habits
	// are learnt. More would cost time, and change no decision.
	Sample = 4096
	// FewestCases is the fewest in which something must be seen to be tested, and
	// the fewest observations on either side of a change.
	FewestCases = 5
	// ValuesOfCase is how many values of one number a case may give, so that a
	// case with a long loop is no episode.
	ValuesOfCase = 4
	// RarestTrait is the least share of the cases that a dependency may speak of.
	RarestTrait = 0.02
	// RareSegment is the share below which a trait is tested on its own cases: a
	// product with it would be nearly all zeros.
	RareSegment = 0.15
	// EdgeHour is the part of an activity's usual work in an hour below which that hour
	// is observed. New hours are such, as only a part of the log has them.
	EdgeHour = 0.7
	// Tail is the share of the highest values that makes a tail.
	Tail = 0.03
)

// What is adjusted for.
const (
	// Unseen is how many observations an export may have cost a series, or else how
	// much that may add to its statistic. A few are a change where none is ever missed.
	Unseen = 2.0
	// LagMargin lengthens how long things take where that decides what an export has
	// cut, as the queues may be long just then.
	LagMargin = 1.2
	// NoteEvidence is the standard errors at which a cycle is told of, as many series are tried.
	NoteEvidence = 8.0
	// QueueMemory is the correlation of neighbouring cells that makes a delay a queue.
	// Less is left by changes that are not yet known.
	QueueMemory = 0.3
	// Congested is how much higher the mean rank of a delay must be in an episode for
	// that to be the swing of a queue, even of one that is calm elsewhere.
	Congested = 0.25
	// Swing is the fewest cases that a state must last to be more than one swing of a queue.
	Swing = 128
	// Blip is the fewest that are more than one batch, one cluster or one bad hour.
	Blip = 24
	// WeakChange is the strength below which a change must hold against every queue.
	WeakChange = 3
	// SureChange is that above which it need hold against none.
	SureChange = 10
	// QueueMargin is how much more a series must show where it has a likelier reason: a
	// queue its own rare swings, and a dependency a change in its outcome alone.
	QueueMargin = 1.6
	// SpellDays is the longest burst, backlog or holiday: a working week and its weekend.
	SpellDays = 7
	// SpellShare is the most of a short log that one may take, lest all its changes do.
	SpellShare = 0.125
	// AbsenceMargin multiplies the longest absence that is common, as some of them
	// now and then run together.
	AbsenceMargin = 3
)

// What counts as a change.
const (
	// Cells is about how many a series is fitted in, and a quarter as many are
	// screened. Finer ones would find only episodes that are too short to test.
	Cells = 1024
	// Blur is the part of a change's statistic that those coarser cells keep.
	Blur = 0.75
	// PriorNoise is how many observations the noise of a whole series counts for
	// in that of a part, which few values would understate.
	PriorNoise = 16
	// DependenceEvidence is the standard errors at which dependence is believed: that
	// of a series on its past, on a queue or on the calendar. A false one only costs power.
	DependenceEvidence = 2.5
	// QueueEvidence is the same where dependence is expected.
	QueueEvidence = 1.0
	// Neighbours is how many values of a number are taken for one where its variance is
	// estimated, as a slight and slow dependence cannot be told from none.
	Neighbours = 8
	// FewestBatches is the fewest from which a variance is taken.
	FewestBatches = 8
	// Wandering is the inflation of the variance past which a series follows a
	// change more than it marks it.
	Wandering = 3
	// SecondLook is the part of the false-alarm level at which the direction of a known
	// change is searched for more.
	SecondLook = 0.05
	// Parameter is the gain that one more must bring: a ramp over a step, or two steps
	// over a ramp. Chance brings that in about one fit of a hundred.
	Parameter = 6.5
	// SamePlace is the loss of fit within which a change may be moved to where another
	// series has it.
	SamePlace = 14
)

// What is told.
const (
	// RunOfChanges is how many times as long as their gap the calm around two changes
	// in staff must be for them to be one.
	RunOfChanges = 6
	// LesserCause is the strength below which a further cause is left out.
	LesserCause = 0.55
)

// What a live process is watched with.
const (
	// Lesson is how many of the first cases the families learn from. More would
	// leave the features that need it untested for longer.
	Lesson = 128
	// Suspect is the log likelihood ratio at which a series is tested. It is about
	// half of any threshold, and chance reaches it once in thousands of observations.
	Suspect = 10.0
	// FewestBefore is the fewest observations that later ones are compared with.
	FewestBefore = 16
	// Lasting is the fewest cases that a spell, a cluster or the swing of a queue must outlast.
	Lasting = 100
	// Blatant is the strength at which a change need not outlast a weekend or the swing
	// of a queue. Hardly one of those reaches it, and a change does in twice the time.
	Blatant = 2.0
	// LeaveDays is the longest leave that is expected before any has been seen.
	LeaveDays = 22
)
