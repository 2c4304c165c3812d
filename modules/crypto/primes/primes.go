// Package primes makes prime numbers: random ones of a given form, and those of the standard
// Diffie-Hellman groups.
package primes

import (
	"context"
	"crypto/rand"
	"math/big"
	"math/bits"
	"slices"

	"github.com/gonode/gonode/modules/crypto/ossl"
)

// MaxBits is the size of the largest prime that is made or used.
const MaxBits = 16384

// A Form says what a random prime must be like.
type Form struct {
	Bits int
	// Safe asks that half of it, rounded down, be prime too.
	Safe bool
	// Add, if set, divides it to leave Rem. That is 1 if it is nil, or 3 for a safe prime.
	Add, Rem *big.Int
}

func power(bits int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(bits)) }

// Generate tries random numbers until one is prime, or ctx ends.
func (f Form) Generate(ctx context.Context) (*big.Int, error) {
	add, rem := f.Add, f.Rem
	if add == nil || rem == nil {
		if rem = big.NewInt(1); f.Safe {
			rem = big.NewInt(3)
		}
	}
	if add == nil {
		add = new(big.Int).Add(rem, big.NewInt(1))
	}
	if f.Bits < 2 || f.Safe && f.Bits < 6 && f.Bits != 3 {
		return nil, ossl.New("ERR_OSSL_BN_BITS_TOO_SMALL", "error:01800076:bignum routines::bits too small")
	}
	// A form may hold no prime at all, so the tries are counted, far beyond what one that does needs.
	sieve := smallPrimes(min(f.Bits*f.Bits/64, 1<<16))
	for range 100 * f.Bits * f.Bits {
		n, err := rand.Int(rand.Reader, power(f.Bits-1))
		if err != nil || ctx.Err() != nil {
			break
		}
		if n.SetBit(n, f.Bits-1, 1); f.Add == nil {
			n.SetBit(n, f.Bits-2, 1) // so that the product of two has twice the bits
		}
		n.Add(n.Sub(n, new(big.Int).Mod(n, add)), rem)
		if n.BitLen() == f.Bits && f.holds(n, sieve) {
			return n, nil
		}
	}
	return nil, ossl.New("ERR_CRYPTO_OPERATION_FAILED", "could not generate prime")
}

// smallPrimes lists the odd primes below a limit.
func smallPrimes(limit int) (list []uint) {
	composite := make([]bool, limit)
	for n := 3; n < limit; n += 2 {
		if !composite[n] {
			list = append(list, uint(n))
			for multiple := n * n; multiple < limit; multiple += n {
				composite[multiple] = true
			}
		}
	}
	return list
}

func (f Form) holds(n *big.Int, sieve []uint) bool {
	for _, small := range sieve {
		var remainder uint
		for _, word := range slices.Backward(n.Bits()) {
			_, remainder = bits.Div(remainder, uint(word), small)
		}
		if remainder == 0 || remainder == 1 && f.Safe { // with 1, it divides the half
			return false
		}
	}
	half := new(big.Int).Rsh(n, 1)
	return (!f.Safe || half.ProbablyPrime(0)) && n.ProbablyPrime(20) && (!f.Safe || half.ProbablyPrime(20))
}

// Group returns the prime of a group of RFC 2409 or RFC 3526, such as "modp14", or nil. Each is made
// from the digits of π, and the least offset that gives a safe prime. Its generator is 2.
func Group(name string) *big.Int {
	group, known := map[string]struct{ bits, offset int }{
		"modp1": {768, 149686}, "modp2": {1024, 129093}, "modp5": {1536, 741804}, "modp14": {2048, 124476},
		"modp15": {3072, 1690314}, "modp16": {4096, 240904}, "modp17": {6144, 929484}, "modp18": {8192, 4743158},
	}[name]
	if !known {
		return nil
	}
	p := pi(group.bits - 130)
	p.Lsh(p.Add(p, big.NewInt(int64(group.offset))), 64)
	return p.Sub(p.Sub(p.Add(p, power(group.bits)), power(group.bits-64)), big.NewInt(1))
}

// pi returns ⌊π·2^bits⌋, as 16·atan(1/5) − 4·atan(1/239).
func pi(bits int) *big.Int {
	const spare = 64
	series := func(shift int, x int64) *big.Int {
		sum, term := new(big.Int), power(bits+spare+shift)
		term.Quo(term, big.NewInt(x))
		for n := int64(1); term.Sign() != 0; n += 2 {
			sum.Add(sum, new(big.Int).Quo(term, big.NewInt(n)))
			term.Quo(term, big.NewInt(-x*x))
		}
		return sum
	}
	sum := series(4, 5)
	return sum.Rsh(sum.Sub(sum, series(2, 239)), spare)
}
