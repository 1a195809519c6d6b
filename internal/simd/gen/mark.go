package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func mark() {
	TEXT("markAVX2", NOSPLIT, "func(text string, bytes *[3]byte, marks []uint64)")
	text, left := slice("text")
	marks, _ := slice("marks")
	bytes := pointer("bytes")
	var sought [3]VecVirtual
	for i := range sought {
		sought[i] = YMM()
		VPBROADCASTB(bytes.Offset(i), sought[i])
	}
	Label("next")
	SUBQ(Imm(32), left)
	JLT(LabelRef("done"))
	part, found, bits := avx2.load(text), avx2.zeros(), GP32()
	for _, b := range sought {
		equal := YMM()
		VPCMPEQB(b, part, equal)
		VPOR(equal, found, found)
	}
	VPMOVMSKB(found, bits)
	MOVL(bits, marks)
	ADDQ(Imm(32), text.Base)
	ADDQ(Imm(4), marks.Base)
	JMP(LabelRef("next"))
	Label("done")
	leave()
}
