package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The sizes in bytes of a block of labels, and of a visit.
const (
	blockSize = 64 * 4
	visitSize = 16
)

func relax(s isa) {
	TEXT("relax"+s.name, NOSPLIT, "func(from, labels, potentials, costs *uint32, visits [][4]uint32, ring []uint64, step uint32) (nearest uint32)")
	const together = 4 // vectors
	at, end := GP64(), GP64()
	ring, blocks := slice("ring")
	IMUL3Q(U32(blockSize), blocks, end)
	from, labels, potentials := pointer("from").Idx(at, 1), pointer("labels").Idx(at, 1), pointer("potentials").Idx(at, 1)
	costs := pointer("costs")
	step := s.spread(VPBROADCASTD, Load(Param("step"), GP32()))
	minusOne, nearest := s.ones(), s.ones()

	XORQ(at, at)
	Label("next")
	var label, potential [together]VecVirtual
	for i := range together {
		label[i], potential[i] = s.load(from.Offset(i*s.bytes)), s.load(potentials.Offset(i*s.bytes))
		VPMAXUD(step, label[i], label[i])
		VPSUBD(step, label[i], label[i])
	}
	visit, left := slice("visits")
	TESTQ(left, left)
	JZ(LabelRef("lowered"))
	Label("visit")
	row, bias := GP64(), s.vector()
	MOVL(visit, row.As32())
	VPBROADCASTD(visit.Offset(4), bias)
	for i := range together {
		through := s.vector()
		VPADDD(costs.Idx(row, 4).Offset(i*s.bytes), bias, through)
		VPSUBD(potential[i], through, through)
		VPMINUD(through, label[i], label[i])
	}
	ADDQ(Imm(visitSize), visit.Base)
	DECQ(left)
	JNZ(LabelRef("visit"))
	Label("lowered")
	for i := range together {
		s.move(label[i], labels.Offset(i*s.bytes))
		VPADDD(minusOne, label[i], label[i])
	}
	VPMINUD(label[1], label[0], label[0])
	VPMINUD(label[3], label[2], label[2])
	VPMINUD(label[2], label[0], label[0])
	VPMINUD(label[0], nearest, nearest)
	ADDQ(U32(together*s.bytes), costs.Base)
	ADDQ(U32(together*s.bytes), at)
	CMPQ(at, end)
	JLT(LabelRef("next"))

	Store(s.least(nearest), Return("nearest"))
	VPBROADCASTD(nearest.AsX(), nearest)
	VPSUBD(minusOne, nearest, nearest)
	XORQ(at, at)
	Label("mark")
	for offset := 0; offset < blockSize; offset += s.bytes {
		s.markEqual(labels.Offset(offset), nearest, ring.Offset(offset/32))
	}
	ADDQ(Imm(8), ring.Base)
	ADDQ(U32(blockSize), at)
	CMPQ(at, end)
	JLT(LabelRef("mark"))
	leave()
}

// gather takes eight points at a time. It first asks for their costs, which are seldom
// in the cache. The vector instruction is no quicker, and on some processors far slower.
func gather() {
	TEXT("gatherAMD64", NOSPLIT, "func(row, costs []uint32, points []int32)")
	row, n := slice("row")
	costs, _ := slice("costs")
	points, _ := slice("points")
	TESTQ(n, n)
	JZ(LabelRef("done"))
	for _, pass := range []string{"fetch", "copy"} {
		i := GP64()
		XORQ(i, i)
		Label(pass)
		for offset := 0; offset < 32; offset += 4 {
			if pass == "fetch" && offset%16 > 0 {
				continue
			}
			point := GP64()
			MOVL(points.Idx(i, 4).Offset(offset), point.As32())
			if pass == "fetch" {
				PREFETCHT0(costs.Idx(point, 4))
				continue
			}
			MOVL(costs.Idx(point, 4), point.As32())
			MOVL(point.As32(), row.Idx(i, 4).Offset(offset))
		}
		ADDQ(Imm(8), i)
		CMPQ(i, n)
		JLT(LabelRef(pass))
	}
	Label("done")
	RET()
}

// markEqual stores a bit for each 32-bit lane, set where a and b are equal.
func (s isa) markEqual(a Mem, b VecVirtual, marks Mem) {
	if s == avx512 {
		equal := K()
		VPCMPEQD(a, b, equal)
		KMOVW(equal, marks)
		return
	}
	equal, bits := s.vector(), GP32()
	VPCMPEQD(a, b, equal)
	VMOVMSKPS(equal, bits)
	MOVB(bits.As8(), marks)
}

// least returns the least 32-bit lane of v, and leaves it in the first.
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
