package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A machine is SHA-512's arithmetic in one instruction set, on a 64-bit word in each lane.
type machine interface {
	register() reg.Register
	// schedule gives room for the sixteen live words of the message.
	schedule() [16]Op
	move(from, to Op)
	broadcast(word Mem, to reg.Register)
	add(from Op, to reg.Register)
	addConstant(word Mem, to reg.Register)
	xor(from, to reg.Register)
	choose(e, f, g reg.Register) reg.Register
	majority(a, b, c reg.Register) reg.Register
	// sigma is the exclusive or of three rotations to the right. With shift, the last is a shift.
	sigma(x reg.Register, p, q, r uint64, shift bool) reg.Register
	leave()
}

// stackSchedule keeps the schedule in the frame, with each word aligned to its width.
func stackSchedule(width int) (w [16]Op) {
	base := GP64()
	LEAQ(AllocLocal(17*width).Offset(width-1), base)
	ANDQ(I8(-width), base)
	for i := range w {
		w[i] = Mem{Base: base, Disp: i * width}
	}
	return w
}

// vector is what both vector widths do alike.
type vector struct{}

func (vector) broadcast(word Mem, to reg.Register) { VPBROADCASTQ(word, to) }
func (vector) add(from Op, to reg.Register)        { VPADDQ(from, to, to) }
func (vector) leave()                              { VZEROUPPER() }

type avx512 struct{ vector }

func (avx512) register() reg.Register                { return ZMM() }
func (avx512) move(from, to Op)                      { VMOVDQU64(from, to) }
func (avx512) addConstant(word Mem, to reg.Register) { VPADDQ_BCST(word, to, to) }
func (avx512) xor(from, to reg.Register)             { VPXORQ(from, to, to) }

func (avx512) schedule() (w [16]Op) {
	for i := range w {
		w[i] = ZMM()
	}
	return w
}

func (m avx512) choose(e, f, g reg.Register) reg.Register   { return m.logic(0xca, e, f, g) }
func (m avx512) majority(a, b, c reg.Register) reg.Register { return m.logic(0xe8, a, b, c) }

func (avx512) logic(table uint64, x, y, z reg.Register) reg.Register {
	t := ZMM()
	VMOVDQA64(x, t)
	VPTERNLOGQ(Imm(table), z, y, t)
	return t
}

func (avx512) sigma(x reg.Register, p, q, r uint64, shift bool) reg.Register {
	t, u, v := ZMM(), ZMM(), ZMM()
	VPRORQ(Imm(p), x, t)
	VPRORQ(Imm(q), x, u)
	if shift {
		VPSRLQ(Imm(r), x, v)
	} else {
		VPRORQ(Imm(r), x, v)
	}
	VPTERNLOGQ(Imm(0x96), v, u, t)
	return t
}

type avx2 struct{ vector }

func (avx2) register() reg.Register    { return YMM() }
func (avx2) schedule() [16]Op          { return stackSchedule(32) }
func (avx2) move(from, to Op)          { VMOVDQU(from, to) }
func (avx2) xor(from, to reg.Register) { VPXOR(from, to, to) }

func (m avx2) addConstant(word Mem, to reg.Register) {
	t := YMM()
	m.broadcast(word, t)
	m.add(t, to)
}

func (avx2) choose(e, f, g reg.Register) reg.Register {
	t := YMM()
	VPXOR(f, g, t)
	VPAND(e, t, t)
	VPXOR(g, t, t)
	return t
}

func (m avx2) majority(a, b, c reg.Register) reg.Register {
	differ := YMM()
	VPXOR(b, c, differ)
	t := YMM()
	VPAND(b, c, t)
	VPAND(a, differ, differ)
	VPXOR(differ, t, t)
	return t
}

func (avx2) sigma(x reg.Register, p, q, r uint64, shift bool) reg.Register {
	rotate := func(n uint64) reg.Register {
		t, u := YMM(), YMM()
		VPSRLQ(Imm(n), x, t)
		VPSLLQ(Imm(64-n), x, u)
		VPXOR(u, t, t)
		return t
	}
	t := rotate(p)
	VPXOR(rotate(q), t, t)
	var last reg.Register = YMM()
	if shift {
		VPSRLQ(Imm(r), x, last)
	} else {
		last = rotate(r)
	}
	VPXOR(last, t, t)
	return t
}

type bmi2 struct{}

func (bmi2) register() reg.Register                { return GP64() }
func (bmi2) move(from, to Op)                      { MOVQ(from, to) }
func (bmi2) broadcast(word Mem, to reg.Register)   { MOVQ(word, to) }
func (bmi2) add(from Op, to reg.Register)          { ADDQ(from, to) }
func (bmi2) addConstant(word Mem, to reg.Register) { ADDQ(word, to) }
func (bmi2) xor(from, to reg.Register)             { XORQ(from, to) }
func (bmi2) leave()                                {}

func (bmi2) schedule() (w [16]Op) {
	for i := range w {
		w[i] = AllocLocal(8)
	}
	return w
}

func (bmi2) choose(e, f, g reg.Register) reg.Register {
	t := GP64()
	MOVQ(f, t)
	XORQ(g, t)
	ANDQ(e, t)
	XORQ(g, t)
	return t
}

func (bmi2) majority(a, b, c reg.Register) reg.Register {
	differ, t := GP64(), GP64()
	MOVQ(b, differ)
	XORQ(c, differ)
	ANDNQ(b, differ, t)
	ANDQ(a, differ)
	XORQ(differ, t)
	return t
}

func (bmi2) sigma(x reg.Register, p, q, r uint64, shift bool) reg.Register {
	t, u, v := GP64(), GP64(), GP64()
	RORXQ(Imm(p), x, t)
	RORXQ(Imm(q), x, u)
	XORQ(u, t)
	if shift {
		MOVQ(x, v)
		SHRQ(Imm(r), v)
	} else {
		RORXQ(Imm(r), x, v)
	}
	XORQ(v, t)
	return t
}
