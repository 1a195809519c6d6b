package eventlog

import "encoding/binary"

// Variants numbers the distinct traces in order of first appearance. It returns
// the variant of each case, and the first case of each variant.
func (l *Log) Variants() (ofCase []int32, firstCase []int) {
	return Distinct(l.Len(), l.Trace)
}

// Distinct does what [Log.Variants] does for any n sequences of codes, such as
// traces whose events carry a time bin.
func Distinct(n int, sequence func(i int) []int32) (ofItem []int32, firstItem []int) {
	ofItem = make([]int32, n)
	var seen Names
	var key []byte
	for i := range ofItem {
		key = key[:0]
		for _, code := range sequence(i) {
			key = binary.AppendUvarint(key, uint64(uint32(code)))
		}
		variant, ok := seen.Code(string(key))
		if !ok {
			variant = seen.Intern(string(key))
			firstItem = append(firstItem, i)
		}
		ofItem[i] = variant
	}
	return ofItem, firstItem
}
