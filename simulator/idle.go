package simulator

import "math/bits"

// idle returns how many of the crew are on duty and not busy.
func (c *crew) idle() (idle int) {
	if c.count == len(c.pool.resources) {
		return c.count - c.pool.working
	}
	for word := range c.onDuty {
		idle += bits.OnesCount64(c.idleIn(word))
	}
	return idle
}

// pickIdle returns the number in its pool of a random idle resource, given a
// random n below c.idle. In a large crew, guessing is quicker than counting.
func (c *crew) pickIdle(n int, k key) int {
	for guess := range words(c.Size) - 1 {
		if i := c.first() + int(k.with(key(guess)).uniform()*float64(c.Size)); c.onDuty.has(i) && !c.pool.busy.has(i) {
			return i
		}
	}
	return c.nthIdle(n)
}

// idleIn returns the crew's idle resources among the 64 of one word.
func (c *crew) idleIn(word int) uint64 { return c.onDuty[word] &^ c.pool.busy[word] }

func (c *crew) nthIdle(n int) int {
	for word := 0; ; word++ {
		idle := c.idleIn(word)
		if count := bits.OnesCount64(idle); n >= count {
			n -= count
			continue
		}
		position := 0
		for ; n >= bits.OnesCount8(uint8(idle)); idle, position = idle>>8, position+8 {
			n -= bits.OnesCount8(uint8(idle))
		}
		return word*64 + position + int(nthBit[uint8(idle)][n])
	}
}

// nthBit holds the position of each set bit of each byte.
var nthBit = func() (table [256][8]uint8) {
	for b := range table {
		for n, rest := 0, uint8(b); rest != 0; n, rest = n+1, rest&(rest-1) {
			table[b][n] = uint8(bits.TrailingZeros8(rest))
		}
	}
	return table
}()
