package loop

import (
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestBurstLeavesBeforeThePollEnds(t *testing.T) {
	const count = 3
	l := New(nil)
	defer l.Close()
	unsent := func(s *Stream) int {
		n, err := unix.IoctlGetInt(s.FD(), unix.SIOCOUTQNSD)
		succeed(t, err)
		return n
	}
	// With a cork in, the kernel's own limit would send the answer too, but leave the cork.
	awaitWatchdog := func(s *Stream) {
		succeed(t, s.SetOption(unix.IPPROTO_TCP, unix.TCP_CORK, 1))
		for corked, limit := 1, time.Now().Add(time.Minute); corked != 0 || unsent(s) != 0; corked, _ = s.Option(unix.IPPROTO_TCP, unix.TCP_CORK) {
			if runtime.Gosched(); time.Now().After(limit) {
				t.Fatal("a slow callback keeps its answer from leaving")
			}
		}
		l.io.burst.began = l.Elapsed() // so that the other answers are held too
	}
	var peers []*Stream
	answer := func(peer *Stream, first *bool) Reader {
		return ReaderFunc(func([]byte, error) {
			peer.ReadStop()
			_, err := peer.TryWrite([][]byte{[]byte("ans"), []byte("wer")})
			if succeed(t, err); *first {
				if len(l.io.burst.held) != 1 {
					t.Error("the first answer did not wait for the others")
				}
				awaitWatchdog(peer)
			}
			*first = false
			l.Defer(func() {
				if n := unsent(peer); n != 0 {
					t.Errorf("%d bytes are still held after the poll", n)
				}
			})
		})
	}
	server := l.NewStream("server")
	succeed(t, server.Bind(anyPort(), BindOptions{}))
	succeed(t, server.Listen(count, "peer", func(peer *Stream) {
		if peers = append(peers, peer); len(peers) == count {
			server.Close(nil)
		}
	}))
	bound, _ := server.LocalAddress()
	for range count {
		client := l.NewStream("client")
		succeed(t, client.Connect(bound, func(err error) { succeed(t, err) }))
		client.Write([][]byte{[]byte("request")}, nil)
	}
	l.Run()

	first := true
	for _, peer := range peers {
		for ready := 0; ready < 1; { // so that one poll finds all the requests
			ready, _ = unix.Poll([]unix.PollFd{{Fd: int32(peer.FD()), Events: unix.POLLIN}}, -1)
		}
		peer.SendInBursts()
		succeed(t, peer.ReadStart(answer(peer, &first)))
	}
	if l.Run(); first {
		t.Error("no request was read")
	}
}
