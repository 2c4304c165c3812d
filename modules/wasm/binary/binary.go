// Package binary reads and writes the few parts of WebAssembly's binary format that wazero keeps
// to itself: what a module imports and exports, and in which order.
package binary

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

const header = "\x00asm\x01\x00\x00\x00"

// The sections that are read or written.
const (
	CustomSection   = 0
	TypeSection     = 1
	ImportSection   = 2
	FunctionSection = 3
	TableSection    = 4
	MemorySection   = 5
	GlobalSection   = 6
	ExportSection   = 7
	CodeSection     = 10
)

// A Kind is a sort of thing that is imported or exported.
type Kind byte

// The kinds.
const (
	Function Kind = iota
	Table
	Memory
	Global
	Tag
)

func (k Kind) String() string { return [...]string{"function", "table", "memory", "global", "tag"}[k] }

// A Signature is a function's type, with one byte for each value.
type Signature struct{ Params, Results string }

// An Entry is an import or an export.
type Entry struct {
	Module, Name string
	Kind         Kind
	// Type is encoded as in an import. It is known for each import, and for an exported table.
	Type []byte
	// Index is an export's, or that of an imported function's signature.
	Index int
}

// A Section is one part of a module.
type Section struct {
	ID   byte
	Body []byte
}

// A Module is a binary, taken apart.
type Module struct {
	Sections         []Section
	Signatures       []Signature
	Imports, Exports []Entry
	Custom           map[string][][]byte
}

// A reader gives zeros once it has failed.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) take(size int) (taken []byte) {
	if size > len(r.data) {
		r.data, r.failed = nil, true
		return []byte{0}
	}
	taken, r.data = r.data[:size], r.data[size:]
	return taken
}

func (r *reader) number() int {
	n, size := binary.Uvarint(r.data)
	if size <= 0 || n >= 1<<32 {
		r.data, r.failed = nil, true
		return 0
	}
	r.take(size)
	return int(n)
}

func (r *reader) text() string { return string(r.take(r.number())) }

func (r *reader) each(read func()) {
	for count := r.number(); count > 0 && !r.failed; count-- {
		read()
	}
}

func (r *reader) kind() Kind {
	kind := Kind(r.take(1)[0])
	r.failed = r.failed || kind > Tag
	return min(kind, Tag)
}

func (r *reader) typeOf(kind Kind) []byte {
	start := r.data
	switch kind {
	case Global:
		r.take(2)
	case Tag:
		r.take(1)
		fallthrough
	case Function:
		r.number()
	case Table:
		r.take(1)
		fallthrough
	case Memory:
		for range 1 + r.take(1)[0]&1 {
			r.number()
		}
	}
	return start[:len(start)-len(r.data)]
}

// Parse does not validate: it fails only on what it cannot take apart.
func Parse(data []byte) (*Module, error) {
	if len(data) == 0 {
		return nil, errors.New("BufferSource argument is empty")
	} else if !bytes.HasPrefix(data, []byte(header[:4])) {
		return nil, fmt.Errorf("expected magic word 00 61 73 6d, found % x @+0", data[:min(len(data), 4)])
	} else if !bytes.HasPrefix(data, []byte(header)) {
		return nil, errors.New("expected version 01 00 00 00 @+4")
	}
	m := &Module{Custom: map[string][][]byte{}}
	var tables [][]byte
	for all := (&reader{data: data[len(header):]}); len(all.data) > 0; {
		section := Section{ID: all.take(1)[0], Body: all.take(all.number())}
		r := &reader{data: section.Body}
		if m.read(section.ID, r, &tables); all.failed || r.failed {
			return nil, fmt.Errorf("malformed or unsupported section (code %d)", section.ID)
		}
		m.Sections = append(m.Sections, section)
	}
	return m, nil
}

func (m *Module) read(id byte, r *reader, tables *[][]byte) {
	switch id {
	case CustomSection:
		name := r.text()
		m.Custom[name] = append(m.Custom[name], r.data)
	case TypeSection:
		r.each(func() {
			r.failed = r.take(1)[0] != 0x60
			m.Signatures = append(m.Signatures, Signature{r.text(), r.text()})
		})
	case ImportSection:
		r.each(func() {
			e := Entry{Module: r.text(), Name: r.text(), Kind: r.kind()}
			if e.Type = r.typeOf(e.Kind); e.Kind == Table {
				*tables = append(*tables, e.Type)
			} else if e.Kind == Function {
				e.Index = (&reader{data: e.Type}).number()
			}
			m.Imports = append(m.Imports, e)
		})
		r.failed = r.failed || len(r.data) > 0
	case TableSection:
		r.each(func() { *tables = append(*tables, r.typeOf(Table)) })
	case ExportSection:
		r.each(func() {
			e := Entry{Name: r.text(), Kind: r.kind(), Index: r.number()}
			if e.Kind == Table && e.Index < len(*tables) {
				e.Type = (*tables)[e.Index]
			}
			m.Exports = append(m.Exports, e)
		})
	}
}

// Number encodes an unsigned integer.
func Number(n int) []byte { return binary.AppendUvarint(nil, uint64(n)) }

// Signed encodes a signed integer.
func Signed(n int64) (out []byte) {
	for ; n < -64 || n > 63; n >>= 7 {
		out = append(out, byte(n)|0x80)
	}
	return append(out, byte(n)&0x7f)
}

// Sized encodes bytes after their length.
func Sized[T string | []byte](data T) []byte { return append(Number(len(data)), data...) }

// List returns a section of items.
func List(id byte, items ...[]byte) Section {
	return Section{id, append(Number(len(items)), slices.Concat(items...)...)}
}

// Import encodes the entry as an item of the import section.
func (e Entry) Import() []byte {
	return slices.Concat(Sized(e.Module), Sized(e.Name), []byte{byte(e.Kind)}, e.Type)
}

// Export encodes the entry as an item of the export section.
func (e Entry) Export() []byte {
	return slices.Concat(Sized(e.Name), []byte{byte(e.Kind)}, Number(e.Index))
}

// Encode encodes the signature as an item of the type section.
func (s Signature) Encode() []byte {
	return slices.Concat([]byte{0x60}, Sized(s.Params), Sized(s.Results))
}

// Assemble returns the binary of a module.
func Assemble(sections ...Section) []byte {
	data := []byte(header)
	for _, section := range sections {
		data = append(append(append(data, section.ID), Number(len(section.Body))...), section.Body...)
	}
	return data
}
