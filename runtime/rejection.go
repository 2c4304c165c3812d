package runtime

import (
	"fmt"

	js "github.com/gonode/gonode/runtime/engine"
)

// A rejection is attached to a promise that was rejected while it had no handler.
type rejection struct {
	promise           *js.Object
	context           *js.Context
	id                int
	handled, reported bool
}

type rejections struct {
	unreported, handledLate []*rejection
	lastID                  int
}

func (r *rejections) any() bool { return len(r.unreported) > 0 || len(r.handledLate) > 0 }

func (rt *Runtime) trackRejection(promise *js.Object, handled bool) {
	all := &rt.rejections
	if !handled {
		all.lastID++
		r := &rejection{promise: promise, context: rt.Context(), id: all.lastID}
		js.Attach(promise, r)
		all.unreported = append(all.unreported, r)
		return
	}
	r := js.State[*rejection](promise)
	r.handled = true
	if r.reported {
		all.handledLate = append(all.handledLate, r)
	}
	// A loop that rejects and handles promises may never reach a report, so forget them as it goes.
	for last := len(all.unreported) - 1; last >= 0 && all.unreported[last].handled; last-- {
		all.unreported[last], all.unreported = nil, all.unreported[:last]
	}
}

func (rt *Runtime) reportRejections() {
	all := &rt.rejections
	for len(all.handledLate) > 0 {
		r := all.handledLate[0]
		all.handledLate = all.handledLate[1:]
		if !rt.EmitProcess("rejectionHandled", r.promise) {
			rt.Warn(fmt.Sprintf("Promise rejection was handled asynchronously (rejection id: %d)", r.id), "PromiseRejectionHandledWarning", "")
		}
	}
	batch := all.unreported
	all.unreported = nil
	for _, r := range batch {
		if !r.handled {
			r.reported = true
			rt.SetContext(r.context)
			rt.reportRejection(r)
		}
	}
}

func (rt *Runtime) reportRejection(r *rejection) {
	_, reason := js.PromiseState(r.promise)
	mode := rt.Flags.UnhandledRejections
	if mode == "strict" {
		rt.uncaught(rt.rejectionError(reason), nil, "unhandledRejection")
	}
	heard := rt.EmitProcess("unhandledRejection", reason, r.promise)
	switch {
	case mode == "none" || heard && mode != "warn":
	case mode == "" || mode == "throw":
		rt.uncaught(rt.rejectionError(reason), nil, "unhandledRejection")
	default:
		rt.warnOfRejection(reason, r.id)
		if mode == "warn-with-error-code" {
			rt.ExitCode = js.Int(1)
		}
	}
}

const rejectionOrigin = "This error originated either by throwing inside of an async function without a catch block, " +
	"or by rejecting a promise which was not handled with .catch()."

func hasStack(v js.Value) bool { return js.IsObject(v) && js.HasOwn(js.AsObject(v), "stack") }

// describeReason runs none of the script's code.
func describeReason(reason js.Value) string {
	switch js.BrandOf(reason) {
	case js.BrandNone:
		return reason.String()
	case js.BrandArray:
		return "[object Array]"
	default:
		return "#<Object>"
	}
}

func (rt *Runtime) rejectionError(reason js.Value) js.Value {
	if hasStack(reason) {
		return reason
	}
	err := rt.PlainError("Error", "ERR_UNHANDLED_REJECTION", rejectionOrigin+` The promise rejected with the reason "`+describeReason(reason)+`".`)
	js.Put(err, "name", js.Str("UnhandledPromiseRejection"))
	return err
}

func (rt *Runtime) warnOfRejection(reason js.Value, id int) {
	const kind = "UnhandledPromiseRejectionWarning"
	text := describeReason(reason)
	if hasStack(reason) {
		rt.Try(func() { text = js.Get(js.AsObject(reason), "stack").String() })
	}
	rt.Warn(text, kind, "")
	rt.Warn(fmt.Sprintf("Unhandled promise rejection. %s To terminate the node process on unhandled promise rejection, "+
		"use the CLI flag `--unhandled-rejections=strict` (see https://nodejs.org/api/cli.html#cli_unhandled_rejections_mode). "+
		"(rejection id: %d)", rejectionOrigin, id), kind, "")
}
