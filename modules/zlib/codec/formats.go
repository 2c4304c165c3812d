package codec

// This file reads each format, and gives its faults the names that its own library does.

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/adler32"
	"hash/crc32"
	"io"
	"reflect"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zstd"
)

const (
	methodDeflate = 8
	hasDictionary = 0x20 // in the header of Zlib
	gzipMagic     = "\x1f\x8b"
)

// The flags in the header of Gzip.
const (
	gzipHeaderSum = 2 << iota
	gzipExtra
	gzipName
	gzipComment
	gzipReserved = 0xe0
)

func (d *decoding) decode() error {
	switch d.options.Format {
	case Raw:
		return d.inflate(d.options.Dictionary)
	case Brotli:
		return d.decodeBrotli()
	case Zstd:
		return d.decodeZstd()
	}
	if start, _ := d.source.Peek(2); d.options.Format == Zlib || d.options.Format == Detect && string(start) != gzipMagic {
		return d.decodeZlib()
	}
	// Members follow one another, up to the end or to the zeros that pad a tape.
	for {
		if err := d.decodeGzip(); err != nil {
			return err
		}
		if next, err := d.source.Peek(1); err != nil || next[0] == 0 {
			return nil
		}
	}
}

func (d *decoding) take(count int) ([]byte, error) {
	data := make([]byte, count)
	_, err := io.ReadFull(d.source, data)
	return data, err
}

func (d *decoding) inflate(dictionary []byte) error {
	reader, giveBack := borrow(d.cache, cacheKey{decodes: true}, func() io.ReadCloser { return flate.NewReader(d.source) })
	defer giveBack()
	_ = reader.(flate.Resetter).Reset(d.source, dictionary) // it cannot fail
	// Reset forgets this option, which gives out each block as soon as it is whole. Its argument's type is not exported.
	reflect.ValueOf(flate.WithPartialBlock()).Call([]reflect.Value{reflect.ValueOf(reader)})
	_, err := io.Copy(d, reader)
	if _, corrupt := errors.AsType[flate.CorruptInputError](err); corrupt {
		return dataError("invalid block type, code or distance")
	}
	return err
}

func (d *decoding) decodeZlib() error {
	header, err := d.take(2)
	switch {
	case err != nil:
		return err
	case binary.BigEndian.Uint16(header)%31 != 0:
		return dataError("incorrect header check")
	case header[0]&0xf != methodDeflate:
		return dataError("unknown compression method")
	case int(header[0]>>4)+8 > cmp.Or(d.options.WindowBits, maxWindowBits):
		return dataError("invalid window size")
	}
	var dictionary []byte
	if header[1]&hasDictionary != 0 {
		wanted, err := d.take(4)
		if dictionary = d.options.Dictionary; err != nil {
			return err
		} else if len(dictionary) == 0 {
			return &Error{"Missing dictionary", "Z_NEED_DICT", 2}
		} else if binary.BigEndian.Uint32(wanted) != adler32.Checksum(dictionary) {
			return &Error{"Bad dictionary", "Z_NEED_DICT", 2}
		}
	}
	d.sum = adler32.New()
	if err := d.inflate(dictionary); err != nil {
		return err
	}
	return d.expect(d.sum.Sum(nil), "incorrect data check")
}

func (d *decoding) expect(wanted []byte, complaint string) error {
	got, err := d.take(len(wanted))
	if err == nil && !bytes.Equal(got, wanted) {
		return dataError(complaint)
	}
	return err
}

func (d *decoding) decodeGzip() error {
	if err := d.skipGzipHeader(); err != nil {
		return err
	}
	d.sum, d.size = crc32.NewIEEE(), 0
	if err := d.inflate(nil); err != nil {
		return err
	}
	if err := d.expect(binary.LittleEndian.AppendUint32(nil, d.sum.Sum32()), "incorrect data check"); err != nil {
		return err
	}
	return d.expect(binary.LittleEndian.AppendUint32(nil, d.size), "incorrect length check")
}

