package vm

// This file is vm.SourceTextModule and vm.SyntheticModule, on which Jest runs ES modules.

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// A record is the state of a vm.Module.
type record struct {
	*js.Module
	object *js.Object
	in     *context
	// dependencies has a module for each request, once asked, the promise of the linker's answers, is fulfilled.
	dependencies []*record
	asked        *js.Object
	linkFailure  js.Value
	values       map[string]js.Value // the exports of a synthetic module
}

func (r *record) status() (name string, failure js.Value) {
	switch name, failure = r.Status(); {
	case r.linkFailure != nil:
		return "errored", r.linkFailure
	case name == "unlinked" && r.asked != nil:
		return "linking", nil
	}
	return name, failure
}

func (m *module) requireStatus(r *record, rule string, allowed ...string) {
	if name, _ := r.status(); !slices.Contains(allowed, name) {
		panic(m.Error("ERR_VM_MODULE_STATUS", "Module status %s", rule))
	}
}

func (m *module) defineModules(exports bind.Props) {
	base := m.NewClass(bind.ClassSpec{Name: "Module"})
	base.InspectAs("status", "identifier", "context")
	methods := bind.MethodsOf[*record](base.Props, "Module")
	methods.Getter("identifier", func(r *record) js.Value { return js.Str(r.URL) })
	methods.Getter("context", func(r *record) js.Value {
		if r.in == nil {
			return js.Undefined
		}
		return r.in.handle
	})
	methods.Getter("status", func(r *record) js.Value {
		name, _ := r.status()
		return js.Str(name)
	})
	methods.Getter("error", func(r *record) js.Value {
		m.requireStatus(r, "must be errored", "errored")
		_, failure := r.status()
		return failure
	})
	methods.Getter("namespace", func(r *record) js.Value {
		if name, _ := r.Status(); name == "unlinked" {
			panic(m.Error("ERR_VM_MODULE_STATUS", "Module status must not be unlinked or linking"))
		}
		return r.Namespace()
	})
	methods.Method("link", 1, func(r *record, c js.Call) js.Value {
		return m.Async(func(d *js.Deferred) { m.link(r, c.Argument(0), d) })
	})
	methods.Method("evaluate", 0, func(r *record, c js.Call) js.Value {
		return m.Async(func(d *js.Deferred) {
			limits := m.limitsOf(m.CheckOptions(c.Argument(0), "options"))
			m.requireStatus(r, "must be one of linked, evaluated, or errored", "linked", "evaluated", "errored")
			if r.linkFailure != nil {
				panic(r.linkFailure)
			}
			m.runIn(r.in, limits, func() { d.Resolve(r.Evaluate()) })
		})
	})
	exports.Value("Module", base.Constructor)
	exports.Value("SourceTextModule", m.sourceTextClass(base))
	exports.Value("SyntheticModule", m.syntheticClass(base))
}

func (m *module) newRecord(this, options *js.Object) (r *record, identifier string) {
	m.WarnOnce("VM Modules is an experimental feature and might change at any time", "ExperimentalWarning", "")
	r = &record{object: this}
	if given := js.Get(options, "context"); given != js.Undefined {
		if r.in = m.findContext(m.CheckObject(given, "context")); r.in == nil {
			panic(m.InvalidArgType("options.context", given, "vm.Context"))
		}
	}
	if given := js.Get(options, "identifier"); given != js.Undefined {
		return r, m.CheckString(given, "options.identifier")
	}
	m.unnamed++
	return r, fmt.Sprintf("vm:module(%d)", m.unnamed-1)
}

