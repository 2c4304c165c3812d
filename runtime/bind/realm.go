// Package bind is for writing a Node module in Go: classes, argument checks, coded errors and bytes.
//
// A check returns the Go value of a good argument and throws Node's error for a bad one. A function
// that makes an error returns it: throw it with panic, or pass it to a callback.
package bind

import js "github.com/gonode/gonode/runtime/engine"

// A Realm is an engine realm that knows Node's conventions.
type Realm struct {
	*js.Realm

	// LoadBuffer, if set, fills in BufferPrototype. It is called when the first Buffer is made.
	LoadBuffer func()

	bufferPrototype *js.Object
	bufferLoaded    bool
	codedPrototypes map[string]*js.Object
}

// NewRealm returns a realm with the standard built-ins.
func NewRealm() *Realm {
	r := &Realm{Realm: js.New()}
	r.StackHeader = codedHeader
	return r
}
