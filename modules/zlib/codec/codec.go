// Package codec compresses and decompresses a piece at a time, as zlib does: the caller gives input
// and room for output, and nothing blocks. It knows no JavaScript. A codec may be used on any
// goroutine, by one at a time.
package codec

import "sync"

// A Format is a kind of compressed data.
type Format uint8

// The formats. Detect, which only decompresses, takes Zlib or Gzip.
const (
	Raw Format = iota
	Zlib
	Gzip
	Detect
	Brotli
	Zstd
)

// A Flush says how much of the output must be produced now.
type Flush uint8

// The kinds of flush, from the weakest.
const (
	None Flush = iota
	// Sync produces all that the input so far stands for.
	Sync
	// Full also lets decompression start afresh from this point.
	Full
	// Abandon says that no more input will come, but that the data need not be complete.
	Abandon
	// Finish completes the data, or requires that it is complete.
	Finish
)

// Options are the settings of a codec. Each format reads those that it has.
type Options struct {
	Format Format
	// Level is as the format's own library counts it, and WindowBits the logarithm of the window's size.
	Level, WindowBits int
	HuffmanOnly       bool
	Checksum          bool
	// PledgedSize is how much input there will be, or -1.
	PledgedSize int64
	Dictionary  []byte
}

// A Codec is an encoder or a decoder.
type Codec interface {
	// Process must be called again, with the rest of the input, for as long as it fills output. Input
	// that is left after that lies past the end of the compressed data, and used is negative if some
	// that an earlier call took turns out to lie there.
	Process(input, output []byte, flush Flush) (used, written int, err error)
	// Close gives the codec's memory back to its cache.
	Close()
}

// An Error is a failure, with the code and the number that Node gives it.
type Error struct {
	Message, Code string
	Errno         int
}

func (e *Error) Error() string { return e.Message }

func dataError(message string) error { return &Error{message, "Z_DATA_ERROR", -3} }

// A Cache keeps the libraries' tables between uses, as making them costs more than a small job.
// The zero value is ready.
type Cache struct{ pools sync.Map }

type cacheKey struct {
	format            Format
	level, windowBits int
	decodes, checksum bool
}

// borrow returns a value that was given back under a key, or else a new one, and how to give it back.
func borrow[T any](c *Cache, key cacheKey, create func() T) (value T, giveBack func()) {
	found, ok := c.pools.Load(key)
	if !ok {
		found, _ = c.pools.LoadOrStore(key, new(sync.Pool))
	}
	pool := found.(*sync.Pool)
	if value, ok = pool.Get().(T); !ok {
		value = create()
	}
	return value, func() { pool.Put(value) }
}
