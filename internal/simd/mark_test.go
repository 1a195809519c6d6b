package simd

import (
	"math/rand/v2"
	"testing"
)

func TestMark(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for path := range Each() {
		for length := range 300 {
			text, marks := make([]byte, length), make([]uint64, length/64+1)
			for i := range text {
				text[i] = "\x00\x8a\xac\xff-+,\n\r"[random.IntN(9)]
			}
			Mark(string(text), [3]byte{',', '\n', '\r'}, marks)
			for i, c := range text {
				if got := marks[i/64]>>(i%64)&1 == 1; got != (c == ',' || c == '\n' || c == '\r') {
					t.Fatalf("%s: byte %d of %q is marked: %t", path, i, text, got)
				}
			}
		}
	}
}
