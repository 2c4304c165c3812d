package worker

import (
	"slices"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/clone"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// leastTurn is how many messages a port may deliver in one turn, unless more were already waiting.
const leastTurn = 1000

// A port is a mailbox as a handle of one loop. It is unreferenced until someone listens.
type port struct {
	loop.Handle
	rt                       *runtime.Runtime
	box                      *mailbox // nil once the port is closed or transferred
	cause                    runtime.Cause
	started, inTurn, leaving bool
	// receive is given each "message" or "messageerror". closed may be nil.
	receive func(kind string, data js.Value, moved []js.Value)
	closed  func()
}

func openPort(rt *runtime.Runtime, box *mailbox) *port {
	p := &port{rt: rt, box: box}
	p.Open(rt.Loop, "MessagePort", func() {
		if box := p.box; box != nil {
			p.box = nil
			box.close()
		}
	})
	p.SetRef(false)
	p.SetActive(true)
	p.cause = rt.CaptureHandle(&p.Handle)
	p.expect()
	return p
}

// expect has the port drained when there is mail.
func (p *port) expect() {
	if p.box != nil {
		turn := p.turn
		p.box.setWake(func() { p.rt.Loop.Post(turn) })
	}
}

// listen says whether messages are delivered and the port keeps the loop alive.
func (p *port) listen(listening bool) {
	p.SetRef(listening)
	if p.started = listening; listening {
		p.expect()
	}
}

func (p *port) turn() {
	if p.box == nil {
		return
	}
	left := max(p.box.look(), leastTurn)
	for p.inTurn = true; left > 0 && p.deliverNext(p.started); {
		left--
	}
	if p.inTurn = false; p.leaving {
		p.close()
	} else if left == 0 {
		p.expect()
	}
}

// closeAfterTurn is close, but a port that is delivering still delivers what has come.
func (p *port) closeAfterTurn() {
	if p.leaving = p.inTurn && p.box != nil; p.leaving {
		p.box.leave()
	} else {
		p.close()
	}
}

func (p *port) deliverNext(wanted bool) bool {
	message := p.take(wanted)
	if message == nil {
		return false
	}
	p.rt.Callback("message", p.cause, func() {
		var data js.Value
		var moved []js.Value
		if ex := p.rt.Try(func() { data, moved = message.Unpack(p.rt) }); ex != nil {
			p.receive("messageerror", ex.Value(), nil)
		} else {
			p.receive("message", data, moved)
		}
	})
	return true
}

// take closes the port when it finds that the other side has.
func (p *port) take(wanted bool) *clone.Message {
	if p.box == nil {
		return nil
	}
	message, ended := p.box.take(wanted)
	if ended {
		p.close()
	}
	return message
}

func (p *port) close() {
	p.Close(func() {
		if p.closed != nil {
			p.rt.Callback("close", p.cause, p.closed)
		}
	})
}

// post is postMessage. Even a closed port clones the value and takes what is transferred.
func (p *port) post(c js.Call) js.Value {
	if len(c.Arguments) == 0 {
		panic(p.rt.PlainError("TypeError", "ERR_MISSING_ARGS", "Not enough arguments to MessagePort.postMessage"))
	}
	transfer := clone.TransferList(p.rt, c.Argument(1))
	lost := slices.ContainsFunc(transfer, func(item js.Value) bool {
		other := js.State[*messagePort](item)
		if other != nil && other.port == p {
			panic(p.rt.DOMException("Transfer list contains source port", "DataCloneError"))
		}
		return other != nil && other.box != nil && p.box != nil && other.box.channel == p.box.channel
	})
	message := clone.Pack(p.rt, c.Argument(0), transfer)
	if lost {
		p.rt.Warn("The target port was posted to itself, and the communication channel was lost", "Warning", "")
	}
	if lost || p.box == nil {
		message.Discard()
	} else {
		p.box.send(message)
	}
	return js.Undefined
}
