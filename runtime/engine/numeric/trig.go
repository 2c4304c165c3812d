package numeric

import "math"

// Half of π, in three parts.
const (
	halfPi1 = 0x1.921fb54442d18p+0
	halfPi2 = 0x1.1a62633145c07p-54
	halfPi3 = -0x1.f1976b7ed8fbcp-110
)

// maxReducible is the largest angle that three parts of π are enough for.
const maxReducible = 1 << 45

func (a wide) negated() wide { return wide{-a.hi, -a.lo} }

func (a wide) times(b float64) wide { return a.mul(wide{hi: b}) }

// sincos reduces x to within an eighth of a turn, and sums the series. Their small terms need no extra bits.
func sincos(x float64) (sin, cos wide) {
	quarters := math.Round(x / halfPi1)
	k := wide{hi: -quarters}
	r := wide{hi: x}.add(k.times(halfPi1)).add(k.times(halfPi2)).add(k.times(halfPi3))
	square := r.mul(r)
	z := square.hi
	sinTail := z * (1.0/120 - z*(1.0/5040-z*(1.0/362880-z*(1.0/39916800-z*(1.0/6227020800-z*(1.0/1307674368000-z*(1.0/355687428096000)))))))
	cosTail := z * z * (1.0/720 - z*(1.0/40320-z*(1.0/3628800-z*(1.0/479001600-z*(1.0/87178291200-z*(1.0/20922789888000-z/6402373705728000))))))
	const sixth, sixthRest = 0x1.5555555555555p-3, 0x1.5555555555555p-57
	sin = r.add(r.mul(square).mul(wide{-sixth, -sixthRest}.add(wide{hi: sinTail})))
	cos = wide{hi: 1}.add(square.mul(wide{hi: -0.5}.add(square.mul(wide{sixth / 4, sixthRest / 4})).add(wide{hi: -cosTail})))
	for range int64(quarters) & 3 {
		sin, cos = cos, sin.negated()
	}
	return sin, cos
}

func reducible(x float64) bool { return math.Abs(x) > 1e-9 && math.Abs(x) < maxReducible }

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if !reducible(x) {
		return math.Sin(x)
	}
	sin, _ := sincos(x)
	return sin.hi
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if !reducible(x) {
		return math.Cos(x)
	}
	_, cos := sincos(x)
	return cos.hi
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if !reducible(x) {
		return math.Tan(x)
	}
	sin, cos := sincos(x)
	return sin.div(cos).hi
}

// angle improves Go's answer for the direction of a point by one step of Newton's method.
func angle(y, x wide) float64 {
	guess := math.Atan2(y.hi, x.hi)
	if size := math.Abs(x.hi) + math.Abs(y.hi); !reducible(guess) || size > 1e150 || size < 1e-150 {
		return guess
	}
	sin, cos := sincos(guess)
	return guess + y.mul(cos).add(x.mul(sin).negated()).hi/(x.hi*cos.hi+y.hi*sin.hi)
}

// Atan2 returns the direction of the point (x, y).
func Atan2(y, x float64) float64 { return angle(wide{hi: y}, wide{hi: x}) }

// Atan returns the arctangent of x.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherSide returns the square root of 1 - x².
func otherSide(x float64) wide {
	square := wide{hi: 1}.add(wide{hi: x}.times(-x))
	root := math.Sqrt(square.hi)
	if root == 0 {
		return wide{}
	}
	return normal(root, square.add(wide{hi: root}.times(-root)).hi/(2*root))
}

// Asin returns the arcsine of x.
func Asin(x float64) float64 { return angle(wide{hi: x}, otherSide(x)) }

// Acos returns the arccosine of x.
func Acos(x float64) float64 { return angle(otherSide(x), wide{hi: x}) }

// Cbrt returns the cube root of x.
func Cbrt(x float64) float64 {
	guess := math.Cbrt(x)
	if size := math.Abs(x); !(size > 1e-280 && size < 1e280) {
		return guess
	}
	return guess - wide{hi: guess}.times(guess).times(guess).add(wide{hi: -x}).hi/(3*guess*guess)
}
