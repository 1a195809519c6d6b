package scoring

// A Difference compares two entries on the logs that both were scored on.
type Difference struct {
	A, B *Entry
	Logs int
	// F1 is A's pooled F1 minus B's. Its interval resamples the same logs for
	// both, and makes no allowance for the number of pairs.
	F1 Estimate
	// Wins and Losses count the logs where A's F1 is above and below B's. On a
	// drift-free log, silence wins over an alarm.
	Wins, Losses int
	// DelayA and DelayB are over the same changes: those that both found, each
	// with an alarm. Pooled delays are not, and favour whoever finds only easy ones.
	DelayA, DelayB Mean
}

// Differences compares each entry with each one below it. It leaves out pairs
// that share no log.
func (r Ranking) Differences() []Difference {
	// Most pairs share all their logs, so an entry's resamples are made once.
	whole := map[*Entry][]float64{}
	resample := func(e *Entry, logs []Score) []float64 {
		if len(logs) < len(e.Jobs) {
			return bootstrapF1(logs)
		}
		if whole[e] == nil {
			whole[e] = bootstrapF1(logs)
		}
		return whole[e]
	}
	var differences []Difference
	for i, a := range r {
		for _, b := range r[i+1:] {
			if logs := sharedLogs(a, b); len(logs[0]) > 0 {
				d := difference(logs[0], logs[1], resample(a, logs[0]), resample(b, logs[1]))
				d.A, d.B = a, b
				differences = append(differences, d)
			}
		}
	}
	return differences
}

func bootstrapF1(logs []Score) []float64 {
	terms := make([]Mean, len(logs))
	for i, score := range logs {
		terms[i] = F1.terms(score.Tally)
	}
	return bootstrap(terms)
}

func difference(a, b []Score, resampledA, resampledB []float64) Difference {
	d := Difference{Logs: len(a)}
	var totalA, totalB Tally
	for i := range a {
		totalA.Add(a[i].Tally)
		totalB.Add(b[i].Tally)
		d.addDelays(a[i].Changes, b[i].Changes)
		if x, y := a[i].Merit(), b[i].Merit(); x > y {
			d.Wins++
		} else if x < y {
			d.Losses++
		}
	}
	gaps := make([]float64, resamples)
	for i := range gaps {
		gaps[i] = resampledA[i] - resampledB[i]
	}
	d.F1 = percentiles(totalA.F1()-totalB.F1(), gaps, d.Logs)
	return d
}

// addDelays takes the two entries' tallies of each change of one log.
func (d *Difference) addDelays(a, b []Tally) {
	for i := range min(len(a), len(b)) {
		if a[i].Delay.N > 0 && b[i].Delay.N > 0 {
			d.DelayA.add(a[i].Delay)
			d.DelayB.add(b[i].Delay)
		}
	}
}

// Merit grades a result from 0 to 1 whatever the log: by F1 if it has changes,
// and otherwise by silence.
func (t Tally) Merit() Figure {
	if t.TP+t.FN > 0 {
		return t.F1()
	}
	return 1 - t.FalseAlarms.Value()
}
