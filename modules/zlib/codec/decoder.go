package codec

// The libraries' decoders pull their input from a reader. Each runs in a coroutine here, which
// pauses whenever it has no input left or no room for its output.

import (
	"bufio"
	"errors"
	"hash"
	"io"
	"iter"
	"runtime"
)

// A Decoder decompresses.
type Decoder struct {
	*decoding
	resume func() (struct{}, bool)
	stop   func()
}

// decoding is all that the coroutine refers to, so that a Decoder which is dropped can be collected.
type decoding struct {
	options Options
	cache   *Cache
	pause   func(struct{}) bool
	source  *bufio.Reader

	input, output []byte
	// last says that no input will follow.
	last bool
	// excess is how much input a library has taken from past the end of the data.
	excess int
	sum    hash.Hash32
	size   uint32
	ended  bool
	err    error
}

var errStopped = errors.New("the decoder was closed")

// NewDecoder returns a decoder, which takes memory only when it is first used.
func (c *Cache) NewDecoder(options Options) *Decoder {
	return &Decoder{decoding: &decoding{options: options, cache: c}}
}

// Process implements Codec.
func (d *Decoder) Process(input, output []byte, flush Flush) (used, written int, err error) {
	d.input, d.output, d.last, d.excess = input, output, flush >= Abandon, 0
	if d.resume == nil && !d.ended {
		d.resume, d.stop = iter.Pull(d.decoding.run)
		runtime.AddCleanup(d, func(stop func()) { stop() }, d.stop)
	}
	if !d.ended {
		d.resume()
	}
	used, written, err = len(input)-len(d.input)-d.excess, len(output)-len(d.output), d.err
	d.input, d.output = nil, nil
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		if err = nil; flush == Finish {
			err = &Error{"unexpected end of file", "Z_BUF_ERROR", -5}
		}
	}
	runtime.KeepAlive(d)
	return used, written, err
}

// Close implements Codec.
func (d *Decoder) Close() {
	if d.stop != nil {
		d.stop()
	}
	d.ended = true
}

func (d *decoding) run(pause func(struct{}) bool) {
	var giveBack func()
	d.source, giveBack = borrow(d.cache, cacheKey{format: Detect, decodes: true}, func() *bufio.Reader { return bufio.NewReaderSize(nil, 32<<10) })
	d.pause = pause
	d.source.Reset(d)
	if d.err = d.decode(); d.err == nil {
		d.excess += d.source.Buffered()
	}
	d.ended = true
	d.source.Reset(nil)
	giveBack()
}

func (d *decoding) Read(into []byte) (int, error) {
	for len(d.input) == 0 {
		if d.last {
			return 0, io.EOF
		} else if !d.pause(struct{}{}) {
			return 0, errStopped
		}
	}
	n := copy(into, d.input)
	d.input = d.input[n:]
	return n, nil
}

func (d *decoding) Write(data []byte) (written int, err error) {
	if d.size += uint32(len(data)); d.sum != nil {
		d.sum.Write(data)
	}
	for {
		n := copy(d.output, data[written:])
		if d.output, written = d.output[n:], written+n; written == len(data) {
			return written, nil
		} else if !d.pause(struct{}{}) {
			return written, errStopped
		}
	}
}
