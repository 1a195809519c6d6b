package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The sizes in bytes of editdist's types.
const (
	wordsSize  = 32 * 8
	shortsSize = 32 * 2
)

func sweepShort(s isa) {
	const chains = 4 // vectors that advance together, to hide their latency
	TEXT("sweepShort"+s.name, NOSPLIT, "func(matches [][32]uint64, text []int32, last *[64]uint64)")
	matches, _ := slice("matches")
	last, ones := pointer("last"), s.ones()
	for offset := 0; offset < wordsSize; offset += chains * s.bytes {
		var d [chains]deltas
		for c := range d {
			d[c] = deltas{s.load(ones), s.zeros()}
		}
		alongText(offset, func(symbol Register) {
			for c := range d {
				s.advance(d[c], ones, matches.Idx(symbol, 1).Offset(offset+c*s.bytes), nil)
			}
		})
		for c := range d {
			s.store(d[c], last.Offset(offset+c*s.bytes))
		}
	}
	leave()
}

func sweep(s isa) {
	chains := map[isa]int{avx512: 4, avx2: 2}[s] // in each half; as many as the registers hold
	TEXT("sweep"+s.name, NOSPLIT, "func(upper, lower [][32]uint64, text []int32, carries [][64]uint64, column *[128]uint64)")
	upper, _ := slice("upper")
	lower, _ := slice("lower")
	column, ones := pointer("column"), s.ones()
	for offset := 0; offset < wordsSize; offset += chains * s.bytes {
		carries, _ := slice("carries")
		place := func(i int) Mem { return column.Offset(offset + i%chains*s.bytes + i/chains*2*wordsSize) }
		d := make([]deltas, 2*chains)
		for i := range d {
			d[i] = deltas{s.load(place(i)), s.load(place(i).Offset(wordsSize))}
		}
		alongText(offset, func(symbol Register) {
			// The halves take turns, so that the lower one's carries are stored well before it needs them.
			for i := range d {
				at := offset + i%chains*s.bytes
				carry := carries.Offset(at)
				s.advance(d[i], ones, [...]Mem{upper, lower}[i/chains].Idx(symbol, 1).Offset(at), &carry)
			}
			ADDQ(U32(2*wordsSize), carries.Base)
		})
		for i := range d {
			s.store(d[i], place(i))
		}
	}
	leave()
}

// alongText runs a step for each symbol of the text, which it gives as an offset among the matches.
func alongText(id int, step func(symbol Register)) {
	next, done := fmt.Sprint("next_", id), fmt.Sprint("done_", id)
	text, left := slice("text")
	Label(next)
	SUBQ(Imm(1), left)
	JLT(LabelRef(done))
	symbol := GP64()
	MOVLQSX(text, symbol)
	IMUL3Q(U32(wordsSize), symbol, symbol)
	step(symbol)
	ADDQ(Imm(4), text.Base)
	JMP(LabelRef(next))
	Label(done)
}

type deltas struct{ plus, minus VecVirtual }

func (s isa) store(d deltas, to Mem) {
	s.move(d.plus, to)
	s.move(d.minus, to.Offset(wordsSize))
}

// advance moves one vector on by one event, as across and down do. It may have carries.
func (s isa) advance(d deltas, ones VecVirtual, match Mem, carries *Mem) {
	or, and := VPOR, VPAND
	if s == avx512 {
		or = func(a, b, to Op) { VPORQ(a, b, to) }
		and = func(a, b, to Op) { VPANDQ(a, b, to) }
	}
	plus, minus, x, same := d.plus, d.minus, s.vector(), s.vector()
	switch {
	case carries == nil:
		or(match, minus, x)
	case s == avx512:
		s.move(match, x)
		VPTERNLOGQ(Imm(0xfe), carries.Offset(wordsSize), minus, x) // any of the three
	default:
		or(match, minus, x)
		or(carries.Offset(wordsSize), x, x)
	}
	and(x, plus, same)
	VPADDQ(plus, same, same)
	if s == avx512 {
		VPTERNLOGQ(Imm(0xbe), x, plus, same) // (same ^ plus) | x
	} else {
		VPXOR(plus, same, same)
		VPOR(x, same, same)
	}
	// orNor sets v to v | ^(same | other).
	orNor := func(v, other VecVirtual) {
		if s == avx512 {
			VPTERNLOGQ(Imm(0xf1), other, same, v)
			return
		}
		VPOR(same, other, x)
		VPXOR(ones, x, x)
		VPOR(x, v, v)
	}
	rowPlus, rowMinus := minus, plus // each takes the place of the last use of its register
	orNor(rowPlus, plus)
	and(same, plus, rowMinus)
	for i, row := range []VecVirtual{rowPlus, rowMinus} {
		if carries == nil {
			VPADDQ(row, row, row)
			continue
		}
		VPSRLQ(Imm(63), row, x)
		VPADDQ(row, row, row)
		or(carries.Offset(i*wordsSize), row, row)
		s.move(x, carries.Offset(i*wordsSize))
	}
	if carries == nil {
		VPSUBQ(ones, rowPlus, rowPlus)
	}
	orNor(rowMinus, rowPlus)
	and(same, rowPlus, minus)
}

// pass is how many events one call of extend takes.
const pass = 2

func extend(s isa) {
	TEXT("extend"+s.name, NOSPLIT, fmt.Sprintf("func(rows [][96]uint16, events *[%d]uint16, rename uint16)", 2*pass))
	events := pointer("events")
	rename := s.spread(VPBROADCASTW, Load(Param("rename"), GP32()))
	var activity, worth, diagonal, best [pass]VecVirtual
	for e := range pass {
		activity[e], worth[e] = s.vector(), s.vector()
		VPBROADCASTW(events.Offset(4*e), activity[e])
		VPBROADCASTW(events.Offset(4*e+2), worth[e])
	}
	for offset := 0; offset < shortsSize; offset += s.bytes {
		row, left := slice("rows")
		for e := range pass {
			diagonal[e], best[e] = s.zeros(), s.zeros()
		}
		next := fmt.Sprint("next_", offset)
		Label(next)
		activities, worths := s.load(row.Offset(offset)), s.load(row.Offset(offset+shortsSize))
		saved := s.load(row.Offset(offset + 2*shortsSize))
		for e := range pass {
			saving := s.vector()
			VPMINUW(worths, worth[e], saving)
			s.chargeUnequal(activities, activity[e], rename, saving)
			VPADDW(diagonal[e], saving, saving)
			s.move(saved, diagonal[e])
			VPMAXUW(saved, saving, saving)
			VPMAXUW(saving, best[e], best[e])
			saved = best[e]
		}
		s.move(saved, row.Offset(offset+2*shortsSize))
		ADDQ(U32(3*shortsSize), row.Base)
		DECQ(left)
		JNZ(LabelRef(next))
	}
	leave()
}

// chargeUnequal takes the price off the saving, down to 0, where a and b differ.
func (s isa) chargeUnequal(a, b, price, saving VecVirtual) {
	if s == avx512 {
		differ := K()
		VPCMPW(Imm(4), a, b, differ) // not equal
		VPSUBUSW(price, saving, differ, saving)
		return
	}
	charge := s.vector()
	VPCMPEQW(a, b, charge)
	VPANDN(price, charge, charge)
	VPSUBUSW(charge, saving, saving)
}
