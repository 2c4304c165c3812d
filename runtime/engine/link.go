package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/dop251/goja"

	"github.com/gonode/gonode/runtime/engine/syntax"
)

// Link loads all that a module depends on, and connects their imports to their exports. load must
// give the same module for the same file. If Link throws, it can be tried again.
func (m *Module) Link(load func(referrer *Module, request Request) *Module) {
	var graph []*Module // dependencies first
	seen := map[*Module]bool{}
	var visit func(*Module)
	visit = func(m *Module) {
		if m.status != unlinked || seen[m] {
			return
		}
		seen[m] = true
		for _, request := range m.Requests[len(m.dependencies):] {
			m.dependencies = append(m.dependencies, load(m, request))
		}
		for _, dependency := range m.dependencies {
			visit(dependency)
		}
		graph = append(graph, m)
	}
	visit(m)
	for _, m := range graph {
		for _, entry := range m.Reexports {
			m.mustResolve(entry)
		}
		for _, entry := range m.Imports {
			m.imports[keyOf(entry.As).name].binding = *m.mustResolve(entry)
		}
	}
	for _, m := range graph {
		m.status = max(m.status, linked)
	}
}

func (m *Module) mustResolve(entry syntax.Import) *binding {
	b, ambiguous := m.resolveImport(entry, nil)
	if b != nil {
		return b
	}
	specifier := m.Requests[entry.Request].Specifier
	message := fmt.Sprintf("The requested module '%s' does not provide an export named '%s'", specifier, entry.Name)
	if s := m.dependencies[entry.Request].synthetic; ambiguous {
		message = fmt.Sprintf("The requested module '%s' contains conflicting star exports for name '%s'", specifier, entry.Name)
	} else if s != nil && s.Missing != nil {
		message = s.Missing(specifier, entry.Name, m.unit.text.Line(m.unit.text.Position(entry.Offset).Line))
	}
	panic(m.realm.syntaxError(m.unit, &syntax.Error{Message: message, Text: m.unit.text, Offset: entry.Offset}))
}

type exportQuery struct {
	module *Module
	name   string
}

func (m *Module) resolveImport(entry syntax.Import, asked map[exportQuery]bool) (b *binding, ambiguous bool) {
	from := m.dependencies[entry.Request]
	if !entry.Namespace {
		return from.resolveExport(entry.Name, asked)
	}
	if from.namespaceBinding == nil {
		from.namespaceBinding = &binding{new(Value)}
		*from.namespaceBinding.cell = from.Namespace()
	}
	return from.namespaceBinding, false
}

// resolveExport follows an export to the module that holds it.
func (m *Module) resolveExport(key string, asked map[exportQuery]bool) (b *binding, ambiguous bool) {
	if b = m.ownExport(key); b != nil || asked[exportQuery{m, key}] {
		return b, false
	}
	if asked == nil {
		asked = map[exportQuery]bool{}
	}
	asked[exportQuery{m, key}] = true
	if entry, ok := m.reexports[key]; ok {
		return m.resolveImport(entry, asked)
	}
	if key == "default" {
		return nil, false
	}
	for _, from := range m.starsWith(key) {
		found, ambiguous := from.resolveExport(key, asked)
		if ambiguous || found != nil && b != nil && found.cell != b.cell {
			return nil, true
		}
		if found != nil {
			b = found
		}
	}
	return b, false
}

// starsWith returns those modules of "export * from" that may have a name. An index file has thousands.
func (m *Module) starsWith(key string) []*Module {
	if m.stars == nil && len(m.Stars) > 0 {
		m.stars = map[string][]*Module{}
		for _, request := range m.Stars {
			names := map[string]bool{}
			m.dependencies[request].addExportNames(names, map[*Module]bool{})
			for name := range names {
				m.stars[name] = append(m.stars[name], m.dependencies[request])
			}
		}
	}
	return m.stars[key]
}

