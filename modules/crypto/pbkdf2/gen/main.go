// Command gen writes the assembly kernels of package pbkdf2. It is a module of
// its own so that avo is no dependency of gonode.
package main

import (
	"math/big"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	k := GLOBL("k512", RODATA|NOPTR)
	for i, c := range roundConstants(80) {
		DATA(8*i, U64(c))
	}
	// A link hashes one digest after one pad: a set bit and the length fill the block.
	padding := GLOBL("padding512", RODATA|NOPTR)
	for i, word := range [8]uint64{0: 1 << 63, 7: (128 + 64) * 8} {
		DATA(8*i, U64(word))
	}
	sha512("sha512AVX512", "eight blocks", avx512{}, k, padding)
	sha512("sha512AVX2", "four blocks", avx2{}, k, padding)
	sha512("sha512BMI2", "one block", bmi2{}, k, padding)
	sha256()
	extendedFeatures()
	Generate()
}

// roundConstants returns the first 64 bits of the fractions of the cube roots of the first n primes.
func roundConstants(n int) []uint64 {
	var constants []uint64
	for p := int64(2); len(constants) < n; p++ {
		if !big.NewInt(p).ProbablyPrime(0) {
			continue
		}
		scaled, root := new(big.Int).Lsh(big.NewInt(p), 3*64), new(big.Int)
		for bit := 67; bit >= 0; bit-- {
			root.SetBit(root, bit, 1)
			if new(big.Int).Exp(root, big.NewInt(3), nil).Cmp(scaled) > 0 {
				root.SetBit(root, bit, 0)
			}
		}
		constants = append(constants, root.Mod(root, new(big.Int).Lsh(big.NewInt(1), 64)).Uint64())
	}
	return constants
}

func extendedFeatures() {
	TEXT("extendedFeatures", NOSPLIT, "func() uint32")
	Doc("extendedFeatures returns EBX of CPUID leaf 7, which every processor with AVX2 has.")
	MOVL(U32(7), reg.EAX)
	XORL(reg.ECX, reg.ECX)
	CPUID()
	Store(reg.EBX, ReturnIndex(0))
	RET()
}

// pointer loads a pointer argument afresh, which spares a register between uses.
func pointer(name string) Mem { return Mem{Base: Load(Param(name), GP64())} }
