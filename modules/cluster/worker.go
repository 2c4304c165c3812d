package cluster

// This file is the module as a worker has it.

import (
	"encoding/hex"
	"net/netip"
	"path/filepath"
	"syscall"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/dgram"
	"github.com/gonode/gonode/modules/net"
	js "github.com/gonode/gonode/runtime/engine"
)

type worker struct {
	*link
	object *js.Object
	// seats are the worker's places at shared sockets, by the primary's key.
	seats map[string]*seat
	// counts says how many servers have asked for each place, and how many of them still have it.
	counts map[string]*[2]int
}

// A seat is a Listener. It has a descriptor of its own, or else is dealt its connections.
type seat struct {
	net.Listener
	w          *worker
	owner      *js.Object
	key, place string
	accepted   func(*loop.Stream)
}

// dealt stands in for a descriptor: it keeps the loop alive, and knows the address.
type dealt struct {
	loop.Handle
	address loop.Address
}

func (d *dealt) LocalAddress() (loop.Address, error) { return d.address, nil }

func (d *dealt) Listen(int, string, func(*loop.Stream)) error {
	d.SetActive(true)
	return nil
}

func (s *seat) Listen(backlog int, kind string, accepted func(*loop.Stream)) error {
	s.accepted = accepted
	return s.Listener.Listen(backlog, kind, accepted)
}

func (s *seat) Close(closed func()) {
	w := s.w
	if s.Listener.Close(closed); w.seats[s.key] != s {
		return
	}
	delete(w.seats, s.key)
	w.vacate(s.place)
	message := w.act("close")
	js.Put(message, "key", js.Str(s.key))
	w.send(message, nil, nil)
}

func (w *worker) vacate(place string) {
	if w.counts[place][1]--; w.counts[place][1] == 0 {
		delete(w.counts, place)
	}
}

func (m *module) startWorker(id js.Value) {
	rt, process := m.rt, m.rt.Require("process")
	w := &worker{seats: map[string]*seat{}, counts: map[string]*[2]int{}}
	w.object = rt.Construct(m.worker.Constructor, rt.Record(js.NewShape("id", "process", "state"), id, process, js.Str("online")))
	w.link = m.newLink(process, w.receive)
	m.exports.Value("worker", w.object)
	m.events.Once(process, "disconnect", m.events.Listener(func(js.Call) {
		// A worker whose primary has died has nothing left to do.
		if m.events.Emit(w.object, "disconnect"); !net.Flag(w.object, "exitedAfterDisconnect") {
			rt.Invoke(process, "exit", js.Int(0))
		}
	}))
	m.net.Share, dgram.Of(rt).Share = w.shareServer, w.shareDatagrams

	methods := m.workerMethods()
	methods.Chain("disconnect", 0, func(this *js.Object, _ js.Call) {
		if state := js.Get(this, "state").String(); state != "disconnecting" && state != "destroying" {
			setState(this, "disconnecting")
			w.closeServers(func() { w.takeLeave() })
		}
	})
	methods.Void("destroy", 0, func(this *js.Object, _ js.Call) {
		exit := func(js.Call) { rt.Invoke(process, "exit", js.Int(0)) }
		if js.Set(this, "exitedAfterDisconnect", js.True); !isConnected(this) {
			exit(js.Call{})
		} else if !net.Is(js.Get(this, "state"), "destroying") {
			setState(this, "destroying")
			m.events.Once(process, "disconnect", m.events.Listener(exit))
			w.takeLeave()
		}
	})
	w.send(w.act("online"), nil, nil)
}

func (w *worker) hangUp() {
	if isConnected(w.object) {
		w.rt.Invoke(w.process, "disconnect")
	}
}

// takeLeave tells the primary that the coming disconnection is meant.
func (w *worker) takeLeave() {
	w.send(w.act("exitedAfterDisconnect"), nil, func(*js.Object, js.Value) { w.hangUp() })
}

func (w *worker) closeServers(then func()) {
	js.Set(w.object, "exitedAfterDisconnect", js.True)
	open := 1
	closed := func(js.Call) {
		if open--; open == 0 {
			then()
		}
	}
	for _, s := range w.seats {
		open++
		w.rt.Invoke(s.owner, "close", w.events.Listener(closed))
	}
	closed(js.Call{})
}

