package regex

import (
	"errors"
	"slices"
	"sync/atomic"
	"unicode/utf16"
	"unicode/utf8"
)

// maxBacktrack bounds the memory of one match, at 12 bytes an entry.
const maxBacktrack = 1 << 25

// Why a match was given up.
var (
	ErrTooDeep     = errors.New("regex: too much to backtrack")
	ErrInterrupted = errors.New("regex: interrupted")
)

// Unit is a code unit: a byte of ASCII text, or UTF-16.
type Unit interface{ byte | uint16 }

// Matcher holds the memory that matches reuse. It serves one match at a time.
type Matcher struct {
	// Interrupt, if not nil, ends a long match when another goroutine makes it non-zero.
	Interrupt *uint32

	program   *program
	registers []int32
	stack     []entry
	failures  int
	err       error
}

// An entry is something to do on failure.
type entry struct {
	pc    int32 // where to resume; or, if negative, the register ^pc to restore
	value int32 // the position to resume at, or the register's value
	floor int32 // a run may resume at each position from value down to this one
}

// Find returns the first match that starts at or after from, or only at from if sticky: the
// start and end of each group, -1 for one that took no part. The result is nil if there is
// none, and is valid until the next use of m.
func Find[U Unit](m *Matcher, pattern *Pattern, text []U, from int, sticky bool) ([]int32, error) {
	if pattern.program == nil {
		pattern.program = compile(pattern)
	}
	p := pattern.program
	m.program, m.err = p, nil
	m.registers = slices.Grow(m.registers[:0], p.registers)[:p.registers]
	for i := range m.registers {
		m.registers[i] = -1
	}
	if cap(m.stack) > 1<<16 {
		m.stack = nil
	}
	if p.pairs && splitsPair(text, from) {
		from--
	}
	last := len(text)
	if sticky || p.anchored {
		last = min(last, from)
	}
	for start := from; start <= last && m.err == nil; start++ {
		if first := p.first; first != nil {
			for start < last && text[start] < utf8.RuneSelf && !first.ascii[text[start]] {
				start++
			}
		}
		if p.pairs && splitsPair(text, start) {
			continue
		}
		m.stack = m.stack[:0]
		if finish := run(m, text, 0, start); finish >= 0 && m.err == nil {
			m.registers[0], m.registers[1] = int32(start), int32(finish)
			return m.registers[:2*pattern.Groups], nil
		}
	}
	return nil, m.err
}

func splitsPair[U Unit](text []U, pos int) bool {
	return 0 < pos && pos < len(text) && uint16(text[pos])&0xfc00 == 0xdc00 && uint16(text[pos-1])&0xfc00 == 0xd800
}

// step reads the character after or before pos. It returns -1 for the new position at an end.
func step[U Unit](text []U, pos int, backwards, pairs bool) (rune, int) {
	switch {
	case backwards && pos == 0, !backwards && pos == len(text):
		return end, -1
	case backwards && pairs && splitsPair(text, pos-1):
		return utf16.DecodeRune(rune(text[pos-2]), rune(text[pos-1])), pos - 2
	case backwards:
		return rune(text[pos-1]), pos - 1
	case pairs && splitsPair(text, pos+1):
		return utf16.DecodeRune(rune(text[pos]), rune(text[pos+1])), pos + 2
	}
	return rune(text[pos]), pos + 1
}

func (m *Matcher) choose(pc int32, pos, floor int) {
	if len(m.stack) > maxBacktrack {
		m.err = ErrTooDeep
	}
	m.stack = append(m.stack, entry{pc, int32(pos), int32(floor)})
}

func (m *Matcher) store(register, value int32) {
	if old := m.registers[register]; old != value {
		m.stack = append(m.stack, entry{pc: ^register, value: old})
		m.registers[register] = value
	}
}

// run matches from an instruction to its opMatch, and returns the end position or -1.
func run[U Unit](m *Matcher, text []U, pc int32, pos int) int {
	code, pairs, base := m.program.code, m.program.pairs, len(m.stack)
	for m.err == nil {
		in := &code[pc]
		pc++
		switch in.op {
		case opUnit:
			if pos < len(text) && int32(text[pos]) == in.x {
				pos++
				continue
			}
			pos = -1
		case opSet:
			var c rune
			if c, pos = step(text, pos, in.backwards, pairs); pos >= 0 && !in.set.has(c) {
				pos = -1
			}
		case opRun:
			var floor int
			if pos, floor = longestRun(text, pos, in, pairs); pos > floor {
				m.choose(pc, pos-1, floor)
			}
		case opSplit:
			if next := &code[pc]; next.op == opUnit && (pos == len(text) || int32(text[pos]) != next.x) {
				pc = in.x
			} else {
				m.choose(in.x, pos, pos)
			}
		case opSplitLazy:
			m.choose(pc, pos, pos)
			pc = in.x
		case opJump:
			pc = in.x
		case opSave:
			m.store(in.x, int32(pos))
		case opClear:
			for register := in.x; register < in.y; register++ {
				m.store(register, -1)
			}
		case opCount:
			m.store(in.x, 0)
		case opLoop:
			pc = m.loop(in, pc, pos)
		case opRepeated:
			loop := &code[in.x]
			count := m.registers[loop.reg]
			if in.y != 0 && count >= loop.x && int(m.registers[loop.reg+1]) == pos {
				pos = -1
			} else {
				m.store(loop.reg, count+1)
				pc = in.x
			}
		case opLook:
			if !lookaround(m, text, pc, pos, in.node.negated) {
				pos = -1
			}
			pc = in.x
		case opAssert:
			if !holds(in.node, text, pos) {
				pos = -1
			}
		case opBackreference:
			pos = matchAgain(m, text, pos, in)
		case opMatch:
			return pos
		}
		if pos < 0 {
			if pc, pos = backtrack(m, text, base); pos < 0 {
				break
			}
		}
	}
	return -1
}

