package child

// A server goes on counting the connections that it has sent to a fork. The fork keeps an account
// of them under a key of the server's, and answers questions about it.

import (
	"github.com/gonode/gonode/modules/net"
	js "github.com/gonode/gonode/runtime/engine"
)

var accountShape = js.NewShape("cmd", "key", "count")

// An account is one side's record of the connections that came from one server.
type account struct {
	*channel
	key string
	// The sender keeps the questions that are unanswered.
	counting []func(int)
	emptying []func()
	// The receiver keeps the number that are open, and whether to say when that is 0.
	open   int
	wanted bool
}

func (ch *channel) account(key string) (a *account, fresh bool) {
	if fresh = ch.accounts[key] == nil; fresh {
		ch.accounts[key] = &account{channel: ch, key: key}
	}
	return ch.accounts[key], fresh
}

// lend notes that a server's connection is being sent, and returns the key for its message.
func (ch *channel) lend(server *net.Server) js.Value {
	key := js.Get(server.Object, "_connectionKey")
	if a, fresh := ch.account(key.String()); fresh {
		server.AddHolder(a)
	}
	return key
}

// borrow counts a connection that has been received.
func (ch *channel) borrow(key js.Value, socket *js.Object) {
	a, _ := ch.account(key.String())
	a.open++
	ch.events.Once(socket, "close", ch.events.Listener(func(js.Call) {
		a.open--
		a.reportIfEmpty()
	}))
}

func (a *account) tell(command string) {
	if a.connected {
		a.write(a.encode(a.rt.Record(accountShape, js.Str(command), js.Str(a.key), js.Int(a.open))), func(js.Value) {})
	} else {
		a.rt.NextTick(a.settle)
	}
}

func (a *account) reportIfEmpty() {
	if a.wanted && a.open == 0 {
		a.wanted = false
		a.tell("NODE_SOCKET_ALL_CLOSED")
	}
}

// Count implements net.Holder.
func (a *account) Count(answer func(int)) {
	a.counting = append(a.counting, answer)
	a.tell("NODE_SOCKET_GET_COUNT")
}

// WhenEmpty implements net.Holder.
func (a *account) WhenEmpty(answer func()) {
	a.emptying = append(a.emptying, answer)
	a.tell("NODE_SOCKET_NOTIFY_CLOSE")
}

func (a *account) hear(command string, message *js.Object) {
	switch command {
	case "NODE_SOCKET_GET_COUNT":
		a.tell("NODE_SOCKET_COUNT")
	case "NODE_SOCKET_NOTIFY_CLOSE":
		a.wanted = true
		a.reportIfEmpty()
	case "NODE_SOCKET_COUNT":
		if len(a.counting) > 0 {
			answer := a.counting[0]
			a.counting = a.counting[1:]
			answer(js.ToLength(js.Get(message, "count")))
		}
	default:
		a.settle()
	}
}

// settle answers every question, as the other process has no connection left or cannot be asked.
func (a *account) settle() {
	counting, emptying := a.counting, a.emptying
	a.counting, a.emptying = nil, nil
	for _, answer := range counting {
		answer(0)
	}
	for _, answer := range emptying {
		answer()
	}
}
