package gonode

import (
	"errors"
	"strconv"

	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
)

// ErrEnded is for a call into a script that has ended, or that ends before it answers.
var ErrEnded = errors.New("the script has ended")

// An Error is a value that a script threw, or rejected a promise with.
type Error struct {
	// Message is the value's text if it is not an error object, and the others are then empty.
	Name, Code, Message string
	// Stack is the error's stack property: its name and message, and a line for each call.
	Stack string
}

// Error returns the stack, if there is one.
func (e *Error) Error() string {
	if e.Stack == "" {
		return e.Message
	}
	return e.Stack
}

func errorOf(rt *runtime.Runtime, thrown js.Value) *Error {
	e := &Error{Message: js.Describe(thrown)}
	for name, field := range map[string]*string{"name": &e.Name, "code": &e.Code, "message": &e.Message, "stack": &e.Stack} {
		rt.Try(func() { // a getter may throw
			if v := js.Get(js.AsObject(thrown), name); js.IsString(v) {
				*field = js.ToString(v)
			}
		})
	}
	if js.IsString(thrown) {
		e.Message = js.ToString(thrown)
	}
	return e
}

// An ExitError is an exit code other than 0.
type ExitError struct{ Code int }

func (e *ExitError) Error() string { return "exit code " + strconv.Itoa(e.Code) }