func (m *Matcher) loop(in *instruction, body int32, pos int) int32 {
	switch count := m.registers[in.reg]; {
	case count < in.x:
		if len(m.stack) > maxBacktrack {
			m.err = ErrTooDeep
		}
	case count >= in.y:
		return in.exit
	case in.node.lazy:
		m.choose(body, pos, pos)
		return in.exit
	default:
		m.choose(in.exit, pos, pos)
	}
	return body
}

// backtrack undoes work back to the latest choice above base. The position is -1 if there is none.
func backtrack[U Unit](m *Matcher, text []U, base int) (pc int32, pos int) {
	if m.failures++; m.failures&0xffff == 0 && m.Interrupt != nil && atomic.LoadUint32(m.Interrupt) != 0 {
		m.err = ErrInterrupted
	}
	for top := len(m.stack) - 1; top >= base; top-- {
		e := &m.stack[top]
		if e.pc < 0 {
			m.registers[^e.pc] = e.value
			continue
		}
		pos := e.value
		if next := &m.program.code[e.pc]; next.op == opUnit {
			for pos > e.floor && int32(text[pos]) != next.x {
				pos--
			}
		}
		if m.program.pairs && pos > e.floor && splitsPair(text, int(pos)) {
			pos--
		}
		if m.stack = m.stack[:top]; pos > e.floor {
			e.value = pos - 1
			m.stack = m.stack[:top+1]
		}
		return e.pc, int(pos)
	}
	m.stack = m.stack[:base]
	return 0, -1
}

// longestRun returns where a run ends, and where it has its least length; both -1 if too short.
func longestRun[U Unit](text []U, pos int, in *instruction, pairs bool) (finish, floor int) {
	start, set := pos, in.set
	for limit := min(len(text), pos+int(in.y)); pos < limit && text[pos] < utf8.RuneSelf && set.ascii[text[pos]]; {
		pos++
	}
	count := pos - start
	floor = start + int(in.x)
	if pos < len(text) && text[pos] >= utf8.RuneSelf {
		for count < int(in.y) {
			c, next := step(text, pos, false, pairs)
			if next < 0 || !set.has(c) {
				break
			}
			if pos, count = next, count+1; count == int(in.x) {
				floor = pos
			}
		}
	}
	if count < int(in.x) {
		return -1, -1
	}
	return pos, floor
}

func lookaround[U Unit](m *Matcher, text []U, pc int32, pos int, negated bool) bool {
	base := len(m.stack)
	if run(m, text, pc, pos) < 0 {
		return negated
	}
	// Its choices are final, but its captures must still be undone on a later failure.
	kept := slices.DeleteFunc(m.stack[base:], func(e entry) bool { return e.pc >= 0 })
	m.stack = m.stack[:base+len(kept)]
	return !negated
}

func holds[U Unit](n *node, text []U, pos int) bool {
	before, _ := step(text, pos, true, false)
	after, _ := step(text, pos, false, false)
	switch n.kind {
	case inputStart, lineStart:
		return before == end || n.kind == lineStart && isLineEnd(before)
	case inputEnd, lineEnd:
		return after == end || n.kind == lineEnd && isLineEnd(after)
	default:
		return n.negated == (n.set(before) == n.set(after))
	}
}

// matchAgain matches a backreference, and returns the new position or -1.
func matchAgain[U Unit](m *Matcher, text []U, pos int, in *instruction) int {
	for _, number := range in.node.numbers {
		from, to := int(m.registers[2*number]), int(m.registers[2*number+1])
		if from < 0 || to < 0 {
			continue
		}
		if in.backwards {
			from, to = to, from
		}
		for from != to && from >= 0 {
			var want, got rune
			want, from = step(text, from, in.backwards, m.program.pairs)
			if got, pos = step(text, pos, in.backwards, m.program.pairs); pos < 0 || !in.node.fold.equal(want, got) {
				return -1
			}
		}
	}
	return pos
}
