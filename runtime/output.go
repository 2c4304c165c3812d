package runtime

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	js "github.com/gonode/gonode/runtime/engine"
)

// An Output is a runtime's standard output or error. It lets console write without loading streams.
type Output struct {
	// FD is the descriptor, or -1 if the host gave a writer that is not a file.
	FD int
	// Stream is process.stdout or process.stderr, once a script has touched it. Whoever makes the
	// stream sets it, and from then on all output goes through it.
	Stream *js.Object

	rt      *Runtime
	writer  io.Writer
	written int
	// These are found out once there has been some output.
	mayFill, isFile bool
}

// A PacedWriter takes whatever it is given at once, but would have a stream wait when it is behind.
type PacedWriter interface {
	// Behind reports whether it is. If so it later calls caughtUp, from any goroutine.
	Behind(caughtUp func()) bool
}

// Behind is PacedWriter's, for any writer.
func (o *Output) Behind(caughtUp func()) bool {
	paced, ok := o.writer.(PacedWriter)
	return ok && paced.Behind(caughtUp)
}

// pipeRoom is less than what a pipe or a socket takes before it blocks.
const pipeRoom = 16 << 10

// FD returns the descriptor of a file, or -1 for any other reader or writer.
func FD[T any](stream T) int {
	fd := -1
	if file, ok := any(stream).(*os.File); ok {
		if conn, err := file.SyscallConn(); err == nil {
			_ = conn.Control(func(raw uintptr) { fd = int(raw) }) // a closed file stays at -1
		}
	}
	return fd
}

// StandardDescriptors returns the three descriptors that a child inherits. One is -1 if the host gave
// a reader or a writer that is not a file.
func (rt *Runtime) StandardDescriptors() []int {
	if rt.Inherited != nil {
		return rt.Inherited
	}
	return []int{FD(rt.Stdin), rt.Stdout.FD, rt.Stderr.FD}
}

func (o *Output) open(rt *Runtime, w io.Writer) { *o = Output{FD: FD(w), rt: rt, writer: w} }

// TryWrite writes text at once, ignoring errors as console does. It writes nothing and reports
// false if the text must go through the stream: when that exists, or when a pipe might be full.
func (o *Output) TryWrite(text []byte) bool {
	before := o.written
	if o.written += len(text); before <= pipeRoom && o.written > pipeRoom && o.FD >= 0 {
		o.examine()
	}
	if o.Stream != nil || o.mayFill {
		return false
	}
	o.Trace(text)
	if o.isFile && len(text) <= pipeRoom {
		if text = text[max(writeBriefly(o.FD, text), 0):]; len(text) == 0 {
			return true
		}
	}
	o.WriteNow(text)
	return true
}

func (o *Output) examine() {
	var stat unix.Stat_t
	if unix.Fstat(o.FD, &stat) == nil {
		kind := stat.Mode & unix.S_IFMT
		// A host might itself serve the file system.
		o.mayFill, o.isFile = kind == unix.S_IFIFO || kind == unix.S_IFSOCK, kind == unix.S_IFREG && o.rt.OwnsProcess
	}
}

// Trace shows the tracer text that is being written.
func (o *Output) Trace(text []byte) {
	if o.rt.Tracer != nil {
		o.rt.Tracer.Printed(text)
	}
}

// WriteNow is Write where nothing can be done about an error.
func (o *Output) WriteNow(text []byte) { _, _ = o.Write(text) }

// Write writes all of text before it returns, waiting for room if it must.
func (o *Output) Write(text []byte) (written int, err error) {
	if o.FD < 0 {
		return o.writer.Write(text)
	}
	// An os.File would end the process at a broken pipe.
	for written < len(text) {
		n, err := unix.Write(o.FD, text[written:])
		switch {
		case err == nil:
			written += n
		case errors.Is(err, unix.EAGAIN):
			_, _ = unix.Poll([]unix.PollFd{{Fd: int32(o.FD), Events: unix.POLLOUT}}, -1) // the next write tells
		case !errors.Is(err, unix.EINTR):
			return written, err
		}
	}
	return written, nil
}

// IsTerminal reports whether the output goes to a terminal.
func (o *Output) IsTerminal() bool { return o.FD >= 0 && term.IsTerminal(o.FD) }

// HasColors reports whether output should be coloured, as the terminal and the environment say.
func (o *Output) HasColors() bool {
	env := o.rt.Env
	if force, ok := env.Lookup("FORCE_COLOR"); ok {
		return force == "" || force == "1" || force == "2" || force == "3" || force == "true"
	}
	return env.Get("NO_COLOR") == "" && env.Get("NODE_DISABLE_COLORS") == "" && env.Get("TERM") != "dumb" && o.IsTerminal()
}
