// Command gen writes the assembly of one package's vector kernels. It is a
// module of its own so that driftbench does not depend on avo. Run it with
//
//	go generate ./internal/simd
//
// Each kernel's contract stands at its portable twin.
package main

import (
	"os"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func main() {
	write := map[string]func(){
		"transport": func() { forBoth(relax); gather() },
		"editdist":  func() { forBoth(sweepShort); forBoth(sweep); forBoth(extend) },
		"simd":      mark,
	}[os.Args[1]]
	os.Args = append(os.Args[:1], os.Args[2:]...) // the rest are avo's flags
	write()
	Generate()
}

func forBoth(kernel func(isa)) {
	kernel(avx512)
	kernel(avx2)
}

// An isa is an instruction set. Its methods emit what the two spell differently.
type isa struct {
	name  string
	bytes int // in a vector
}

var (
	avx512 = isa{"AVX512", 64}
	avx2   = isa{"AVX2", 32}
)

func (s isa) vector() VecVirtual {
	if s == avx512 {
		return ZMM()
	}
	return YMM()
}

func (s isa) move(from, to Op) {
	if s == avx512 {
		VMOVDQU64(from, to)
	} else {
		VMOVDQU(from, to)
	}
}

func (s isa) load(from Op) VecVirtual {
	v := s.vector()
	s.move(from, v)
	return v
}

func (s isa) zeros() VecVirtual {
	v := s.vector()
	if s == avx512 {
		VPXORQ(v, v, v)
	} else {
		VPXOR(v, v, v)
	}
	return v
}

func (s isa) ones() VecVirtual {
	v := s.zeros()
	if s == avx512 {
		VPTERNLOGQ(Imm(0xff), v, v, v)
	} else {
		VPCMPEQD(v, v, v)
	}
	return v
}

// spread fills a vector from a register with one of the VPBROADCAST instructions.
func (s isa) spread(broadcast func(...Op), value Register) VecVirtual {
	v := s.vector()
	VMOVD(value, v.AsX())
	broadcast(v.AsX(), v)
	return v
}

func pointer(name string) Mem { return Mem{Base: Load(Param(name), GP64())} }

func slice(name string) (base Mem, length Register) {
	return Mem{Base: Load(Param(name).Base(), GP64())}, Load(Param(name).Len(), GP64())
}

func leave() {
	VZEROUPPER()
	RET()
}
