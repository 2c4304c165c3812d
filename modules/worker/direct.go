package worker

import (
	"context"
	"math"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/clone"
	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// A failure is why a message did not reach a thread. The zero value is success.
type failure struct{ code, message string }

var (
	failureUnheard = failure{"ERR_WORKER_MESSAGING_FAILED", "Cannot find the destination thread or listener"}
	failureThrown  = failure{"ERR_WORKER_MESSAGING_ERRORED", "The destination thread threw an error while processing the message"}
	failureLate    = failure{"ERR_WORKER_MESSAGING_TIMEOUT", "Sending a message to another thread timed out"}
)

// postToThread is postMessageToThread, which needs no port: it emits workerMessage on the other
// thread's process object.
func (t *thread) postToThread(rt *runtime.Runtime, c js.Call, result *js.Deferred) {
	transfer, timeout := c.Argument(2), c.Argument(3)
	if js.IsNumber(transfer) && timeout == js.Undefined {
		transfer, timeout = js.Undefined, transfer
	}
	if timeout != js.Undefined {
		rt.CheckNumberIn(timeout, "timeout", 0, math.Inf(1))
	}
	target := t.family.find(int(c.Argument(0).ToInteger()))
	switch target {
	case rt:
		panic(rt.Error("ERR_WORKER_MESSAGING_SAME_THREAD", "Cannot sent a message to the same thread"))
	case nil:
		panic(rt.Error(failureUnheard.code, "%s", failureUnheard.message))
	}
	message := clone.Pack(rt, c.Argument(1), clone.TransferList(rt, transfer))

	request, timer, cause := new(loop.Request), new(loop.Timer), rt.Capture()
	settle := func(f failure) {
		request.End()
		timer.Stop()
		rt.Callback("workerMessage", cause, func() {
			if f.code == "" {
				result.Resolve(js.Undefined)
			} else {
				result.Reject(rt.Error(f.code, "%s", f.message))
			}
		})
	}
	request.Begin(rt.Loop, "MessagePort")
	if timeout != js.Undefined {
		timer.Start(rt.Loop, int64(min(timeout.ToFloat(), math.MaxInt32)), loop.Func(func() { settle(failureLate) }))
	}
	answer := func(f failure) { rt.Loop.Post(func() { settle(f) }) }
	stopWatching := context.AfterFunc(target.Loop.Context(), func() { answer(failureUnheard) })
	target.Loop.Post(func() {
		target.Callback("workerMessage", runtime.Cause{}, func() {
			outcome := failureThrown
			target.Try(func() {
				data, _ := message.Unpack(target)
				if heard := target.EmitProcess("workerMessage", data, js.Int(rt.ThreadID)); heard {
					outcome = failure{}
				} else {
					outcome = failureUnheard
				}
			})
			stopWatching()
			answer(outcome)
		})
	})
}
