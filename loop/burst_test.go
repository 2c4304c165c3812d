package loop

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"
)

// busyLoop returns both ends of some TCP connections, with a byte waiting at each of the near ones.
func busyLoop(t failer) (l *Loop, near, far []*Stream) {
	l = New(nil)
	l.SendsInBursts = true
	server := l.NewStream("server")
	succeed(t, server.Bind(anyPort(), BindOptions{}))
	succeed(t, server.Listen(busyPoll, "peer", func(peer *Stream) {
		if near = append(near, peer); len(near) == busyPoll {
			server.Close(nil)
		}
	}))
	bound, _ := server.LocalAddress()
	for range busyPoll {
		client := l.NewStream("client")
		succeed(t, client.Connect(bound, func(err error) { succeed(t, err) }))
		client.Write([][]byte{{0}}, nil)
		far = append(far, client)
	}
	l.Run()
	for _, s := range near {
		awaitReadable(t, s)
	}
	return l, near, far
}

func awaitReadable(t failer, s *Stream) {
	for ready, limit := 0, time.Now().Add(time.Minute); ready < 1; {
		if ready, _ = unix.Poll([]unix.PollFd{{Fd: int32(s.fd), Events: unix.POLLIN}}, 1); time.Now().After(limit) {
			t.Fatal("nothing came")
		}
	}
}

// inBusyPoll runs f in the first callback of a poll that finds all the near ends readable.
func inBusyPoll(t failer, near []*Stream, f func(), ended func(*Stream, error)) {
	for _, s := range near {
		succeed(t, s.ReadStart(ReaderFunc(func(_ []byte, err error) {
			if first := f; err != nil {
				ended(s, err)
			} else if f = nil; first != nil {
				first()
			}
		})))
	}
}

func TestWritesReportedDoneSurviveAClose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l, near, far := busyLoop(t)
		defer l.Close()
		sizes := rapid.SliceOfN(rapid.SampledFrom([]int{1, 100, largestHeld, largestHeld + 1}), 1, 20).Draw(t, "sizes")
		targets := rapid.SliceOfN(rapid.IntRange(0, busyPoll-1), 1, 7).Draw(t, "targets")
		succeed(t, near[0].SetOption(unix.SOL_SOCKET, unix.SO_SNDBUF, emptyRoom)) // so that it fills
		var taken [busyPoll][]byte
		inBusyPoll(t, near, func() {
			for i := range 300 {
				to, data := targets[i%len(targets)], bytes.Repeat([]byte{byte(i)}, sizes[i%len(sizes)])
				rest, err := near[to].TryWrite([][]byte{data})
				succeed(t, err)
				taken[to] = append(taken[to], data[:len(data)-len(slices.Concat(rest...))]...)
			}
			for _, s := range near {
				_, _ = receive(s.fd, make([]byte, 1)) // an unread byte would make the close a reset
				s.Close(nil)
			}
		}, nil)
		var got [][]byte
		for _, s := range far {
			readAll(t, s, func(all []byte) { got = append(got, all) })
		}
		l.Run()
		want := slices.SortedFunc(slices.Values(taken[:]), bytes.Compare)
		if slices.SortFunc(got, bytes.Compare); !slices.EqualFunc(got, want, bytes.Equal) {
			t.Fatal("the peers did not get just what was taken")
		}
	})
}

func TestHeldWriteLeavesDuringASlowCallback(t *testing.T) {
	l, near, far := busyLoop(t)
	defer l.Close()
	inBusyPoll(t, near, func() {
		for _, s := range near {
			if !s.hold([][]byte{[]byte("ans"), []byte("wer")}) {
				t.Error("a small write in a busy poll was not held")
			}
		}
		for _, s := range far {
			awaitReadable(t, s)
		}
		l.Defer(l.Close)
	}, nil)
	l.Run()
}

func TestHeldWriteToABrokenConnectionFailsTheRead(t *testing.T) {
	l, near, far := busyLoop(t)
	defer l.Close()
	var ends []error
	inBusyPoll(t, near, func() {
		for _, s := range far {
			succeed(t, s.ResetOnClose())
			s.Close(nil)
		}
		for _, s := range near {
			s.room = emptyRoom
			if !s.hold([][]byte{{1}}) {
				t.Error("a small write in a busy poll was not held")
			}
		}
	}, func(_ *Stream, err error) { ends = append(ends, err) })
	if l.Run(); len(ends) != busyPoll || slices.ContainsFunc(ends, func(err error) bool { return errors.Is(err, io.EOF) }) {
		t.Errorf("the reads ended with %v, and not all with a reset", ends)
	}
}

func TestOutboxKeepsWhatTheKernelRefuses(t *testing.T) {
	l, near, far := busyLoop(t)
	defer l.Close()
	s := near[0]
	succeed(t, s.SetOption(unix.SOL_SOCKET, unix.SO_SNDBUF, 1))
	var want, got []byte
	inBusyPoll(t, near, func() {
		for i := 0; s.writes == nil; i++ {
			data := bytes.Repeat([]byte{byte(i)}, 999)
			if s.room = emptyRoom; !s.hold([][]byte{data}) { // as if the count were wrong
				s.Write([][]byte{data}, nil)
			}
			want = append(want, data...)
		}
		for _, each := range near {
			succeed(t, each.Shutdown(func(error) { each.Close(nil) }))
		}
	}, nil)
	for _, each := range far {
		readAll(t, each, func(all []byte) { got = append(got, all...) })
	}
	if l.Run(); !bytes.Equal(got, want) {
		t.Errorf("got %d bytes, which are not the %d written", len(got), len(want))
	}
}

func TestReadFindsWhatItsOwnLoopHeldForIt(t *testing.T) {
	l, near, far := busyLoop(t)
	defer l.Close()
	found := 0
	inBusyPoll(t, near, func() {
		for _, s := range near {
			if !s.hold([][]byte{{1}}) {
				t.Error("a small write in a busy poll was not held")
			}
		}
		for _, s := range far {
			succeed(t, s.ReadStart(ReaderFunc(func(data []byte, _ error) { found += len(data) })))
			s.read()
		}
		if held := l.io.burst.outbox.count.Load(); held > 0 {
			t.Errorf("the reads found %d bytes, and left %d writes held", found, held)
		}
		l.Defer(l.Close)
	}, nil)
	l.Run()
}

func TestLargeBurstsKeepTheirOrder(t *testing.T) {
	l, near, far := busyLoop(t)
	defer l.Close()
	l.io.burst.dialled = false // as if the peers were another process's
	var want []byte
	served := 0
	for _, s := range near {
		succeed(t, s.ReadStart(ReaderFunc(func([]byte, error) {
			for range largeBurst {
				want = append(want, byte(len(want)))
				for _, each := range near {
					_, err := each.TryWrite([][]byte{want[len(want)-1:]})
					succeed(t, err)
				}
			}
			l.io.burst.began.Add(-int64(longestHold))
			if served++; served == busyPoll {
				for _, each := range near {
					each.Close(nil)
				}
			}
		})))
	}
	var got [][]byte
	for _, s := range far {
		readAll(t, s, func(all []byte) { got = append(got, all) })
	}
	if l.Run(); !slices.EqualFunc(got, slices.Repeat([][]byte{want}, busyPoll), bytes.Equal) {
		t.Errorf("got %v, want %v for each", got, want)
	}
}