func (m *Module) addExportNames(names map[string]bool, seen map[*Module]bool) {
	if seen[m] {
		return
	}
	seen[m] = true
	own := slices.AppendSeq(slices.Collect(maps.Keys(m.exports)), maps.Keys(m.reexports))
	if m.synthetic != nil {
		own = m.synthetic.Names()
	}
	for _, key := range own {
		names[key] = true
	}
	for _, request := range m.Stars {
		m.dependencies[request].addExportNames(names, seen)
	}
}

// A namespace is the state of a module's namespace object.
type namespace struct {
	module   *Module
	target   *Object
	bindings map[string]*binding
	complete bool // the target has all its properties
}

// IsNamespace reports whether v is a module's namespace object. Its brand is BrandProxy.
func IsNamespace(v Value) bool { return State[*namespace](v) != nil }

// Namespace returns the object that holds all the exports of a linked module.
func (m *Module) Namespace() *Object {
	if m.namespace == nil {
		m.namespace = m.realm.newNamespace(m)
	}
	return m.namespace
}

func (ns *namespace) lookUp(key string) *binding {
	b, known := ns.bindings[key]
	if !known {
		if b, _ = ns.module.resolveExport(key, nil); b != nil {
			ns.bindings[key] = b
		}
	}
	return b
}

// fill lists the exports in the target. Reading one export needs none of that.
func (ns *namespace) fill() *Object {
	if ns.complete {
		return ns.target
	}
	ns.complete = true
	names := map[string]bool{}
	ns.module.addExportNames(names, map[*Module]bool{})
	for _, key := range slices.SortedFunc(maps.Keys(names), func(a, b string) int { return Str(a).CompareTo(Str(b)) }) {
		if ns.lookUp(key) != nil {
			Define(ns.target, key, Undefined, Writable|Enumerable)
		}
	}
	base := filled(ns.target)
	base.extensible, base.lastSortedPropLen = false, len(base.propNames)
	return ns.target
}

func (r *Realm) newNamespace(m *Module) *Object {
	ns := &namespace{module: m, target: r.Create(nil), bindings: map[string]*binding{}}
	Define(ns.target, SymToStringTag, Str("Module"), 0)
	describe := func(_ *Object, key string) (d descriptor) {
		if b := ns.lookUp(key); b != nil {
			ns.fill()
			d = descriptor{Value: r.read(*b, key), Writable: goja.FLAG_TRUE, Enumerable: goja.FLAG_TRUE, Configurable: goja.FLAG_FALSE}
		}
		return d
	}
	proxy := r.VM.NewProxy(ns.target, &goja.ProxyTrapConfig{
		Get: func(_ *Object, key string, _ Value) Value {
			if b := ns.lookUp(key); b != nil {
				return r.read(*b, key)
			}
			return Undefined
		},
		GetOwnPropertyDescriptor: describe,
		DefineProperty: func(_ *Object, key string, d descriptor) bool {
			current := describe(nil, key)
			return current.Value != nil && !d.IsAccessor() && d.Configurable != goja.FLAG_TRUE && d.Enumerable != goja.FLAG_FALSE &&
				d.Writable != goja.FLAG_FALSE && (d.Value == nil || d.Value.SameAs(current.Value))
		},
		DefinePropertySym: func(_ *Object, key *Symbol, d descriptor) bool {
			i := implOf(ns.fill())
			return defineSym.on(i)(i.data, key, d, false)
		},
		Has:               func(_ *Object, key string) bool { return ns.lookUp(key) != nil },
		Set:               func(*Object, string, Value, Value) bool { return false },
		SetSym:            func(*Object, *Symbol, Value, Value) bool { return false },
		DeleteProperty:    func(_ *Object, key string) bool { return ns.lookUp(key) == nil },
		OwnKeys:           func(*Object) *Object { return r.NewArray(append(Keys(ns.fill(), true), SymToStringTag)...) },
		SetPrototypeOf:    func(_, proto *Object) bool { return proto == nil },
		IsExtensible:      func(*Object) bool { return ns.fill() == nil },
		PreventExtensions: func(*Object) bool { return ns.fill() != nil },
	})
	return Attach(r.VM.ToValue(proxy).(*Object), ns)
}
