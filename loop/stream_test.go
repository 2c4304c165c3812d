package loop

import (
	"bytes"
	"errors"
	"io"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"
)

type failer interface{ Fatal(...any) }

func succeed(t failer, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func anyPort() Address { return Address{AddrPort: netip.MustParseAddrPort("127.0.0.1:0")} }

func streamPair(t failer, l *Loop) (a, b *Stream) {
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	succeed(t, err)
	a, b = l.NewStream("PipeWrap"), l.NewStream("PipeWrap")
	succeed(t, errors.Join(a.Adopt(fds[0]), b.Adopt(fds[1])))
	return a, b
}

// readAll passes done all that s reads before its end.
func readAll(t failer, s *Stream, done func([]byte)) {
	var all []byte
	succeed(t, s.ReadStart(ReaderFunc(func(data []byte, err error) {
		if all = append(all, data...); errors.Is(err, io.EOF) {
			done(all)
		} else {
			succeed(t, err)
		}
	})))
}

func TestHalfOpenStreamAnswers(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s")
	for _, address := range []Address{anyPort(), {Path: path}} {
		l := New(nil)
		server, client := l.NewStream("server"), l.NewStream("client")
		succeed(t, server.Bind(address, BindOptions{}))
		succeed(t, server.Listen(1, "peer", func(peer *Stream) {
			server.Close(nil)
			readAll(t, peer, func(all []byte) { peer.Write([][]byte{all, []byte("!")}, func(error) { peer.Close(nil) }) })
		}))
		bound, _ := server.LocalAddress()
		var got string
		succeed(t, client.Connect(bound, func(err error) {
			succeed(t, err)
			readAll(t, client, func(all []byte) { got = string(all) })
		}))
		client.Write([][]byte{[]byte("hi")}, nil)
		succeed(t, client.Shutdown(func(err error) { succeed(t, err) }))
		l.Run()
		l.Close()
		if _, err := os.Stat(path); got != "hi!" || err == nil {
			t.Errorf("%v: got %q, and the socket's file gave %v", address, got, err)
		}
	}
}

func TestWritesArriveInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := New(nil)
		defer l.Close()
		a, b := streamPair(t, l)
		var want, got []byte
		var order []int
		writes := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom([]int{0, 1, 70000, 300000}), 0, 3), 0, 4).Draw(t, "sizes")
		for i, sizes := range writes {
			var buffers [][]byte
			for j, size := range sizes {
				buffers = append(buffers, bytes.Repeat([]byte{byte(i*4 + j)}, size))
				want = append(want, buffers[j]...)
			}
			rest, err := a.TryWrite(buffers)
			succeed(t, err)
			a.Write(rest, func(error) { order = append(order, i) })
		}
		succeed(t, a.Shutdown(func(error) { order = append(order, len(writes)) }))
		readAll(t, b, func(all []byte) { got = all })
		l.Run()
		if !bytes.Equal(got, want) || !slices.IsSorted(order) || len(order) != len(writes)+1 || a.Queued() != 0 {
			t.Fatalf("got %d of %d bytes, and callbacks %v", len(got), len(want), order)
		}
	})
}

func TestCloseCancelsWritesFirst(t *testing.T) {
	l := New(nil)
	defer l.Close()
	a, _ := streamPair(t, l)
	var got []error
	a.Write([][]byte{make([]byte, 8<<20)}, func(err error) { got = append(got, err) })
	a.Close(func() { got = append(got, nil) })
	l.Run()
	if !slices.Equal(got, []error{unix.ECANCELED, nil}) {
		t.Errorf("got %v", got)
	}
}

func TestConnectReportsRefusalLater(t *testing.T) {
	l := New(nil)
	defer l.Close()
	unheard := l.NewStream("bound")
	succeed(t, unheard.Bind(anyPort(), BindOptions{}))
	address, _ := unheard.LocalAddress()
	unheard.Close(nil)
	var got error
	succeed(t, l.NewStream("client").Connect(address, func(err error) { got = err }))
	l.Run()
	if !errors.Is(got, unix.ECONNREFUSED) {
		t.Errorf("got %v", got)
	}
}

func TestDescriptorTravels(t *testing.T) {
	l := New(nil)
	defer l.Close()
	a, b := streamPair(t, l)
	sent, far := streamPair(t, l)
	var got string
	readAll(t, far, func(all []byte) { got = string(all) })
	a.Write([][]byte{{0}}, func(error) { sent.Close(nil); a.Close(nil) }, sent.FD())
	b.AcceptDescriptors()
	readAll(t, b, func([]byte) {
		arrived := l.NewStream("PipeWrap")
		succeed(t, arrived.Adopt(b.TakeDescriptor()))
		arrived.Write([][]byte{[]byte("hello")}, func(error) { arrived.Close(nil) })
	})
	l.Run()
	if got != "hello" {
		t.Errorf("got %q", got)
	}
}

func TestDatagramNamesItsSender(t *testing.T) {
	l := New(nil)
	defer l.Close()
	d := l.NewDatagram()
	succeed(t, d.Bind(anyPort().AddrPort, BindOptions{}))
	self, _ := d.LocalAddress()
	var got string
	succeed(t, d.ReceiveStart(func(data []byte, from netip.AddrPort, _ error) {
		got = string(data) + from.String()
		d.Close(nil)
	}))
	_, err := d.Send([]byte("from "), self.AddrPort, nil)
	succeed(t, err)
	l.Run()
	if got != "from "+self.String() {
		t.Errorf("got %q", got)
	}
}
