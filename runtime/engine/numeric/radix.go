package numeric

import "math"

const digitLetters = "0123456789abcdefghijklmnopqrstuvwxyz"

// Fraction returns the digits that V8 writes after the point for a positive x, in a radix other than
// ten: as many as tell it from its neighbours, worked out in floats. carry is 1 if they rounded up to a whole.
func Fraction(x float64, radix int) (digits []byte, carry float64) {
	rest, base := x-math.Floor(x), float64(radix)
	margin := max((math.Nextafter(x, math.Inf(1))-x)/2, math.SmallestNonzeroFloat64)
	for roundsUp := false; rest >= margin && !roundsUp; {
		var digit float64
		digit, rest = math.Modf(rest * base)
		margin *= base
		digits = append(digits, byte(digit))
		if roundsUp = (rest > 0.5 || rest == 0.5 && int(digit)%2 == 1) && rest+margin > 1; roundsUp {
			for len(digits) > 0 && int(digits[len(digits)-1]) == radix-1 {
				digits = digits[:len(digits)-1]
			}
			if len(digits) == 0 {
				return nil, 1
			}
			digits[len(digits)-1]++
		}
	}
	for i, digit := range digits {
		digits[i] = digitLetters[digit]
	}
	return digits, 0
}
