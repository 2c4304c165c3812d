package numeric

import "math"

// halfExp returns half of e ** x, which is finite a little further than e ** x is.
func halfExp(x float64) float64 {
	if x < 709 {
		return Exp(x) / 2
	}
	root := Exp(x / 2)
	return root / 2 * root
}

// negligible is the x past which e ** -x adds nothing to e ** x.
const negligible = 22

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	size := math.Abs(x)
	if size >= negligible {
		return math.Copysign(halfExp(size), x)
	}
	grown := math.Expm1(size)
	if size < 1 {
		return math.Copysign(grown-grown*grown/(grown+1)/2, x)
	}
	return math.Copysign((grown+grown/(grown+1))/2, x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 {
	if size := math.Abs(x); size >= negligible {
		return halfExp(size)
	}
	return math.Cosh(x)
}
