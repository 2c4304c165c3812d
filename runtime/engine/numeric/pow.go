// Package numeric computes the functions of Math whose results in Go's math package are too far
// from V8's. It works in pairs of floats, with about 100 bits, and rounds once at the end.
package numeric

import "math"

// A wide is the unevaluated sum of two floats, the second far smaller than the first.
type wide struct{ hi, lo float64 }

var ln2 = wide{math.Ln2, math.Ln2 - 0x1.62e42fefa39efp-1}

func normal(hi, lo float64) wide {
	sum := hi + lo
	return wide{sum, lo - (sum - hi)}
}

func (a wide) add(b wide) wide {
	sum := a.hi + b.hi
	part := sum - a.hi
	return normal(sum, (a.hi-(sum-part))+(b.hi-part)+a.lo+b.lo)
}

func (a wide) mul(b wide) wide {
	product := float64(a.hi * b.hi)
	return normal(product, math.FMA(a.hi, b.hi, -product)+a.hi*b.lo+a.lo*b.hi)
}

func (a wide) div(b wide) wide {
	quotient := a.hi / b.hi
	return normal(quotient, a.add(b.mul(wide{hi: -quotient})).hi/b.hi)
}

// expm1 returns e**x - 1 for x within about ±0.35.
func expm1(x wide) wide {
	const halvings = 4
	x = wide{x.hi / (1 << halvings), x.lo / (1 << halvings)}
	h := x.hi
	tail := h * h * h * h * (1.0/24 + h*(1.0/120+h*(1.0/720+h*(1.0/5040+h*(1.0/40320+h*(1.0/362880+h/3628800))))))
	square := x.mul(x)
	sum := x.add(wide{square.hi / 2, square.lo / 2}).add(square.mul(x).div(wide{hi: 6})).add(wide{hi: tail})
	for range halvings {
		sum = sum.mul(sum.add(wide{hi: 2}))
	}
	return sum
}

// log returns the natural logarithm of a finite, positive x.
func log(x float64) wide {
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = fraction*2, exponent-1
	}
	guess := math.Log(fraction) // one step of Newton's method doubles its bits
	miss := wide{hi: fraction - 1}.add(expm1(wide{hi: -guess}).mul(wide{hi: fraction}))
	return ln2.mul(wide{hi: float64(exponent)}).add(wide{hi: guess}.add(miss))
}

func exp(x wide) float64 {
	doublings := math.Round(x.hi / math.Ln2)
	return math.Ldexp(expm1(x.add(ln2.mul(wide{hi: -doublings}))).add(wide{hi: 1}).hi, int(doublings))
}

// Pow returns x ** y.
func Pow(x, y float64) float64 {
	switch size := math.Abs(x); {
	case y == 2:
		return x * x
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	case size == 1 && (math.IsInf(y, 0) || math.IsNaN(y)):
		return math.NaN()
	case size == 0 || size == 1 || y == 0 || math.IsInf(size, 0) || math.IsNaN(size), x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	case x < 0 && math.Abs(math.Mod(y, 2)) == 1:
		return -Pow(size, y)
	case y > 0 && y <= 32 && y == math.Trunc(y) && 1e-8 < size && size < 1e8:
		return wholePower(size, int(y))
	case math.IsNaN(y) || math.Abs(y*math.Log(size)) > 750:
		return math.Pow(size, y) // 0, infinite or NaN
	default:
		return exp(log(size).mul(wide{hi: y}))
	}
}

func wholePower(x float64, n int) float64 {
	result := wide{hi: 1}
	for factor := (wide{hi: x}); ; factor = factor.mul(factor) {
		if n&1 != 0 {
			result = result.mul(factor)
		}
		if n >>= 1; n == 0 {
			return result.hi
		}
	}
}

// Log10 returns the logarithm of x to base 10. It is whole for each power of ten.
func Log10(x float64) float64 { return logTo(wide{math.Ln10, math.Ln10 - 0x1.26bb1bbb55516p+1}, x) }

// Log2 returns the logarithm of x to base 2.
func Log2(x float64) float64 { return logTo(ln2, x) }

func logTo(logOfBase wide, x float64) float64 {
	if x > 0 && x != 1 && !math.IsInf(x, 0) {
		return log(x).div(logOfBase).hi
	}
	return math.Log(x)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 { return logTo(wide{hi: 1}, x) }

// Exp returns e ** x.
func Exp(x float64) float64 {
	if math.Abs(x) < 750 {
		return exp(wide{hi: x})
	}
	return math.Exp(x)
}
