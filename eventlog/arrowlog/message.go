package arrowlog

import (
	"encoding/binary"
	"io"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/driftbench/driftbench/eventlog"
)

// The members of unions and enumerations in Arrow's Message.fbs and Schema.fbs.
// A slot's number is the place of its field in the table there.
const (
	versionV5 = 4

	schemaMessage      = 1
	recordBatchMessage = 3

	intType       = 2
	floatType     = 3
	boolType      = 6
	timestampType = 10
	largeUTF8Type = 20

	doublePrecision = 2
	microseconds    = 2
)

type offset = flatbuffers.UOffsetT

func writeSchema(out io.Writer, names []string, kinds []eventlog.Kind) error {
	b := flatbuffers.NewBuilder(0)
	fields := make([]offset, len(names))
	for i := range fields {
		name, children := b.CreateString(names[i]), b.CreateVectorOfTables(nil)
		member, details := typeOf(b, kinds[i])
		b.StartObject(6) // Field
		b.PrependUOffsetTSlot(0, name, 0)
		b.PrependBoolSlot(1, true, false) // nullable
		b.PrependByteSlot(2, member, 0)
		b.PrependUOffsetTSlot(3, details, 0)
		b.PrependUOffsetTSlot(5, children, 0)
		fields[i] = b.EndObject()
	}
	list := b.CreateVectorOfTables(fields)
	b.StartObject(2) // Schema, which is little-endian by default
	b.PrependUOffsetTSlot(1, list, 0)
	return writeMessage(out, b, schemaMessage, b.EndObject(), 0)
}

func typeOf(b *flatbuffers.Builder, kind eventlog.Kind) (member byte, details offset) {
	zone := b.CreateSharedString("UTC")
	b.StartObject(2)
	switch kind {
	case eventlog.Text:
		member = largeUTF8Type
	case eventlog.Boolean:
		member = boolType
	case eventlog.Number:
		member = floatType
		b.PrependInt16Slot(0, doublePrecision, 0)
	case eventlog.Integer:
		member = intType
		b.PrependInt32Slot(0, 64, 0)
		b.PrependBoolSlot(1, true, false) // signed
	case eventlog.Date:
		member = timestampType
		b.PrependInt16Slot(0, microseconds, 0)
		b.PrependUOffsetTSlot(1, zone, 0)
	}
	return member, b.EndObject()
}

func (t *batch) write(out io.Writer) error {
	var nodes, places [][2]int
	for _, nulls := range t.nulls {
		nodes = append(nodes, [2]int{t.rows, nulls})
	}
	body := 0
	for i, buffer := range t.buffers {
		places, t.buffers[i] = append(places, [2]int{body, len(buffer)}), padded(buffer)
		body += len(t.buffers[i])
	}
	b := flatbuffers.NewBuilder(0)
	nodeList, placeList := pairs(b, nodes), pairs(b, places)
	b.StartObject(3) // RecordBatch
	b.PrependInt64Slot(0, int64(t.rows), 0)
	b.PrependUOffsetTSlot(1, nodeList, 0)
	b.PrependUOffsetTSlot(2, placeList, 0)
	err := writeMessage(out, b, recordBatchMessage, b.EndObject(), body)
	for i := 0; i < len(t.buffers) && err == nil; i++ {
		_, err = out.Write(t.buffers[i])
	}
	return err
}

// pairs builds a vector of structs that have two longs each.
func pairs(b *flatbuffers.Builder, list [][2]int) offset {
	b.StartVector(16, len(list), 8)
	for _, pair := range slices.Backward(list) {
		b.PrependInt64(int64(pair[1]))
		b.PrependInt64(int64(pair[0]))
	}
	return b.EndVector(len(list))
}

// writeMessage writes all of a message but its body.
func writeMessage(out io.Writer, b *flatbuffers.Builder, member byte, header offset, bodyBytes int) error {
	b.StartObject(4) // Message
	b.PrependInt16Slot(0, versionV5, 0)
	b.PrependByteSlot(1, member, 0)
	b.PrependUOffsetTSlot(2, header, 0)
	b.PrependInt64Slot(3, int64(bodyBytes), 0)
	b.Finish(b.EndObject())
	return writeFramed(out, padded(b.FinishedBytes()))
}

// writeFramed writes a marker, a length and the metadata. Empty metadata ends the stream.
func writeFramed(out io.Writer, metadata []byte) error {
	frame := binary.LittleEndian.AppendUint32([]byte{0xff, 0xff, 0xff, 0xff}, uint32(len(metadata)))
	_, err := out.Write(append(frame, metadata...))
	return err
}

func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&7)...) }
