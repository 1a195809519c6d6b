package simd

func markWords(text string, bytes [3]byte, marks []uint64) {
	if active == Portable {
		markGo(text, bytes, marks)
	} else {
		markAVX2(text, &bytes, marks)
	}
}

//go:noescape
func markAVX2(text string, bytes *[3]byte, marks []uint64)
