package fs

// This file lists folders: readdir, Dirent and Dir.

import (
	"context"
	"io/fs"
	"math"
	"path"

	"github.com/gonode/gonode/modules/fs/disk"
	"github.com/gonode/gonode/modules/stream"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

var direntShape = js.NewShape("name", "parentPath")

func (m *module) direntClass() *bind.Class {
	if m.dirent != nil {
		return m.dirent
	}
	m.direntType = js.NewSymbol("type")
	m.dirent = m.rt.NewClass(bind.ClassSpec{Name: "Dirent", Length: 3, Init: func(this *js.Object, c js.Call) {
		js.Put(this, "name", c.Argument(0))
		js.Put(this, "parentPath", c.Argument(2))
		js.Put(this, m.direntType, c.Argument(1))
	}})
	for i, t := range fileTypes {
		m.dirent.Method(t.test, 0, func(c js.Call) js.Value {
			return js.Bool(js.Get(js.AsObject(c.This), m.direntType).SameAs(js.Int(i + 1)))
		})
	}
	return m.dirent
}

func (m *module) newDirent(name, parent js.Value, mode fs.FileMode) *js.Object {
	dirent, kind := m.rt.Build(m.direntClass().Prototype, direntShape, name, parent), 0
	for i, t := range fileTypes {
		if t.goBit == mode {
			kind = i + 1
		}
	}
	js.Put(dirent, m.direntType, js.Int(kind))
	return dirent
}

// A listing turns the entries beneath one folder into values.
type listing struct {
	*module
	root    disk.Path
	given   js.Value
	options options
}

func (a *args) listing() listing {
	given := a.rt.UnwrapURL(a.at(0))
	return listing{options: a.options(1), module: a.module, root: a.checkPath(given, "path"), given: given}
}

func (l *listing) direntOf(e disk.Entry) *js.Object {
	parent := l.given
	if e.Folder != "" {
		parent = js.Str(path.Join(l.root.Given, e.Folder))
	}
	return l.newDirent(l.name(l.options, e.Name), parent, e.Type)
}

func readdir(a *args) task {
	l := a.listing()
	typed := l.options.get("withFileTypes").ToBoolean()
	recursive := !js.IsNullish(l.options.get("recursive")) && a.rt.CheckBool(l.options.get("recursive"), "options.recursive")
	return task{work: func(w *worker) (result, error) {
		entries, err := disk.List(l.root, recursive, w.room)
		return func(*worker) js.Value {
			values := make([]js.Value, len(entries))
			for i, e := range entries {
				switch {
				case typed:
					values[i] = l.direntOf(e)
				case e.Folder == "":
					values[i] = l.name(l.options, e.Name)
				default:
					values[i] = l.name(l.options, e.Folder+"/"+e.Name)
				}
			}
			return l.rt.NewArray(values...)
		}, err
	}}
}

// A dir is the state of a Dir. One operation at a time uses its cursor, and the rest wait.
type dir struct {
	listing
	cursor       *disk.Cursor
	batch        int
	entries      []disk.Entry
	closed, busy bool
	waiting      []func()
}

func opendir(a *args) task {
	d := &dir{listing: a.listing()}
	d.batch = a.rt.CheckInteger(js.Or(d.options.get("bufferSize"), js.Int(32)), "options.bufferSize", 1, math.MaxUint32)
	root, recursive := a.absolute(d.root), d.options.get("recursive").ToBoolean()
	life := a.rt.Loop.Context()
	if a.rt.OwnsProcess {
		life = context.Background() // which holds nothing, so that a Dir that is dropped gets collected
	}
	return task{work: func(*worker) (_ result, err error) {
		d.cursor, err = disk.OpenCursor(life, root, recursive)
		return func(*worker) js.Value { return js.Attach(d.dirClass().New(), d) }, err
	}}
}

func (d *dir) closedError() *js.Object {
	return d.rt.Error("ERR_DIR_CLOSED", "Directory handle was closed")
}

func (d *dir) take() js.Value {
	if len(d.entries) == 0 {
		return js.Null
	}
	e := d.entries[0]
	d.entries = d.entries[1:]
	return d.direntOf(e)
}

func (d *dir) refill() task {
	return task{work: func(*worker) (result, error) {
		entries, err := d.cursor.Next(d.batch)
		return func(*worker) js.Value {
			d.entries = entries
			return d.take()
		}, err
	}}
}

// enqueue runs an operation when its turn comes, unless the Dir is closed by then.
func (d *dir) enqueue(done stream.Result, operate func()) {
	switch {
	case d.busy:
		d.waiting = append(d.waiting, func() { d.enqueue(done, operate) })
	case d.closed:
		d.rt.NextTick(func() { done(nil, d.closedError()) })
	default:
		operate()
	}
}

func (d *dir) read(done stream.Result) {
	d.enqueue(done, func() {
		if len(d.entries) > 0 {
			entry := d.take()
			d.rt.NextTick(func() { done(entry, nil) })
			return
		}
		d.busy = true
		d.start(d.refill(), callbackForm, func(entry, err js.Value) {
			waiting := d.waiting
			d.busy, d.waiting = false, nil
			for _, next := range waiting {
				next()
			}
			done(entry, err)
		})
	})
}

func (d *dir) close(done stream.Result) {
	d.enqueue(done, func() {
		d.closed = true
		d.start(do(d.cursor.Close), callbackForm, done)
	})
}

func (d *dir) checkIdle() {
	if d.closed {
		panic(d.closedError())
	} else if d.busy {
		panic(d.rt.Error("ERR_DIR_CONCURRENT_OPERATION", "Cannot do synchronous work on directory handle with concurrent asynchronous operations"))
	}
}

func (d *dir) closeSync(js.Call) js.Value {
	d.checkIdle()
	d.closed = true
	return d.runNow(do(d.cursor.Close))
}

// either runs an operation for a callback, or else for a promise.
func (d *dir) either(callback js.Value, operate func(stream.Result)) js.Value {
	if callback == js.Undefined {
		return d.rt.Async(func(result *js.Deferred) { operate(stream.Settle(result)) })
	}
	d.rt.CheckFunction(callback, "callback")
	operate(func(value, err js.Value) {
		d.rt.Call(callback, js.Undefined, js.Or(err, js.Null), js.Or(value, js.Undefined))
	})
	return js.Undefined
}

func (d *dir) iterate(js.Call) js.Value {
	stop := func(cause js.Value, done stream.Done) { d.close(func(_, err js.Value) { done(js.Or(err, cause)) }) }
	return stream.Load(d.rt).Generate(stream.Source{Stop: stop, Next: func(give stream.Result) {
		d.read(func(entry, err js.Value) {
			if entry == js.Null || err != nil {
				stop(err, func(err js.Value) { give(nil, err) })
			} else {
				give(entry, nil)
			}
		})
	}})
}

func (m *module) dirClass() *bind.Class {
	if m.dir != nil {
		return m.dir
	}
	m.dir = m.rt.NewClass(bind.ClassSpec{Name: "Dir", Length: 3, Init: func(*js.Object, js.Call) { panic(m.rt.MissingArgs("handle")) }})
	methods := bind.MethodsOf[*dir](m.dir.Props, "Dir")
	methods.Getter("path", func(d *dir) js.Value { return d.given })
	methods.Method("read", 1, func(d *dir, c js.Call) js.Value {
		if d.closed && c.Argument(0) != js.Undefined {
			panic(d.closedError())
		}
		return d.either(c.Argument(0), d.read)
	})
	methods.Method("readSync", 0, func(d *dir, _ js.Call) js.Value {
		if d.checkIdle(); len(d.entries) > 0 {
			return d.take()
		}
		return m.runNow(d.refill())
	})
	methods.Method("close", 1, func(d *dir, c js.Call) js.Value { return d.either(c.Argument(0), d.close) })
	methods.Method("closeSync", 0, (*dir).closeSync)
	js.Define(m.dir.Prototype, js.SymAsyncIterator, methods.Method("entries", 0, (*dir).iterate), js.Hidden)
	methods.SymbolMethod(js.SymDispose, 0, func(d *dir, c js.Call) js.Value {
		if d.closed {
			return js.Undefined
		}
		return d.closeSync(c)
	})
	methods.SymbolMethod(js.SymAsyncDispose, 0, func(d *dir, _ js.Call) js.Value {
		if d.closed {
			return m.rt.Resolved(js.Undefined)
		}
		return d.either(js.Undefined, d.close)
	})
	return m.dir
}
