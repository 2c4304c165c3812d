package engine

import (
	"github.com/gonode/gonode/runtime/engine/syntax"
)

// A Request is a module that another one asks for.
type Request = syntax.Request

// A Module is an ES module, or something else that can be imported as one. It is linked, then
// evaluated.
type Module struct {
	// URL names the module.
	URL string
	// InitMeta, if set, fills in import.meta when that is first read.
	InitMeta func(meta *Object)

	realm *Realm
	syntax.Module
	dependencies []*Module // one for each request, once it is loaded
	synthetic    *Synthetic

	unit        *unit
	script      *Script
	body        coroutine
	imports     map[name]*importBinding
	exports     map[string]*binding
	exportSlots []int // where in the module's stash each of Exports is
	reexports   map[string]syntax.Import
	stars       map[string][]*Module

	meta, namespace, resources *Object
	namespaceBinding           *binding

	evaluation
}

// A binding is where an exported value lives. The cell is nil until the variable is initialised.
type binding struct{ cell *Value }

// An importBinding is an imported name. Linking points it at the exporter's cell.
type importBinding struct {
	binding
	local string
	realm *Realm
}

func (r *Realm) read(b binding, variable string) Value {
	if *b.cell == nil {
		r.Throwf("ReferenceError", "Cannot access '%s' before initialization", variable)
	}
	return *b.cell
}

// An importLoad is the instruction that reads an imported name.
type importLoad struct {
	*importBinding
	callee bool
}

func (l *importLoad) exec(m *machine) {
	v := l.realm.read(l.binding, l.local)
	if l.callee {
		m.push(Undefined)
	}
	m.push(v)
	m.pc++
}

// CompileModule compiles an ES module, or throws a SyntaxError. The source's name is its URL.
func (r *Realm) CompileModule(source Source) *Module {
	m := &Module{URL: source.Name, realm: r, exports: map[string]*binding{}}
	m.unit = &unit{source: source, module: m}
	tree := r.parse(m.unit, syntax.Options{Goal: syntax.ESModule})
	m.Module = *tree.Module
	m.imports = make(map[name]*importBinding, len(m.Imports))
	for _, entry := range m.Imports {
		m.imports[keyOf(entry.As).name] = &importBinding{local: entry.As, realm: r}
	}
	m.reexports = make(map[string]syntax.Import, len(m.Reexports))
	for _, entry := range m.Reexports {
		m.reexports[entry.As] = entry
	}
	m.script = &Script{r.generate(m.unit, tree, false, true, nil), m.unit}
	m.instantiate()
	return m
}

// locateExports reads, from the code of syntax.ExportsFunction, where the exported variables are.
func (m *Module) locateExports(reader *program) {
	for _, in := range reader.code {
		switch implName(partsOf(in)) {
		case "goja.loadStashLex":
			m.exportSlots = append(m.exportSlots, int(*operand[uint32](in)))
		case "goja.loadStash":
			m.exportSlots = append(m.exportSlots, ^int(*operand[uint32](in)))
		}
	}
}

// instantiate creates the module's variables and functions, and runs none of its statements.
func (m *Module) instantiate() {
	r := m.realm
	m.body.generator = AsObject(r.Call(r.Run(m.script), Undefined))
	variables := suspendedIn(m.body.generator).stash.values
	for i, slot := range m.exportSlots {
		if slot < 0 { // a var, which starts as undefined
			slot = ^slot
			variables[slot] = Or(variables[slot], Undefined)
		}
		m.exports[m.Exports[i].Name] = &binding{&variables[slot]}
	}
}

func (m *Module) importMeta() Value {
	if m.meta == nil {
		if m.meta = m.realm.Create(nil); m.InitMeta != nil {
			m.InitMeta(m.meta)
		}
	}
	return m.meta
}

func (m *Module) resourceList() *Object {
	if m.resources == nil {
		m.resources = m.realm.newResourceList()
	}
	return m.resources
}

// Synthetic describes a module whose exports come from Go. Only those that are asked for are read.
type Synthetic struct {
	// Names lists the exports, and Has tests for one.
	Names func() []string
	Has   func(name string) bool
	// Evaluate runs the module, and returns how to read its exports.
	Evaluate func() (get func(name string) Value)
	// Missing, if set, words the error for an import that it does not provide. line is the
	// importer's, where the name stands.
	Missing func(specifier, name, line string) string

	get func(name string) Value
}

// NewSyntheticModule returns a module that has no source.
func (r *Realm) NewSyntheticModule(url string, synthetic Synthetic) *Module {
	return &Module{URL: url, realm: r, synthetic: &synthetic, exports: map[string]*binding{}}
}

// IsSynthetic reports whether the module has no source.
func (m *Module) IsSynthetic() bool { return m.synthetic != nil }

// Refresh reads a synthetic module's exports again, if it has been evaluated.
func (m *Module) Refresh() {
	if get := m.synthetic.get; get != nil {
		for key, b := range m.exports {
			*b.cell = get(key)
		}
	}
}

// ownExport returns nil unless the module itself holds the export.
func (m *Module) ownExport(key string) *binding {
	b := m.exports[key]
	if s := m.synthetic; b == nil && s != nil && s.Has(key) {
		v := Undefined
		if s.get != nil {
			v = s.get(key)
		}
		b = &binding{&v}
		m.exports[key] = b
	}
	return b
}

// An ImportCall is an import() expression that the host must serve, by settling Result with a
// module's namespace. What the host throws rejects it.
type ImportCall struct {
	Request
	Referrer string // the name of the source that it stands in
	Result   *Deferred
}

func (r *Realm) importCall(u *unit, specifier, options Value) *Object {
	return r.Async(func(d *Deferred) {
		call := ImportCall{Request{Specifier: ToString(specifier), Attributes: r.importAttributes(options)}, u.source.Name, d}
		switch {
		case u.source.Import != nil:
			u.source.Import(call)
		case r.Import != nil:
			r.Import(call)
		default:
			r.Throwf("Error", "Not supported")
		}
	})
}

func (r *Realm) importAttributes(options Value) map[string]string {
	if options != Undefined && AsObject(options) == nil {
		r.Throwf("TypeError", "The second argument of import() must be an object")
	}
	with := Get(AsObject(options), "with")
	if with == Undefined {
		return nil
	}
	if AsObject(with) == nil {
		r.Throwf("TypeError", "The 'options.with' must be an object")
	}
	attributes := map[string]string{}
	for _, key := range Keys(AsObject(with), false) {
		value := Get(AsObject(with), KeyOf(key))
		if !IsString(value) {
			r.Throwf("TypeError", "Import attribute values must be strings")
		}
		attributes[key.String()] = value.String()
	}
	return attributes
}
