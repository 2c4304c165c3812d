package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sha512 writes a kernel for one instruction set. Each pass of its outer loop
// is half an HMAC: link = compress(pad state, link and padding).
func sha512(name, blocks string, m machine, constants, padding Mem) {
	TEXT(name, 0, "func(pads *[16]uint64, link *[64]uint64, sum *[64]uint64, n int)")
	Pragma("noescape")
	Doc(name + " adds n > 0 links to the chains of " + blocks + ".")
	halves := AllocLocal(8)
	n := Load(Param("n"), GP64())
	SHLQ(Imm(1), n)
	MOVQ(n, halves)
	// An odd count of halves left means that the outer pad is next.
	pad := func() Mem {
		offset := GP64()
		MOVQ(halves, offset)
		ANDQ(Imm(1), offset)
		SHLQ(Imm(6), offset)
		ADDQ(pointer("pads").Base, offset)
		return Mem{Base: offset}
	}

	w := m.schedule()
	var state [8]reg.Register
	link := pointer("link")
	for i := range state {
		state[i] = m.register()
		m.move(link.Offset(64*i), state[i])
	}

	Label("half")
	start := pad()
	for i := range state {
		m.move(state[i], w[i])
		m.broadcast(padding.Offset(8*i), state[i])
		m.move(state[i], w[8+i])
		m.broadcast(start.Offset(8*i), state[i])
	}

	k := Mem{Base: GP64()}
	LEAQ(constants, k.Base)
	Label("sixteen")
	for i := range 16 {
		round(m, state, i, k, w[i])
		extend(m, w, i)
	}
	ADDQ(U32(16*8), k.Base)
	last := GP64()
	LEAQ(constants.Offset(64*8), last)
	CMPQ(k.Base, last)
	JNE(LabelRef("sixteen"))
	for i := range 16 {
		round(m, state, i, k, w[i])
	}

	start = pad()
	for i := range state {
		m.addConstant(start.Offset(8*i), state[i])
	}
	DECQ(halves)
	TESTQ(U32(1), halves)
	JNZ(LabelRef("half"))

	sum := pointer("sum")
	for i := range state {
		t := m.register()
		m.move(sum.Offset(64*i), t)
		m.xor(state[i], t)
		m.move(t, sum.Offset(64*i))
	}
	CMPQ(halves, Imm(0))
	JNE(LabelRef("half"))

	link = pointer("link")
	for i := range state {
		m.move(state[i], link.Offset(64*i))
	}
	m.leave()
	RET()
}

// round renames the state's registers instead of moving their contents.
func round(m machine, state [8]reg.Register, i int, k Mem, w Op) {
	at := func(j int) reg.Register { return state[(j-i)&7] }
	a, b, c, d, e, f, g, h := at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)
	m.addConstant(k.Offset(8*i), h)
	m.add(w, h)
	m.add(m.choose(e, f, g), h)
	m.add(m.sigma(e, 14, 18, 41, false), h)
	m.add(h, d)
	m.add(m.majority(a, b, c), h)
	m.add(m.sigma(a, 28, 34, 39, false), h)
}

// extend replaces word i of the message schedule with word i+16.
func extend(m machine, w [16]Op, i int) {
	load := func(j int) reg.Register {
		if r, ok := w[j&15].(reg.Register); ok {
			return r
		}
		r := m.register()
		m.move(w[j&15], r)
		return r
	}
	next := m.sigma(load(i+1), 1, 8, 7, true)
	m.add(w[i], next)
	m.add(w[(i+9)&15], next)
	m.add(m.sigma(load(i+14), 19, 61, 6, true), next)
	m.move(next, w[i])
}
