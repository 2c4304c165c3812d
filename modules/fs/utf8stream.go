package fs

// This file is Utf8Stream, a writer for logs that gathers small writes into large ones.

import (
	"path"
	"time"
	"unicode/utf8"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/events"
	"github.com/gonode/gonode/modules/stream"
	js "github.com/gonode/gonode/runtime/engine"
)

const (
	logBatch = 16 << 10
	logMark  = 16387
	// logRetry is how long to wait for a descriptor that is busy.
	logRetry = 100 * time.Millisecond
)

type logStream struct {
	*module
	object, overrides *js.Object
	fd                int
	file, mode, retry js.Value

	minLength, maxLength, maxWrite, period int
	sync, fsync, append, mkdir, binary     bool

	// batches wait to be written, after the rest of current. length counts the bytes of both.
	batches [][]byte
	current []byte
	length  int
	timer   loop.Timer

	opening, reopening, writing, ending, destroyed, drainDue bool
	flushes                                                  int // that wait for "drain"
}

func (s *logStream) emit(event string, args ...js.Value) {
	events.Of(s.rt).Emit(s.object, event, args...)
}

func (s *logStream) once(event string, f func()) {
	events.Of(s.rt).Once(s.object, event, s.listener(func(js.Call) { f() }))
}

func (s *logStream) function(name string) js.Value {
	return js.Or(js.Get(s.overrides, name), js.Get(s.exports.Object, name))
}

// call runs a function of the file system, or its synchronous form.
func (s *logStream) call(name string, sync bool, then stream.Result, args ...js.Value) {
	var value js.Value
	if !sync {
		s.rt.Call(s.function(name), s.exports.Object, append(args, s.listener(func(c js.Call) {
			if c.Argument(0).ToBoolean() {
				then(nil, c.Argument(0))
			} else {
				then(c.Argument(1), nil)
			}
		}))...)
	} else if ex := s.rt.Try(func() { value = s.rt.Call(s.function(name+"Sync"), s.exports.Object, args...) }); ex != nil {
		then(nil, ex.Value())
	} else {
		then(value, nil)
	}
}

func (s *logStream) openFile() {
	s.opening, s.writing = true, true
	opened := func(fd, err js.Value) {
		reopened := s.reopening
		if s.opening, s.reopening, s.writing = false, false, false; err != nil && s.sync {
			s.rt.NextTick(func() {
				if events.ListenerCount(s.object, "error") > 0 {
					s.emit("error", err)
				}
			})
			panic(err)
		} else if err != nil {
			s.emit("error", err)
			return
		}
		if s.fd = int(fd.ToInteger()); s.sync {
			s.rt.NextTick(func() { s.emit("ready") })
		} else {
			s.emit("ready")
		}
		if !s.destroyed && !s.writing && (s.length > s.minLength || s.flushes > 0) {
			s.pump()
		} else if !s.destroyed && reopened {
			s.rt.NextTick(func() { s.emit("drain") })
		}
	}
	openNow := func(_, err js.Value) {
		flags := "w"
		if s.append {
			flags = "a"
		}
		if err != nil {
			opened(nil, err)
		} else {
			s.call("open", s.sync, opened, s.file, js.Str(flags), s.mode)
		}
	}
	if s.mkdir {
		s.call("mkdir", s.sync, openNow, js.Str(path.Dir(s.file.String())), s.rt.Record(js.NewShape("recursive"), js.True))
	} else {
		openNow(nil, nil)
	}
}

func (s *logStream) checkLive() {
	if s.destroyed {
		panic(s.rt.Error("ERR_INVALID_STATE", "Invalid state: Utf8Stream is destroyed"))
	}
}

func (s *logStream) write(c js.Call) js.Value {
	s.checkLive()
	data, _ := js.Bytes(c.Argument(0))
	if !s.binary {
		data = []byte(s.rt.CheckString(c.Argument(0), "data"))
	} else if !s.rt.IsBuffer(c.Argument(0)) {
		panic(s.rt.InvalidArgType("data", c.Argument(0), "Buffer"))
	}
	if s.maxLength > 0 && s.length+len(data) > s.maxLength {
		s.emit("drop", c.Argument(0))
	} else {
		if len(s.batches) == 0 || len(s.batches[len(s.batches)-1])+len(data) > s.maxWrite {
			s.batches = append(s.batches, nil)
		}
		last := &s.batches[len(s.batches)-1]
		if *last, s.length = append(*last, data...), s.length+len(data); !s.writing && s.length >= s.minLength {
			s.pump()
		}
	}
	return js.Bool(s.length < max(s.minLength, logMark))
}

// send writes once from the start of a batch, and gives then the rest.
func (s *logStream) send(batch []byte, sync bool, then func(rest []byte, err js.Value)) {
	args := []js.Value{js.Int(s.fd), s.rt.NewBuffer(batch)}
	if !s.binary && utf8.Valid(batch) {
		args = []js.Value{args[0], js.Str(string(batch)), js.Str("utf8")}
	}
	s.call("write", sync, func(count, err js.Value) {
		if code := js.Get(js.AsObject(err), "code").String(); (code == "EAGAIN" || code == "EBUSY") && s.retries(err, len(batch)) {
			if !sync {
				cause := s.rt.Capture()
				new(loop.Timer).Start(s.rt.Loop, logRetry.Milliseconds(), loop.Func(func() { s.rt.Callback("Timeout", cause, func() { then(batch, nil) }) }))
				return
			}
			time.Sleep(logRetry)
			err = nil
		}
		n := 0
		if count != nil {
			n = min(js.ToLength(js.Or(count, js.Int(len(batch)))), len(batch))
			s.length -= n
			s.emit("write", count)
		}
		then(batch[n:], err)
	}, args...)
}

