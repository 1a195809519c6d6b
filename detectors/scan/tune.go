package scan

import (
	"fmt"
	"os"
	"strconv"
)

func env(k string, d float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv(k), 64); err == nil {
		return v
	}
	return d
}

var P = struct{ minBatches, ev0, ev1, qv0, qv1, margin, growth, obar, oq, ow, qs, qm, qk, qo, qt, brief, bi, prune, always, sure, ob float64 }{
	env("minBatches", 8), env("ev0", 1.5), env("ev1", 4), env("qv0", 1), env("qv1", 3), env("margin", 2), env("growth", 1), env("obar", 0), env("oq", 400), env("ow", 400), env("qs", 2.5), env("qm", 2.5), env("qk", 0.5), env("qo", 0.3), env("qt", 0.9), env("brief", 128), env("bi", 1.2), env("prune", 0.8), env("always", 5), env("sure", 20), env("ob", 96)}

var debug = os.Getenv("SCANDEBUG") != ""

func dbg(f string, a ...any) {
	if debug {
		fmt.Printf(f+"\n", a...)
	}
}
