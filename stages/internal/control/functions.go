package control

import (
	"math"
	"math/bits"

	"example.com/bake/core/exact"
)

// A function is a named function or an operator. Its arguments and result are
// all of one kind, and it has either one or two.
type function struct {
	kind  kind
	cost  float64 // roughly its time, where an addition is 1
	one   func(x float64) float64
	two   func(a, b float64) float64
	folds bool // it takes two or more
}

var functions = map[string]function{
	"abs":   {kind: number, cost: 1, one: math.Abs},
	"floor": {kind: number, cost: 1, one: math.Floor},
	"ceil":  {kind: number, cost: 1, one: math.Ceil},
	"sqrt":  {kind: number, cost: 2, one: math.Sqrt},
	"exp":   {kind: number, cost: 16, one: exact.Exp},
	"ln":    {kind: number, cost: 16, one: exact.Log},
	"sin":   {kind: number, cost: 12, one: exact.Sin},
	"cos":   {kind: number, cost: 12, one: exact.Cos},
	"tan":   {kind: number, cost: 24, one: exact.Tan},
	"asin":  {kind: number, cost: 32, one: exact.Asin},
	"acos":  {kind: number, cost: 32, one: exact.Acos},
	"atan":  {kind: number, cost: 24, one: exact.Atan},
	"atan2": {kind: number, cost: 24, two: exact.Atan2},
	"hypot": {kind: number, cost: 16, two: exact.Hypot},
	"mod":   {kind: number, cost: 12, two: mod},
	"pow":   {kind: number, cost: 100, two: exact.Pow},
	"log":   {kind: number, cost: 100, two: log},
	"min":   {kind: number, cost: 1, folds: true, two: func(a, b float64) float64 { return min(a, b) }},
	"max":   {kind: number, cost: 1, folds: true, two: func(a, b float64) float64 { return max(a, b) }},
	"xor":   {kind: boolean, cost: 1, two: func(a, b float64) float64 { return truth(a != b).x }},
}

var prefixes = map[string]function{
	"-":   {kind: number, cost: 1, one: func(x float64) float64 { return -x }},
	"+":   {kind: number, cost: 1, one: func(x float64) float64 { return x }},
	"not": {kind: boolean, cost: 1, one: not},
	"!":   {kind: boolean, cost: 1, one: not},
}

var arithmetic = map[string]function{
	"+":  {kind: number, cost: 1, two: func(a, b float64) float64 { return a + b }},
	"-":  {kind: number, cost: 1, two: func(a, b float64) float64 { return a - b }},
	"*":  {kind: number, cost: 1, two: func(a, b float64) float64 { return float64(a * b) }},
	"/":  {kind: number, cost: 1, two: func(a, b float64) float64 { return a / b }},
	"%":  functions["mod"],
	"**": functions["pow"],
	"^":  functions["pow"],
}

var orderings = map[string]func(a, b float64) bool{
	"<":  func(a, b float64) bool { return a < b },
	"<=": func(a, b float64) bool { return a <= b },
	">":  func(a, b float64) bool { return a > b },
	">=": func(a, b float64) bool { return a >= b },
}

func not(x float64) float64 { return 1 - x }

// log is whole for a whole power, so that floor(log(10, 1000)) is 3.
func log(base, x float64) float64 {
	if !(base > 0) {
		return math.NaN()
	}
	power := exact.Log(x) / exact.Log(base)
	if whole := math.Round(power); math.Abs(power-whole) < 1e-12 && exact.Pow(base, whole) == x {
		return whole
	}
	return power
}

// mod equals math.Mod, which takes a step for each bit by which a exceeds b,
// and so could run a thousand times longer than its cost says.
func mod(a, b float64) float64 {
	if !(math.Abs(a) >= math.Abs(b)) || b == 0 || math.IsInf(a, 0) {
		return math.Mod(a, b)
	}
	split := func(x float64) (mantissa uint64, exponent int) {
		fraction, exponent := math.Frexp(math.Abs(x))
		return uint64(float64(fraction * 0x1p53)), exponent - 53
	}
	rest, high := split(a)
	divisor, low := split(b)
	rest %= divisor
	for ; high > low; high -= 64 {
		shift := min(high-low, 64)
		rest = bits.Rem64(rest>>(64-shift), rest<<shift, divisor)
	}
	return math.Copysign(math.Ldexp(float64(rest), low), a)
}
