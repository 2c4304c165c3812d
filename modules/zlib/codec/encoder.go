package codec

import (
	"bytes"
	"encoding/binary"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zstd"
)

const (
	maxWindowBits = 15
	zstdDictMagic = "\x37\xa4\x30\xec"
)

type compressor interface {
	io.WriteCloser
	Flush() error
}

// An Encoder compresses.
type Encoder struct {
	options  Options
	cache    *Cache
	writer   compressor // nil until there is something to do
	giveBack func()
	pending  bytes.Buffer
	sum      hash.Hash32 // for Zlib and Gzip
	size     int64
	// flushed is the last call's flush, which is not repeated unless there is input.
	flushed           Flush
	started, finished bool
}

// NewEncoder returns an encoder, which takes memory only when it is first used.
func (c *Cache) NewEncoder(options Options) *Encoder { return &Encoder{options: options, cache: c} }

// Process implements Codec.
func (e *Encoder) Process(input, output []byte, flush Flush) (used, written int, err error) {
	if !e.finished && (len(input) > 0 || flush != e.flushed || !e.started) {
		err = e.compress(input, flush)
	}
	written, _ = e.pending.Read(output)
	return len(input), written, err
}

func (e *Encoder) compress(input []byte, flush Flush) (err error) {
	e.flushed, e.size = flush, e.size+int64(len(input))
	if flush == Finish && !e.started {
		e.options.PledgedSize = e.size
	}
	if pledged := e.options.PledgedSize; e.options.Format == Zstd && pledged >= 0 && (e.size > pledged || flush == Finish && e.size < pledged) {
		return &Error{"Src size is incorrect", "ZSTD_error_srcSize_wrong", 72}
	}
	if e.writer == nil {
		if err = e.open(); err != nil {
			return err
		}
	}
	if e.sum != nil {
		e.sum.Write(input)
	}
	if _, err = e.writer.Write(input); err != nil || flush == None {
		return err
	}
	if e.finished = flush == Finish; e.finished {
		err = e.writer.Close()
		e.writeTrailer()
	} else {
		err = e.writer.Flush()
	}
	if flush == Finish || flush == Full {
		e.Close()
	}
	return err
}

// SetLevel changes how what follows is compressed. It must come straight after a flush.
func (e *Encoder) SetLevel(level int, huffmanOnly bool) {
	e.options.Level, e.options.HuffmanOnly = level, huffmanOnly
	e.Close()
}

// Close implements Codec. A deflate stream that has been flushed can go on after it, with no history.
func (e *Encoder) Close() {
	if e.giveBack != nil {
		e.giveBack()
	}
	e.writer, e.giveBack = nil, nil
}

func (e *Encoder) open() (err error) {
	o, first := &e.options, !e.started
	switch e.started = true; o.Format {
	case Brotli:
		var w *brotli.Writer
		w, e.giveBack = borrow(e.cache, cacheKey{format: Brotli, level: o.Level, windowBits: o.WindowBits}, func() *brotli.Writer {
			return brotli.NewWriterOptions(nil, brotli.WriterOptions{Quality: o.Level, LGWin: o.WindowBits})
		})
		w.Reset(&e.pending)
		e.writer = w
	case Zstd:
		return e.openZstd()
	default:
		if first {
			e.writeHeader()
		} else {
			o.Dictionary = nil
		}
		e.openDeflate()
	}
	return nil
}

func (e *Encoder) openDeflate() {
	key := cacheKey{level: e.options.Level, windowBits: e.options.WindowBits}
	if e.options.HuffmanOnly && key.level != flate.NoCompression {
		key.level = flate.HuffmanOnly
	}
	var w *flate.Writer
	w, e.giveBack = borrow(e.cache, key, func() (w *flate.Writer) {
		// Neither can fail, as the level and the window are in range.
		if key.windowBits < maxWindowBits && key.level != flate.NoCompression && key.level != flate.HuffmanOnly {
			w, _ = flate.NewWriterWindow(nil, 1<<key.windowBits)
		} else {
			w, _ = flate.NewWriter(nil, key.level)
		}
		return w
	})
	w.ResetDict(&e.pending, e.options.Dictionary)
	e.writer = w
}

func (e *Encoder) openZstd() error {
	o := e.options
	settings := []zstd.EOption{zstd.WithEncoderLevel(zstd.EncoderLevelFromZstd(o.Level)), zstd.WithEncoderCRC(o.Checksum), zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true)}
	if o.WindowBits > 0 {
		settings = append(settings, zstd.WithWindowSize(min(1<<o.WindowBits, zstd.MaxWindowSize)))
	} else if o.Level <= 3 {
		settings = append(settings, zstd.WithWindowSize(2<<20))
	}
	var w *zstd.Encoder
	var err error
	switch {
	case len(o.Dictionary) == 0:
		w, e.giveBack = borrow(e.cache, cacheKey{format: Zstd, level: o.Level, windowBits: o.WindowBits, checksum: o.Checksum}, func() *zstd.Encoder {
			w, _ := zstd.NewWriter(nil, settings...) // the settings are in range
			return w
		})
	case bytes.HasPrefix(o.Dictionary, []byte(zstdDictMagic)):
		w, err = zstd.NewWriter(nil, append(settings, zstd.WithEncoderDict(o.Dictionary))...)
	default:
		w, err = zstd.NewWriter(nil, append(settings, zstd.WithEncoderDictRaw(0, o.Dictionary))...)
	}
	if err != nil {
		return badZstdDictionary()
	}
	w.ResetContentSize(&e.pending, o.PledgedSize)
	e.writer = w
	return nil
}

func badZstdDictionary() error {
	return &Error{"Dictionary is corrupted", "ZSTD_error_dictionary_corrupted", 30}
}

func (e *Encoder) writeHeader() {
	o := &e.options
	switch fastest := o.Level == 0 || o.Level == 1 || o.HuffmanOnly; o.Format {
	case Gzip:
		const unix = 3
		header := []byte{0x1f, 0x8b, methodDeflate, 0, 0, 0, 0, 0, 0, unix}
		if o.Level == 9 {
			header[8] = 2
		} else if fastest {
			header[8] = 4
		}
		e.sum, o.Dictionary = crc32.NewIEEE(), nil
		e.pending.Write(header)
	case Zlib:
		effort := 2
		switch {
		case fastest:
			effort = 0
		case o.Level > 6:
			effort = 3
		case o.Level > 0 && o.Level < 6:
			effort = 1
		}
		header := (o.WindowBits-8)<<12 | methodDeflate<<8 | effort<<6
		if len(o.Dictionary) > 0 {
			header |= hasDictionary
		}
		e.sum = adler32.New()
		e.pending.Write(binary.BigEndian.AppendUint16(nil, uint16(header+31-header%31)))
		if len(o.Dictionary) > 0 {
			e.pending.Write(binary.BigEndian.AppendUint32(nil, adler32.Checksum(o.Dictionary)))
		}
	}
}

func (e *Encoder) writeTrailer() {
	switch e.options.Format {
	case Gzip:
		e.pending.Write(binary.LittleEndian.AppendUint64(nil, uint64(e.sum.Sum32())|uint64(e.size)<<32))
	case Zlib:
		e.pending.Write(e.sum.Sum(nil))
	}
}
