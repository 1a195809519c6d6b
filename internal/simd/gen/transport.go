package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func relax(s isa) {
	TEXT("relax"+s.name, NOSPLIT, "func(costs, potentials, labels *uint32, parents *int32, n int, potential uint32, from int32) (least uint32)")
	i := GP64()
	costs, potentials := pointer("costs").Idx(i, 4), pointer("potentials").Idx(i, 4)
	labels, parents := pointer("labels").Idx(i, 4), pointer("parents").Idx(i, 4)
	offset := s.spread(VPBROADCASTD, Load(Param("potential"), GP32()))
	from := s.spread(VPBROADCASTD, Load(Param("from"), GP32()))
	minusOne, nearest := s.ones(), s.ones()
	VPADDD(minusOne, offset, offset)
	s.overLanes(i, func() {
		through, label := s.load(costs), s.load(labels)
		VPSUBD(potentials, through, through)
		VPSUBD(offset, through, through)
		VPMINUD(label, through, through)
		s.move(through, labels)
		if s == avx512 {
			lowered := K()
			VPCMPD(Imm(4), label, through, lowered) // not equal
			VMOVDQU32(from, lowered, parents)
			VPMINUD(through, nearest, lowered, nearest)
		} else {
			kept := label
			VPCMPEQD(label, through, kept)
			VPOR(kept, through, through)
			VPMINUD(through, nearest, nearest)
			VPBLENDVB(kept, parents, from, kept)
			s.move(kept, parents)
		}
	})
	Store(s.least(nearest), Return("least"))
	leave()
}

func settle(s isa) {
	TEXT("settle"+s.name, NOSPLIT, "func(labels *uint32, n int, step uint32, ring *int32) (count int, nearest uint32)")
	i, count := GP64(), GP64()
	labels, ring := pointer("labels").Idx(i, 4), pointer("ring").Idx(count, 4)
	step := s.spread(VPBROADCASTD, Load(Param("step"), GP32()))
	minusOne, nearest, one := s.ones(), s.ones(), s.zeros()
	VPSUBD(minusOne, one, one)
	XORQ(count, count)
	s.overLanes(i, func() {
		label, arrived := s.load(labels), GP32()
		VPMAXUD(step, label, label)
		VPSUBD(step, label, label)
		if s == avx512 {
			mask := K()
			VPCMPEQD(one, label, mask)
			VPSUBD(one, label, mask, label)
			KMOVW(mask, arrived)
		} else {
			mask := s.vector()
			VPCMPEQD(one, label, mask)
			VPADDD(mask, label, label)
			VMOVMSKPS(mask, arrived)
		}
		s.move(label, labels)
		VPADDD(minusOne, label, label)
		VPMINUD(label, nearest, nearest)

		TESTL(arrived, arrived)
		JZ(LabelRef("listed"))
		Label("list")
		node, rest := GP32(), GP32()
		BSFL(arrived, node)
		ADDL(i.As32(), node)
		MOVL(node, ring)
		INCQ(count)
		LEAL(Mem{Base: arrived, Disp: -1}, rest)
		ANDL(rest, arrived)
		JNZ(LabelRef("list"))
		Label("listed")
	})
	Store(count, Return("count"))
	Store(s.least(nearest), Return("nearest"))
	leave()
}

// overLanes runs the body for i from 0 to the parameter n, which is positive, a
// vector of 32-bit lanes at a time.
func (s isa) overLanes(i Register, body func()) {
	n := Load(Param("n"), GP64())
	XORQ(i, i)
	Label("next")
	body()
	ADDQ(Imm(uint64(s.bytes/4)), i)
	CMPQ(i, n)
	JLT(LabelRef("next"))
}

// least returns the least 32-bit lane of v.
func (s isa) least(v VecVirtual) Register {
	half := YMM()
	if s == avx512 {
		VEXTRACTI64X4(Imm(1), v, half)
		VPMINUD(half, v.AsY(), v.AsY())
	}
	VEXTRACTI128(Imm(1), v.AsY(), half.AsX())
	VPMINUD(half.AsX(), v.AsX(), v.AsX())
	for _, order := range []uint64{0b01_00_11_10, 0b10_11_00_01} {
		VPSHUFD(Imm(order), v.AsX(), half.AsX())
		VPMINUD(half.AsX(), v.AsX(), v.AsX())
	}
	result := GP32()
	VMOVD(v.AsX(), result)
	return result
}
