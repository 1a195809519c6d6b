// Package simd picks the instruction set for the vector kernels of editdist and
// transport, and has the one that CSV needs. Their assembly is written by the module in the folder gen.
//
// Every path gives the same results. To time a slower one, set
// GODEBUG=cpu.avx512f=off for AVX2, or GODEBUG=cpu.avx512f=off,cpu.avx2=off for
// portable Go.
package simd

//go:generate go run -C gen . transport -pkg transport -out ../../transport/kernels_amd64.s
//go:generate go run -C gen . editdist -pkg editdist -out ../../editdist/kernels_amd64.s
//go:generate go run -C gen . simd -pkg simd -out ../kernels_amd64.s

import (
	"iter"

	"golang.org/x/sys/cpu"
)

// A Path is one implementation of the kernels.
type Path int

// The paths, slowest first.
const (
	Portable Path = iota
	AVX2
	AVX512
)

func (p Path) String() string { return [...]string{"portable", "avx2", "avx512"}[p] }

var active = fastest()

func fastest() Path {
	switch x := cpu.X86; {
	case !x.HasAVX2 || !x.HasPOPCNT:
		return Portable
	case !x.HasAVX512F || !x.HasAVX512BW || !x.HasAVX512VL:
		return AVX2
	}
	return AVX512
}

// Active returns the path in use.
func Active() Path { return active }

// Each makes every path that this processor has the active one in turn. It is
// for tests, and no kernel may run outside the loop's body meanwhile.
func Each() iter.Seq[Path] {
	return func(yield func(Path) bool) {
		defer func() { active = fastest() }()
		for path := range fastest() + 1 {
			if active = path; !yield(path) {
				return
			}
		}
	}
}
