package simd

// Mark sets bit i%64 of marks[i/64] wherever byte i of text is one of three.
// The marks must be clear, and have room.
func Mark(text string, bytes [3]byte, marks []uint64) {
	whole := len(text) / 64
	markWords(text[:64*whole], bytes, marks[:whole])
	for i := 64 * whole; i < len(text); i++ {
		if c := text[i]; c == bytes[0] || c == bytes[1] || c == bytes[2] {
			marks[whole] |= 1 << (i % 64)
		}
	}
}

// markGo is Mark for a text of 64 bytes to each word. It compares eight at a time.
func markGo(text string, bytes [3]byte, marks []uint64) {
	const ones, low = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	differs := func(word uint64, b byte) uint64 { // in the top bit of each byte
		word ^= ones * uint64(b)
		return word | (word&low + low)
	}
	for i := 0; i < len(text); i += 8 {
		s := text[i : i+8]
		word := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 | uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		found := ^(differs(word, bytes[0])&differs(word, bytes[1])&differs(word, bytes[2]) | low)
		marks[i/64] |= found * 0x0002040810204081 >> 56 << (i % 64)
	}
}