func (w *worker) receive(message *js.Object, handle js.Value) {
	switch js.Get(message, "act").String() {
	case "disconnect":
		w.closeServers(w.hangUp)
	case "newconn":
		s, connection := w.seats[js.Get(message, "key").String()], net.StreamOf(handle)
		// A full server leaves the connection to another worker, unless it is told to drop it.
		accepted := s != nil && s.accepted != nil && connection != nil && (net.ServerOf(s.owner).HasRoom() || net.Flag(s.owner, "dropMaxConnection"))
		w.answer(message, w.rt.Record(js.NewShape("accepted"), js.Bool(accepted)), nil)
		if accepted {
			s.accepted(connection)
		} else if connection != nil {
			w.rt.Invoke(js.AsObject(handle), "close")
		}
	}
}

// ask asks the primary for a seat, and tells it when the owner has begun to listen.
func (w *worker) ask(owner, where *js.Object, done func(*seat, error)) {
	rt, place := w.rt, placeOf(where)
	if w.counts[place] == nil {
		w.counts[place] = new([2]int)
	}
	question := js.Assign(w.act("queryServer"), where)
	js.Put(question, "index", js.Int(w.counts[place][0]))
	w.counts[place][0]++
	w.counts[place][1]++
	if js.Has(owner, "getTicketKeys") {
		keys, _ := js.Bytes(rt.Invoke(owner, "getTicketKeys"))
		js.Put(question, "data", js.Str(hex.EncodeToString(keys)))
	}
	w.send(question, nil, func(answer *js.Object, handle js.Value) {
		if errno := js.Get(answer, "errno").ToInteger(); errno != 0 {
			w.vacate(place)
			done(nil, syscall.Errno(errno))
			return
		}
		if keys, err := hex.DecodeString(js.Get(answer, "data").String()); err == nil && js.Has(owner, "setTicketKeys") {
			rt.Invoke(owner, "setTicketKeys", rt.NewBuffer(keys))
		}
		s := &seat{w: w, owner: owner, key: js.Get(answer, "key").String(), place: place}
		local, _ := netip.ParseAddrPort(js.Get(answer, "local").String()) // a pipe has none
		if bound := net.StreamOf(handle); bound != nil {
			s.Listener = bound
		} else {
			d := &dealt{address: loop.Address{AddrPort: local}}
			d.Open(rt.Loop, "TCPServerWrap", nil)
			s.Listener = d
		}
		w.seats[s.key] = s
		w.events.Prepend(owner, "listening", w.announcer(owner, where, local))
		done(s, nil)
	})
}

func (w *worker) announcer(owner, where *js.Object, local netip.AddrPort) (listener *js.Object) {
	return w.events.Listener(func(js.Call) {
		w.events.Off(owner, "listening", listener)
		setState(w.object, "listening")
		message := js.Assign(w.act("listening"), where)
		if local.IsValid() {
			js.Put(message, "port", js.Int(local.Port()))
		}
		w.send(message, nil, nil)
	})
}

func (w *worker) shareServer(server *js.Object, e net.Endpoint, done func(net.Listener, error)) {
	kind := max(net.Family(e.IP), 4)
	if e.Path != "" {
		if kind = -1; e.Path[0] != 0 && !filepath.IsAbs(e.Path) {
			e.Path = filepath.Join(w.rt.Dir.Get(), e.Path)
		}
	}
	w.ask(server, describe(w.rt, e, js.Int(kind)), func(s *seat, err error) { done(s, err) })
}

func (w *worker) shareDatagrams(socket *js.Object, e net.Endpoint, done func(int, func(), error)) {
	w.ask(socket, describe(w.rt, e, js.Get(socket, "type")), func(s *seat, err error) {
		if err != nil {
			done(-1, nil, err)
			return
		}
		fd, release := -1, func() { s.Close(nil) }
		if carrier, ok := s.Listener.(*loop.Stream); ok {
			fd = carrier.FD()
		}
		if fd, err = duplicate(fd); err != nil {
			release()
		}
		s.Listener.Close(nil)
		done(fd, release, err)
	})
}
