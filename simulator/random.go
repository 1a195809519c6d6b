package simulator

import (
	"hash/fnv"
	"math/rand/v2"
)

// A key names a stream of random numbers. Every draw has a stream of its own,
// named by the seed, the case, the element and the visit, so that no draw
// depends on how many others came before it.
type key uint64

// golden steps along a stream, and spread from one stream to those within it.
const (
	golden = 0x9e3779b97f4a7c15
	spread = 0xd1342543de82ef95
)

func keyOf(name string) key {
	h := fnv.New64a()
	h.Write([]byte(name))
	return key(scramble(h.Sum64())) // similar names must not give neighbouring keys
}

// The streams that belong to no element of the model.
var (
	arrivalsKey  = keyOf("\x00arrivals")
	attributeKey = keyOf("\x00attribute")
	driftKey     = keyOf("\x00drift")
	noiseKey     = keyOf("\x00noise")
	placementKey = keyOf("\x00placement")
)

// with returns the key of the stream called part within k.
func (k key) with(part key) key { return key(scramble(uint64(k + (part+1)*spread))) }

// uniform returns a number in [0, 1), for a stream that needs only one.
func (k key) uniform() float64 { return float64(k>>11) / (1 << 53) }

// scramble is the output function of SplitMix64.
func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// splitMix is SplitMix64, chosen because a new stream costs one assignment.
type splitMix struct{ state uint64 }

func (s *splitMix) Uint64() uint64 {
	s.state += golden
	return scramble(s.state)
}

// dice give access to any stream, one at a time, without allocating.
type dice struct {
	source *splitMix
	rand   *rand.Rand
}

func newDice() dice {
	source := new(splitMix)
	return dice{source, rand.New(source)}
}

// stream returns the start of stream k. It is good until the next call.
func (d dice) stream(k key) *rand.Rand {
	d.source.state = uint64(k)
	return d.rand
}
