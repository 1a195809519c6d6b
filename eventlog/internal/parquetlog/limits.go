package parquetlog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// A few bytes of Parquet can claim to hold gigabytes, and the decoders allocate
// what is claimed. This file refuses such claims first.

const (
	// A file may unpack to freeBytes, or to maxRatio times its size.
	freeBytes = 128 << 20
	maxRatio  = 500
	rowCost   = 32 // bytes that a row takes in a log, apart from its text

	maxPageBytes = 128 << 20
	valueCost    = 4 // bytes that a decoded page takes for each value
)

var errBomb = fmt.Errorf("the file unpacks to more than the limit of %d times its size, or has a page over %d MB; if it is a real log, save it as CSV",
	maxRatio, maxPageBytes>>20)

func unpackLimit(size int) int { return max(freeBytes, maxRatio*size) }

// checkPages walks the page headers of every column.
func checkPages(metadata *format.FileMetaData, data []byte) error {
	budget := unpackLimit(len(data))
	for _, group := range metadata.RowGroups {
		for _, column := range group.Columns {
			from, size := column.MetaData.DataPageOffset, column.MetaData.TotalCompressedSize
			if dictionary := column.MetaData.DictionaryPageOffset; dictionary > 0 && (dictionary < from || from == 0) {
				from = dictionary
			}
			if from < 0 || size < 0 || size > int64(len(data))-from {
				return damaged(errors.New("a column lies outside the file"))
			}
			for pages := bytes.NewReader(data[from : from+size]); pages.Len() > 0; {
				cost, err := skipPage(pages)
				if err != nil {
					return damaged(err)
				}
				if budget -= cost; budget < 0 || cost > maxPageBytes {
					return errBomb
				}
			}
		}
	}
	return nil
}

// skipPage returns the memory that the next page claims.
func skipPage(pages *bytes.Reader) (cost int, err error) {
	var h format.PageHeader
	if err := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(pages)).Decode(&h); err != nil {
		return 0, err
	}
	if h.CompressedPageSize < 0 || int(h.CompressedPageSize) > pages.Len() {
		return 0, errors.New("a page lies outside its column")
	}
	_, err = pages.Seek(int64(h.CompressedPageSize), io.SeekCurrent)
	values := max(h.DataPageHeader.V.NumValues, h.DataPageHeaderV2.V.NumValues, h.DictionaryPageHeader.V.NumValues, 1)
	return max(int(h.UncompressedPageSize), valueCost*int(values)), err
}

// A boundedCodec holds a page to the size that its header gave.
type boundedCodec struct {
	compress.Codec
	decode func(page, packed []byte) ([]byte, error) // appends to page, within its capacity
}

var errPageSize = errors.New("a page is larger than its header says")

func (c boundedCodec) Decode(page, packed []byte) ([]byte, error) { return c.decode(page[:0], packed) }

func readPage(page []byte, r io.Reader) ([]byte, error) {
	unpacked := bytes.NewBuffer(page)
	n, err := unpacked.ReadFrom(io.LimitReader(r, int64(cap(page))+1))
	if n > int64(cap(page)) {
		return nil, errPageSize
	}
	return unpacked.Bytes(), err
}

var zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxWindow(maxPageBytes), zstd.WithDecodeAllCapLimit(true))
})

var boundedCodecs = []compress.Codec{
	boundedCodec{&parquet.Gzip, func(page, packed []byte) ([]byte, error) {
		r, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return nil, err
		}
		return readPage(page, r)
	}},
	boundedCodec{&parquet.Brotli, func(page, packed []byte) ([]byte, error) {
		return readPage(page, brotli.NewReader(bytes.NewReader(packed)))
	}},
	boundedCodec{&parquet.Zstd, func(page, packed []byte) ([]byte, error) {
		decoder, err := zstdDecoder()
		if err != nil {
			return nil, err
		}
		if page, err = decoder.DecodeAll(packed, page); errors.Is(err, zstd.ErrDecoderSizeExceeded) {
			return nil, errPageSize
		}
		return page, err
	}},
	boundedCodec{&parquet.Snappy, func(page, packed []byte) ([]byte, error) {
		if claimed, _ := snappy.DecodedLen(packed); claimed > cap(page) {
			return nil, errPageSize
		}
		return snappy.Decode(page[:cap(page)], packed)
	}},
}