func (m *module) sourceTextClass(base *bind.Class) *js.Object {
	class := m.NewClass(bind.ClassSpec{Name: "SourceTextModule", Length: 1, Extends: base.Constructor, Init: func(this *js.Object, c js.Call) {
		text, options := m.CheckString(c.Argument(0), "sourceText"), m.CheckOptions(c.Argument(1), "options")
		r, identifier := m.newRecord(this, options)
		source := m.sourceOf(text, options, identifier, func() js.Value { return this })
		source.World = r.in.worldOrNil()
		m.compiling(func() { r.Module = m.CompileModule(source) })
		if initialize := js.Get(options, "initializeImportMeta"); initialize != js.Undefined {
			m.CheckFunction(initialize, "options.initializeImportMeta")
			r.InitMeta = func(meta *js.Object) { m.Call(initialize, js.Undefined, meta, this) }
		}
		js.Attach(this, r)
	}})
	methods := bind.MethodsOf[*record](class.Props, "SourceTextModule")
	requests := func(r *record, show func(js.Request) js.Value) js.Value {
		list := m.NewArray()
		for _, request := range r.Requests {
			js.Push(list, show(request))
		}
		return m.Freeze(list)
	}
	methods.Getter("dependencySpecifiers", func(r *record) js.Value {
		return requests(r, func(request js.Request) js.Value { return js.Str(request.Specifier) })
	})
	methods.Getter("moduleRequests", func(r *record) js.Value {
		return requests(r, func(request js.Request) js.Value {
			return m.Build(nil, js.NewShape("specifier", "attributes", "phase"), js.Str(request.Specifier), m.attributesOf(request), js.Str("evaluation"))
		})
	})
	methods.Void("linkRequests", 1, func(r *record, c js.Call) {
		m.requireStatus(r, "must be unlinked", "unlinked")
		m.adopt(r, m.CheckArray(c.Argument(0), "modules"))
	})
	methods.Void("instantiate", 0, func(r *record, _ js.Call) { m.instantiate(r) })
	methods.Method("hasTopLevelAwait", 0, func(r *record, _ js.Call) js.Value { return js.Bool(r.Awaits) })
	methods.Method("hasAsyncGraph", 0, func(r *record, _ js.Call) js.Value {
		m.requireStatus(r, "must be instantiated", "linked", "evaluating", "evaluated", "errored")
		return js.Bool(r.GraphAwaits())
	})
	return class.Constructor
}

func (m *module) syntheticClass(base *bind.Class) *js.Object {
	class := m.NewClass(bind.ClassSpec{Name: "SyntheticModule", Length: 2, Extends: base.Constructor, Init: func(this *js.Object, c js.Call) {
		names, evaluate := m.CheckStrings(c.Argument(0), "exportNames"), m.CheckFunction(c.Argument(1), "evaluateCallback")
		r, identifier := m.newRecord(this, m.CheckOptions(c.Argument(2), "options"))
		r.values = map[string]js.Value{}
		for _, name := range names {
			r.values[name] = js.Undefined
		}
		r.Module = m.NewSyntheticModule(identifier, js.Synthetic{
			Names: func() []string { return names },
			Has:   func(name string) bool { return r.values[name] != nil },
			Evaluate: func() func(string) js.Value {
				m.Call(evaluate, this)
				return func(name string) js.Value { return r.values[name] }
			},
		})
		m.instantiate(r)
		js.Attach(this, r)
	}})
	methods := bind.MethodsOf[*record](class.Props, "SyntheticModule")
	methods.Void("link", 0, func(*record, js.Call) {}) // it has nothing to link
	methods.Void("setExport", 2, func(r *record, c js.Call) {
		name := m.CheckString(c.Argument(0), "name")
		if r.values[name] == nil {
			m.Throwf("ReferenceError", "Export '%s' is not defined in module", name)
		}
		r.values[name] = c.Argument(1)
		r.Refresh()
	})
	return class.Constructor
}

func (m *module) attributesOf(request js.Request) *js.Object {
	attributes := m.Create(nil)
	for _, key := range slices.Sorted(maps.Keys(request.Attributes)) {
		js.Put(attributes, key, js.Str(request.Attributes[key]))
	}
	return attributes
}

func (m *module) recordOf(v js.Value) *record {
	r := js.State[*record](v)
	if r == nil {
		panic(m.Error("ERR_VM_MODULE_NOT_MODULE", "Provided module is not an instance of Module"))
	}
	return r
}

