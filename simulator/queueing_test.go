package simulator_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/simulator"
)

// A theorem gives the means of some measures, in minutes, for a model in which a
// case arrives every ten.
type theorem struct {
	name, paths, parameters string
	claims                  []claim
}

type claim struct {
	what string
	measure
	want float64
}

func minutesWaited(activity string, power float64) measure {
	waited := waiting(activity)
	return func(l *eventlog.Log, c int) float64 { return math.Pow(waited(l, c)/60, power) }
}

// disciplineTheorems are for M/M/c at a load of 0.7. The order leaves the mean
// wait as it is, and multiplies its second moment by 1/(1-ρ) if it is last-in,
// and by 1/(1-ρ/2) if it is random.
func disciplineTheorems() (all []theorem) {
	const load = 0.7
	for _, servers := range []int{1, 3} {
		chance, rate := erlangC(servers, load*float64(servers)), (1-load)/7
		for order, factor := range map[string]float64{"first-in": 1, "last-in": 1 / (1 - load), "random": 1 / (1 - load/2)} {
			all = append(all, theorem{
				fmt.Sprintf("M/M/%d %s", servers, order), "start A B end",
				fmt.Sprintf("{pools: {clerk: {size: %d, queue: %s}}, who: {B: clerk}, durations: {B: exponential(%dm)}}", servers, order, 7*servers),
				[]claim{{"the wait", minutesWaited("B", 1), chance / rate}, {"its square", minutesWaited("B", 2), factor * 2 * chance / rate / rate}},
			})
		}
	}
	return all
}

// cobham is the mean wait of a class, given the mean time until a server is free
// and the loads of the higher classes without and with it.
func cobham(residual, above, with float64) float64 { return residual / (1 - above) / (1 - with) }

func priorityTheorems() []theorem {
	residual := erlangC(3, 2.1) * 7
	const mixedResidual = 0.05*4*4/2 + 0.05*2*10*10/2
	return []theorem{{
		"M/M/3 by condition, over two pools", "start A xor1 X xor2 B end; xor1 Y xor2; xor1 Z xor2",
		`{pools: {a: 1, b: 2}, who: {B: [a, b]}, durations: {B: exponential(21m)}, branches: {xor1: {X: 0.2, Y: 0.3}},
		  priorities: {B: [{when: done("X"), then: 5}, {when: done("Z"), then: -1}]}}`,
		[]claim{
			{"the high wait", given(has("X"), minutesWaited("B", 1)), cobham(residual, 0, 0.14)},
			{"the middle wait", given(has("Y"), minutesWaited("B", 1)), cobham(residual, 0.14, 0.35)},
			{"the low wait", given(has("Z"), minutesWaited("B", 1)), cobham(residual, 0.35, 0.7)},
		},
	}, {
		"M/G/1 by activity", "start A xor1 B end; xor1 C end",
		"{pools: {clerk: 1}, who: {B: clerk, C: clerk}, durations: {B: 4m, C: exponential(10m)}, priorities: {B: 1}}",
		[]claim{{"the high wait", minutesWaited("B", 1), cobham(mixedResidual, 0, 0.2)}, {"the low wait", minutesWaited("C", 1), cobham(mixedResidual, 0.2, 0.7)}},
	}}
}

func batchTheorems() []theorem {
	batched := func(name, parameters string, wait, work float64) theorem {
		return theorem{name, "start A B end", parameters, []claim{
			{"the wait", minutesWaited("B", 1), wait},
			{"the service", func(l *eventlog.Log, c int) float64 { return service("B")(l, c) / 60 }, work},
		}}
	}
	// Batches of four reach one server as in E4/M/1, whose root is a fixed point.
	root := 0.0
	for range 1000 {
		root = math.Pow(0.1/(0.1+(1-root)/25), 4)
	}
	// With a longest wait, a batch has j items for as long as it takes the next to
	// come, if it does in time: 10 minutes times the chance of that, on average.
	waited, size := 0.0, 1.0
	for j := 1.0; j < 4; j++ {
		grows := distuv.Poisson{Lambda: 2.5}.Survival(j - 1)
		waited, size = waited+j*10*grows, size+grows
	}
	const singly = "durations: {B: exponential(2m)}, "
	return []theorem{
		batched("size", "{"+singly+"batches: {B: 5}}", 20, 2),
		batched("a share by size", "{"+singly+"batches: {B: {size: 5, share: 25%}}}", 0.25*80, 2),
		batched("every", "{"+singly+"batches: {B: {every: 1h, speed: 2}}}", 30, 1),
		batched("at", "{"+singly+"batches: {B: {at: 'Mon-Sun 6:00, 12:00'}}}", (6*3+18*9)*60/24, 2),
		batched("wait", "{"+singly+"batches: {B: {wait: 30m}}}", (30+3*15)/4.0, 2),
		batched("size and wait", "{"+singly+"batches: {B: {size: 4, wait: 25m}}}", waited/size, 2),
		batched("sequential", "{"+singly+"batches: {B: {size: 5, sequential: true}}}", 20+2*2, 2),
		batched("E4/M/1", "{pools: {clerk: 1}, who: {B: clerk}, durations: {B: exponential(25m)}, batches: {B: 4}}", 15+25*root/(1-root), 25),
	}
}

func TestQueuesAgreeWithTheory(t *testing.T) { checkTheorems(t, 16, 5000) }

func TestQueuesAgreeWithTheoryClosely(t *testing.T) {
	testenv.Long(t)
	checkTheorems(t, 30, 100_000)
}

func checkTheorems(t *testing.T, runs, cases int) {
	for _, th := range append(append(disciplineTheorems(), priorityTheorems()...), batchTheorems()...) {
		s := &simulator.Scenario{Cases: cases, WarmUp: 300, Model: sketch(t, th.paths, th.parameters)}
		means := make([][]float64, len(th.claims))
		for seed := range uint64(runs) {
			l := run(t, s, simulator.Options{Seed: seed}).Log
			for i, c := range th.claims {
				means[i] = append(means[i], c.mean(l, 0, cases))
			}
		}
		for i, c := range th.claims {
			mean, sd := stat.MeanStdDev(means[i], nil)
			t.Logf("%s: %s is %.4g ± %.2g, and in theory %.4g", th.name, c.what, mean, stat.StdErr(sd, float64(runs)), c.want)
			near(t, th.name+": "+c.what, mean, c.want, 4*stat.StdErr(sd, float64(runs)))
		}
	}
}
