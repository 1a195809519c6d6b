//go:build !amd64

package simd

func markWords(text string, bytes [3]byte, marks []uint64) { markGo(text, bytes, marks) }
