package runtime

import js "github.com/gonode/gonode/runtime/engine"

// A Revive makes, in the runtime that receives a message, an object that another has sent. It runs
// on that runtime's goroutine, so it must hold nothing of the sender's realm.
type Revive func(*Runtime) *js.Object

// A Cloneable is the attached state of an object that structured cloning can copy, such as a Blob.
type Cloneable interface {
	Clone() Revive
}

// A Transferable is the attached state of an object that a transfer list can move, such as a
// MessagePort.
type Transferable interface {
	// CheckTransfer throws if the object cannot be moved now.
	CheckTransfer()
	// Transfer leaves the object unusable. discard, which may be nil, frees what was taken from it
	// if the message is never received. It may be called from any goroutine.
	Transfer() (revive Revive, discard func())
}

// Uncloneable is attached to an object that structured cloning must refuse.
type Uncloneable bool

// UncloneableClass is attached to the prototype of such objects, at no cost to each.
type UncloneableClass bool
