package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sha256 writes the kernel for the SHA extensions, which hold the state as two
// registers, ABEF and CDGH, and the message as four of four words each.
func sha256() {
	k := GLOBL("k256", RODATA|NOPTR)
	for i, c := range roundConstants(64) {
		DATA(4*i, U32(c>>32))
	}
	padding := GLOBL("padding256", RODATA|NOPTR)
	for i, word := range [8]uint32{0: 1 << 31, 7: (64 + 32) * 8} {
		DATA(4*i, U32(word))
	}

	TEXT("sha256NI", NOSPLIT, "func(pads *[16]uint32, link *[8]uint32, sum *[8]uint32, n int)")
	Pragma("noescape")
	Doc("sha256NI adds n > 0 links to the chain of one block.")
	pads, link, sum, n := pointer("pads"), pointer("link"), pointer("sum"), Load(Param("n"), GP64())
	load := func(from Op) reg.Register {
		x := XMM()
		MOVOU(from, x)
		return x
	}
	w := [4]reg.Register{load(link), load(link.Offset(16)), XMM(), XMM()}
	total := [2]reg.Register{load(sum), load(sum.Offset(16))}

	Label("link")
	for _, pad := range []Mem{pads, pads.Offset(32)} {
		MOVOU(padding, w[2])
		MOVOU(padding.Offset(16), w[3])
		abef, cdgh := load(pad), load(pad.Offset(16))
		for i := range 16 {
			MOVOU(k.Offset(16*i), reg.X0)
			PADDD(w[i&3], reg.X0)
			SHA256RNDS2(reg.X0, abef, cdgh)
			PSHUFD(Imm(0x0e), reg.X0, reg.X0)
			SHA256RNDS2(reg.X0, cdgh, abef)
			if i < 12 {
				SHA256MSG1(w[(i+1)&3], w[i&3])
				middle := load(w[(i+3)&3])
				PALIGNR(Imm(4), w[(i+2)&3], middle)
				PADDD(middle, w[i&3])
				SHA256MSG2(w[(i+3)&3], w[i&3])
			}
		}
		PADDD(load(pad), abef)
		PADDD(load(pad.Offset(16)), cdgh)
		for i, order := range []uint64{0xbb, 0x11} { // ABCD, then EFGH
			MOVOU(abef, w[i])
			SHUFPS(Imm(order), cdgh, w[i])
		}
	}
	PXOR(w[0], total[0])
	PXOR(w[1], total[1])
	DECQ(n)
	JNZ(LabelRef("link"))

	for i := range total {
		MOVOU(w[i], link.Offset(16*i))
		MOVOU(total[i], sum.Offset(16*i))
	}
	RET()
}