// adopt takes the modules that a record's requests name.
func (m *module) adopt(r *record, given []js.Value) {
	if len(given) != len(r.Requests) {
		panic(m.PlainError("TypeError", "ERR_MODULE_LINK_MISMATCH", "Modules to be linked mismatch the module requests"))
	}
	dependencies := make([]*record, len(given))
	for i, v := range given {
		if dependencies[i] = m.recordOf(v); dependencies[i].in != r.in {
			panic(m.Error("ERR_VM_MODULE_DIFFERENT_CONTEXT", "Linked modules must use the same context"))
		}
	}
	r.dependencies = dependencies
}

// link asks the linker about every module that a record leads to, a level at a time. Graphs that are
// being linked together share their answers.
func (m *module) link(root *record, linker js.Value, done *js.Deferred) {
	m.CheckFunction(linker, "linker")
	if name, _ := root.status(); name == "linked" {
		panic(m.Error("ERR_VM_MODULE_ALREADY_LINKED", "Module has already been linked"))
	}
	m.requireStatus(root, "must be unlinked", "unlinked")
	seen := map[*record]bool{}
	var descend func(level []*record) js.Value
	descend = func(level []*record) js.Value {
		var asked []*record
		var answers []js.Value
		for _, r := range level {
			if name, _ := r.Status(); name == "unlinked" && !seen[r] {
				seen[r], asked, answers = true, append(asked, r), append(answers, m.ask(r, linker))
			}
		}
		if len(asked) == 0 {
			m.instantiate(root)
			return js.Undefined
		}
		return m.all(answers, func([]js.Value) js.Value {
			var next []*record
			for _, r := range asked {
				next = append(next, r.dependencies...)
			}
			return descend(next)
		})
	}
	m.Await(descend([]*record{root}), done.Resolve, func(reason js.Value) {
		root.linkFailure = reason
		done.Reject(reason)
	})
}

func (m *module) ask(r *record, linker js.Value) *js.Object {
	if r.asked == nil {
		answered := m.NewPromise()
		r.asked = answered.Promise
		answered.Attempt(func() {
			var answers []js.Value
			for _, request := range r.Requests {
				attributes := m.attributesOf(request)
				answers = append(answers, m.Call(linker, js.Undefined, js.Str(request.Specifier), r.object, m.Record(js.NewShape("attributes", "assert"), attributes, attributes)))
			}
			answered.Resolve(m.all(answers, func(given []js.Value) js.Value {
				m.adopt(r, given)
				return js.Undefined
			}))
		})
	}
	return r.asked
}

func (m *module) all(promises []js.Value, then func([]js.Value) js.Value) *js.Object {
	all := m.Call(m.Intrinsic("Promise.all"), m.Intrinsic("Promise"), m.NewArray(promises...))
	return m.Then(all, func(results js.Value) js.Value { return then(js.Elements(js.AsObject(results))) }, nil)
}

func (m *module) instantiate(root *record) {
	records := map[*js.Module]*record{root.Module: root}
	root.Link(func(referrer *js.Module, request js.Request) *js.Module {
		r := records[referrer]
		if r.dependencies == nil {
			panic(m.Error("ERR_VM_MODULE_LINK_FAILURE", "request for '%s' can not be resolved on module '%s' that is not linked", request.Specifier, r.URL))
		}
		for _, dependency := range r.dependencies {
			records[dependency.Module] = dependency
		}
		return r.dependencies[slices.IndexFunc(r.Requests, func(other js.Request) bool {
			return other.Specifier == request.Specifier && maps.Equal(other.Attributes, request.Attributes)
		})].Module
	})
}

// importThrough serves import() with a script's own function, which gives a module or its namespace.
func (m *module) importThrough(importer js.Value, referrer func() js.Value) func(js.ImportCall) {
	return func(call js.ImportCall) {
		answer := m.Call(importer, js.Undefined, js.Str(call.Specifier), referrer(), m.attributesOf(call.Request), js.Str("evaluation"))
		call.Result.Resolve(m.Then(answer, func(v js.Value) js.Value {
			if js.IsNamespace(v) {
				return v
			}
			if _, failure := m.recordOf(v).status(); failure != nil {
				panic(failure)
			}
			return js.Get(js.AsObject(v), "namespace")
		}, nil))
	}
}
