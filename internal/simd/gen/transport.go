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
	list := s.lister(i, count, ring)
	s.overLanes(i, func() {
		label := s.load(labels)
		VPMAXUD(step, label, label)
		VPSUBD(step, label, label)
		var arrived Register
		if s == avx512 {
			arrived = K()
			VPCMPEQD(one, label, arrived)
			VPSUBD(one, label, arrived, label)
		} else {
			arrived = s.vector()
			VPCMPEQD(one, label, arrived)
			VPADDD(arrived, label, label)
		}
		s.move(label, labels)
		VPADDD(minusOne, label, label)
		VPMINUD(label, nearest, nearest)
		list(arrived)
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

// lister returns what appends, in each turn of a loop over i, the indices of a
// mask's lanes to the ring.
func (s isa) lister(i, count GPVirtual, ring Mem) func(mask Register) {
	if s == avx2 {
		return func(mask Register) {
			bits, node, rest := GP32(), GP32(), GP32()
			VMOVMSKPS(mask, bits)
			TESTL(bits, bits)
			JZ(LabelRef("listed"))
			Label("list")
			BSFL(bits, node)
			ADDL(i.As32(), node)
			MOVL(node, ring)
			INCQ(count)
			LEAL(Mem{Base: bits, Disp: -1}, rest)
			ANDL(rest, bits)
			JNZ(LabelRef("list"))
			Label("listed")
		}
	}
	counting := GLOBL("counting", RODATA|NOPTR)
	for lane := range 17 {
		DATA(4*lane, U32(lane))
	}
	indices, sixteen := s.load(counting), s.vector()
	VPBROADCASTD(counting.Offset(4*16), sixteen)
	return func(mask Register) {
		packed, bits := s.vector(), GP64()
		VPCOMPRESSD_Z(indices, mask, packed)
		s.move(packed, ring)
		KMOVW(mask, bits.As32())
		POPCNTL(bits.As32(), bits.As32())
		ADDQ(bits, count)
		VPADDD(sixteen, indices, indices)
	}
}