func (d *decoding) skipGzipHeader() (err error) {
	if err = d.expect([]byte(gzipMagic), "incorrect header check"); err != nil {
		return err
	}
	sum := crc32.ChecksumIEEE([]byte(gzipMagic))
	take := func(count int) (data []byte) { // zeros, once there is an error
		if data = make([]byte, count); err == nil {
			data, err = d.take(count)
		}
		sum = crc32.Update(sum, crc32.IEEETable, data)
		return data
	}
	start := take(2)
	flags := start[1]
	if err == nil && start[0] != methodDeflate {
		return dataError("unknown compression method")
	} else if flags&gzipReserved != 0 {
		return dataError("unknown header flags set")
	}
	if take(6); flags&gzipExtra != 0 {
		take(int(binary.LittleEndian.Uint16(take(2))))
	}
	for _, text := range [...]byte{gzipName, gzipComment} {
		for more := flags&text != 0; more; {
			more = take(1)[0] != 0
		}
	}
	if err == nil && flags&gzipHeaderSum != 0 {
		return d.expect(binary.LittleEndian.AppendUint16(nil, uint16(sum)), "header crc mismatch")
	}
	return err
}

// BrotliError is a fault in Brotli data. Its value is the format's own number for the fault.
type BrotliError int

func (BrotliError) Error() string { return "Decompression failed" }

// decodeBrotli uses reflection for two things that the library does not export: the number of an
// error, and how much input it has left unread.
func (d *decoding) decodeBrotli() error {
	large := d.options.WindowBits > 0
	reader, giveBack := borrow(d.cache, cacheKey{format: Brotli, decodes: true, windowBits: d.options.WindowBits}, func() *brotli.Reader {
		return brotli.NewReaderOptions(nil, brotli.ReaderOptions{LargeWindow: large})
	})
	_ = reader.Reset(d.source) // it cannot fail
	_, err := io.Copy(d, reader)
	switch {
	case err == nil:
		giveBack()
	case err.Error() == "brotli: excessive input":
		d.excess = reflect.ValueOf(reader).Elem().FieldByName("in").Len()
		return nil
	case reflect.ValueOf(err).CanInt():
		return BrotliError(reflect.ValueOf(err).Int())
	}
	return err
}

func (d *decoding) decodeZstd() (err error) {
	const defaultWindowBits = 27
	dictionary := d.options.Dictionary
	settings := []zstd.DOption{zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(1 << cmp.Or(d.options.WindowBits, defaultWindowBits))}
	var reader *zstd.Decoder
	switch {
	case len(dictionary) == 0:
		var giveBack func()
		reader, giveBack = borrow(d.cache, cacheKey{format: Zstd, decodes: true, windowBits: d.options.WindowBits}, func() *zstd.Decoder {
			reader, _ := zstd.NewReader(nil, settings...) // the settings are in range
			return reader
		})
		defer giveBack()
	case bytes.HasPrefix(dictionary, []byte(zstdDictMagic)):
		reader, err = zstd.NewReader(nil, append(settings, zstd.WithDecoderDicts(dictionary))...)
	default:
		reader, err = zstd.NewReader(nil, append(settings, zstd.WithDecoderDictRaw(0, dictionary))...)
	}
	if err != nil {
		return badZstdDictionary()
	}
	if _, err = d.source.Peek(1); err == nil {
		err = reader.Reset(d.source)
	}
	var written int64
	if err == nil {
		written, err = reader.WriteTo(d)
	}
	switch is := func(target error) bool { return errors.Is(err, target) }; {
	case err == nil || is(io.EOF) || is(io.ErrUnexpectedEOF) || is(errStopped):
		return err
	case is(zstd.ErrMagicMismatch) && written > 0:
		d.excess = len(zstdDictMagic) // of what would have been the next frame
		return nil
	case is(zstd.ErrMagicMismatch):
		return &Error{"Unknown frame descriptor", "ZSTD_error_prefix_unknown", 10}
	case is(zstd.ErrWindowSizeExceeded) || is(zstd.ErrDecoderSizeExceeded):
		return &Error{"Frame requires too much memory for decoding", "ZSTD_error_frameParameter_windowTooLarge", 16}
	case is(zstd.ErrCRCMismatch):
		return &Error{"Restored data doesn't match checksum", "ZSTD_error_checksum_wrong", 22}
	case is(zstd.ErrUnknownDictionary):
		return &Error{"Dictionary mismatch", "ZSTD_error_dictionary_wrong", 32}
	}
	return &Error{"Data corruption detected", "ZSTD_error_corruption_detected", 20}
}
