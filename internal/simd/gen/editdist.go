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

func sweep(s isa) {
	TEXT("sweep"+s.name, NOSPLIT, "func(matches [][32]uint64, text []int32, carries [][64]uint64, last *[64]uint64)")
	_, carried := slice("carries")
	TESTQ(carried, carried)
	JNZ(LabelRef("carried"))
	for _, carry := range []bool{false, true} {
		if carry {
			Label("carried")
		}
		for offset := 0; offset < wordsSize; offset += chains * s.bytes {
			s.sweepLanes(offset, carry)
		}
		leave()
	}
}

// chains is how many vectors a sweep advances together, to hide their latency.
const chains = 4

// sweepLanes runs the lanes that begin at a byte offset along the whole text.
func (s isa) sweepLanes(offset int, carry bool) {
	next, done := fmt.Sprintf("next_%d_%t", offset, carry), fmt.Sprintf("done_%d_%t", offset, carry)
	matches, _ := slice("matches")
	text, left := slice("text")
	carries, _ := slice("carries")
	ones := s.ones()
	var plus, minus [chains]VecVirtual
	for c := range chains {
		plus[c], minus[c] = s.load(ones), s.zeros()
	}
	Label(next)
	SUBQ(Imm(1), left)
	JLT(LabelRef(done))
	symbol := GP64()
	MOVLQSX(text, symbol)
	IMUL3Q(U32(wordsSize), symbol, symbol)
	for c := range chains {
		at := offset + c*s.bytes
		s.column(plus[c], minus[c], ones, matches.Idx(symbol, 1).Offset(at), carries.Offset(at), carry)
	}
	ADDQ(Imm(4), text.Base)
	ADDQ(U32(2*wordsSize), carries.Base)
	JMP(LabelRef(next))
	Label(done)
	last := pointer("last").Offset(offset)
	for c := range chains {
		s.move(plus[c], last.Offset(c*s.bytes))
		s.move(minus[c], last.Offset(c*s.bytes+wordsSize))
	}
}

// column advances one vector by one event; as across and down do.
func (s isa) column(plus, minus, ones VecVirtual, match, carries Mem, carry bool) {
	or, and := VPOR, VPAND
	if s == avx512 {
		or = func(a, b, to Op) { VPORQ(a, b, to) }
		and = func(a, b, to Op) { VPANDQ(a, b, to) }
	}
	x, same := s.vector(), s.vector()
	or(match, minus, x)
	if carry {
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
		if !carry {
			VPADDQ(row, row, row)
			continue
		}
		VPSRLQ(Imm(63), row, x)
		VPADDQ(row, row, row)
		or(carries.Offset(i*wordsSize), row, row)
		s.move(x, carries.Offset(i*wordsSize))
	}
	if !carry {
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
