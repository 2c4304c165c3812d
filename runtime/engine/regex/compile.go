package regex

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

type opcode uint8

const (
	opUnit      opcode = iota // match the code unit x, forwards
	opSet                     // match one character of set
	opRun                     // match x to y characters of set, as many as possible
	opSplit                   // go on, and on failure go to x
	opSplitLazy               // go to x, and on failure go on
	opJump                    // go to x
	opSave                    // store the position in register x
	opClear                   // unset the registers from x up to y
	opCount                   // start counting repeats in register x
	opLoop                    // repeat x to y times, counted in reg; then go to exit
	opRepeated                // count a repeat of the loop at x; y is set if it could be empty
	opLook                    // match what follows without moving; then go to x
	opAssert                  // test the position as node says
	opBackreference
	opMatch
)

type instruction struct {
	op        opcode
	backwards bool
	x, y      int32
	reg, exit int32
	set       *table
	node      *node
}

// A table is a set, with its answers for ASCII at hand.
type table struct {
	ascii [utf8.RuneSelf]bool
	other charSet
}

func tabulate(set charSet) *table {
	t := &table{other: set}
	for c := range t.ascii {
		t.ascii[c] = set(rune(c))
	}
	return t
}

func (t *table) has(c rune) bool {
	if uint32(c) < utf8.RuneSelf {
		return t.ascii[c]
	}
	return t.other(c)
}

type program struct {
	code      []instruction
	registers int // two for each group, then two for each counted loop
	pairs     bool
	anchored  bool   // it can match only at the start of the input
	first     *table // the characters that a match can start with; nil if it can be empty
}

func compile(pattern *Pattern) *program {
	p := &program{registers: 2 * pattern.Groups, pairs: pattern.Flags.ByCodePoint(), anchored: anchored(pattern.root)}
	p.node(pattern.root, false)
	p.emit(instruction{op: opMatch})
	if !canBeEmpty(pattern.root) {
		p.first = &table{other: anything}
		addFirst(pattern.root, &p.first.ascii)
	}
	return p
}

func (p *program) emit(in instruction) int32 {
	p.code = append(p.code, in)
	return p.here() - 1
}

func (p *program) here() int32 { return int32(len(p.code)) }

// asSet returns the set of a node that matches exactly one character.
func asSet(n *node) charSet {
	switch n.kind {
	case literal:
		return func(c rune) bool { return c == n.char }
	case oneOf:
		return n.set
	default:
		return nil
	}
}

func (p *program) node(n *node, backwards bool) {
	switch n.kind {
	case literal, oneOf:
		if n.kind == literal && !backwards && n.char <= 0xffff && !utf16.IsSurrogate(n.char) {
			p.emit(instruction{op: opUnit, x: n.char})
		} else {
			p.emit(instruction{op: opSet, set: tabulate(asSet(n)), backwards: backwards})
		}
	case sequence:
		for i, child := range n.children {
			if backwards {
				child = n.children[len(n.children)-1-i]
			}
			p.node(child, backwards)
		}
	case choice:
		p.choice(n.children, backwards)
	case capture:
		first, second := int32(2*n.min), int32(2*n.min+1)
		if backwards {
			first, second = second, first
		}
		p.emit(instruction{op: opSave, x: first})
		p.node(n.children[0], backwards)
		p.emit(instruction{op: opSave, x: second})
	case repeat:
		p.repeat(n, backwards)
	case look:
		start := p.emit(instruction{op: opLook, node: n})
		p.node(n.children[0], n.behind)
		p.emit(instruction{op: opMatch})
		p.code[start].x = p.here()
	case backreference:
		p.emit(instruction{op: opBackreference, node: n, backwards: backwards})
	case inputStart, inputEnd, lineStart, lineEnd, wordBoundary:
		p.emit(instruction{op: opAssert, node: n})
	}
}

func (p *program) choice(alternatives []*node, backwards bool) {
	var jumps []int32
	last := len(alternatives) - 1
	for _, alternative := range alternatives[:last] {
		split := p.emit(instruction{op: opSplit})
		p.node(alternative, backwards)
		jumps = append(jumps, p.emit(instruction{op: opJump}))
		p.code[split].x = p.here()
	}
	p.node(alternatives[last], backwards)
	for _, jump := range jumps {
		p.code[jump].x = p.here()
	}
}

func (p *program) repeat(n *node, backwards bool) {
	child := n.children[0]
	if set := asSet(child); set != nil && !backwards && (!n.lazy || n.min == n.max) {
		p.emit(instruction{op: opRun, set: tabulate(set), x: int32(n.min), y: int32(n.max)})
		return
	}
	body := func() {
		if n.firstGroup < n.endGroup {
			p.emit(instruction{op: opClear, x: int32(2 * n.firstGroup), y: int32(2 * n.endGroup)})
		}
		p.node(child, backwards)
	}
	empty := canBeEmpty(child)
	if !empty && n.min <= 1 && (n.max == unbounded || n.max == 1) {
		p.uncounted(n, body)
		return
	}
	counter := int32(p.registers)
	p.registers += 2
	p.emit(instruction{op: opCount, x: counter})
	loop := p.emit(instruction{op: opLoop, reg: counter, x: int32(n.min), y: int32(n.max), node: n})
	repeated := instruction{op: opRepeated, x: loop}
	if empty {
		p.emit(instruction{op: opSave, x: counter + 1})
		repeated.y = 1
	}
	body()
	p.emit(repeated)
	p.code[loop].exit = p.here()
}

// uncounted compiles ?, * and +, which need no counter.
func (p *program) uncounted(n *node, body func()) {
	enter, again := opSplit, opSplitLazy
	if n.lazy {
		enter, again = again, enter
	}
	if n.min == 0 {
		skip := p.emit(instruction{op: enter})
		defer func() { p.code[skip].x = p.here() }()
	}
	start := p.here()
	body()
	if n.max == unbounded {
		p.emit(instruction{op: again, x: start})
	}
}

func canBeEmpty(n *node) bool {
	switch n.kind {
	case literal, oneOf:
		return false
	case sequence, capture:
		return !slices.ContainsFunc(n.children, func(child *node) bool { return !canBeEmpty(child) })
	case choice:
		return slices.ContainsFunc(n.children, canBeEmpty)
	case repeat:
		return n.min == 0 || canBeEmpty(n.children[0])
	default:
		return true
	}
}

func anchored(n *node) bool {
	switch n.kind {
	case sequence, capture:
		return len(n.children) > 0 && anchored(n.children[0])
	case choice:
		return !slices.ContainsFunc(n.children, func(child *node) bool { return !anchored(child) })
	default:
		return n.kind == inputStart
	}
}

// addFirst marks the ASCII characters that n can consume first.
func addFirst(n *node, first *[utf8.RuneSelf]bool) {
	switch n.kind {
	case literal:
		if n.char < utf8.RuneSelf {
			first[n.char] = true
		}
	case oneOf, backreference:
		for c := range first {
			first[c] = first[c] || n.kind == backreference || n.set(rune(c))
		}
	case sequence, capture, repeat, choice:
		for _, child := range n.children {
			if addFirst(child, first); n.kind != choice && !canBeEmpty(child) {
				return
			}
		}
	default:
	}
}