func (s *logStream) retries(err js.Value, size int) bool {
	return !s.retry.ToBoolean() || s.rt.Call(s.retry, s.object, err, js.Int(size), js.Int(s.length-size)).ToBoolean()
}

// pump writes batches until few enough bytes are left.
func (s *logStream) pump() {
	for more := true; more; {
		if s.writing, more = true, false; len(s.current) == 0 && len(s.batches) > 0 {
			s.current, s.batches = s.batches[0], s.batches[1:]
		}
		s.send(s.current, s.sync, func(rest []byte, err js.Value) {
			if s.current = rest; err != nil {
				s.writing = false
				s.emit("error", err)
			} else if more = len(rest) > 0 || s.batchWritten(); more && !s.sync {
				more = false
				s.pump()
			}
		})
	}
}

// batchWritten reports whether to write another.
func (s *logStream) batchWritten() bool {
	if s.fsync {
		s.rt.Call(s.function("fsyncSync"), s.exports.Object, js.Int(s.fd))
	}
	if !s.destroyed && !s.reopening && (s.length > s.minLength || s.length > 0 && (s.ending || s.flushes > 0)) {
		return true
	}
	switch s.writing = false; {
	case s.reopening:
		s.reopen(js.Call{})
	case s.ending:
		s.close()
	case !s.sync:
		s.emit("drain")
	case !s.drainDue:
		s.drainDue = true
		s.rt.NextTick(func() {
			s.drainDue = false
			s.emit("drain")
		})
	}
	return false
}

func (s *logStream) flush(done stream.Done) {
	if ex := s.rt.Try(s.checkLive); ex != nil {
		done(ex.Value())
		return
	} else if s.minLength == 0 {
		done(nil)
		return
	}
	listeners := stream.Load(s.rt).Listen()
	finish := func(err js.Value) {
		listeners.Remove()
		if s.flushes--; err != nil || s.fsync || s.destroyed {
			done(err)
			return
		}
		s.call("fsync", false, func(_, err js.Value) {
			if js.Get(js.AsObject(err), "code").String() == "EBADF" {
				err = nil
			}
			done(err)
		}, js.Int(s.fd))
	}
	listeners.On(s.object, "drain", func(js.Value) { finish(nil) })
	listeners.On(s.object, "error", finish)
	if s.flushes++; !s.writing {
		s.pump()
	}
}

func (s *logStream) flushSync(js.Call) {
	if s.checkLive(); s.fd < 0 {
		panic(s.rt.Error("ERR_INVALID_STATE", "Invalid state: Invalid file descriptor"))
	}
	if !s.writing && len(s.current) > 0 {
		s.batches, s.current = append([][]byte{s.current}, s.batches...), nil
	}
	for len(s.batches) > 0 {
		s.send(s.batches[0], true, func(rest []byte, err js.Value) {
			if s.batches[0] = rest; err != nil {
				panic(err)
			} else if len(rest) == 0 {
				s.batches = s.batches[1:]
			}
		})
	}
	s.call("fsync", true, func(_, _ js.Value) {}, js.Int(s.fd)) // a pipe or a terminal has nothing to sync
}

func (s *logStream) reopen(c js.Call) {
	file, old := c.Argument(0), s.fd
	switch s.checkLive(); {
	case s.opening:
		s.once("ready", func() { s.reopen(js.Call{Arguments: []js.Value{file}}) })
		return
	case s.ending && s.reopening:
	case s.ending:
		return
	case s.file == js.Null:
		panic(s.rt.Error("ERR_OPERATION_FAILED", "Operation failed: Unable to reopen a file descriptor"))
	case file.ToBoolean():
		s.file = file
	}
	if s.reopening = true; !s.writing {
		s.once("ready", func() {
			if s.fd != old {
				s.call("close", false, s.report, js.Int(old))
			}
			if s.ending && !s.writing {
				s.finish()
			}
		})
		s.openFile()
	}
}

func (s *logStream) report(_, err js.Value) {
	if err != nil {
		s.emit("error", err)
	}
}

func (s *logStream) end(js.Call) {
	if s.checkLive(); s.opening {
		s.once("ready", func() { s.end(js.Call{}) })
	} else if !s.ending {
		if s.ending = true; !s.writing {
			s.finish()
		}
	}
}

func (s *logStream) finish() {
	if s.length > 0 && s.fd >= 0 {
		s.pump()
	} else {
		s.close()
	}
}

func (s *logStream) close() {
	if s.destroyed {
		return
	} else if s.fd < 0 {
		s.once("ready", s.close)
		return
	}
	s.timer.Stop()
	s.destroyed, s.batches = true, nil
	closed := func(_, err js.Value) {
		if s.report(nil, err); err == nil {
			if s.ending && !s.writing {
				s.emit("finish")
			}
			s.emit("close")
		}
	}
	synced := func(_, _ js.Value) {
		if s.fd == 1 || s.fd == 2 {
			closed(nil, nil)
		} else {
			s.call("close", false, closed, js.Int(s.fd))
		}
	}
	if s.fsync {
		s.rt.NextTick(func() { synced(nil, nil) })
	} else {
		s.call("fsync", false, synced, js.Int(s.fd))
	}
}
