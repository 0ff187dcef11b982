package control

import (
	"bytes"
	"math"
	"testing"

	"pgregory.net/rapid"
)

var sampleVariables = []Variable{
	{"x", []any{0.75}},
	{"count", []any{3.0}}, // a name that the parser has a function for
	{"damaged", []any{true}},
	{"état", []any{"burnt"}},
}

var expressionValues = map[string]float64{
	"s + t * 2 - time":            1.25,
	"3 / 8":                       0.375,
	"9223372036854775807 * 4":     0x1p65,
	"100000000000000000000 / 1e1": 1e19,
	"-2 ** 2 + 2 ^ 3 ^ 2":         508,
	"-7.5 % 2":                    -1.5,
	"abs(-x) + +count":            3.75,
	"min(3, x, 2) + max(x, 2)":    2.75,
	"mod(-x - 2, 1)":              -0.75,
	"pow(x, 3)":                   0.421875,
	"sqrt(2)":                     math.Sqrt2,
	"exp(1)":                      math.E,
	"ln(2)":                       math.Ln2,
	"log(4, 8)":                   1.5,
	"floor(log(10, 1000))":        3,
	"sin(pi / 6) + cos(pi)":       -0.5,
	"tan(pi / 4)":                 1,
	"asin(0.5)":                   math.Pi / 6,
	"acos(0.5)":                   math.Pi / 3,
	"atan(1)":                     math.Pi / 4,
	"atan2(1, -1)":                3 * math.Pi / 4,
	"hypot(3, 4)":                 5,
	"floor(-x) + 10 * ceil(x)":    9,
	"xor(damaged, x < 1) ? 1 : 2": 2,
	"xor(false, true) ? 1 : 2":    1,
	"damaged?.5:1":                0.5,
	"damaged?.50000000000:1":      0.5,
	"0 < x <= 0.5 ? 1 : 2":        2,
	"damaged ? 1 : 1 / 0":         1,
	"false ? 1 : x > 0 ? 2 : 3":   2,

	"état == 'burnt' and not damaged ? 1 : 2":          2,
	`état != "burnt" || !false && x >= 0.75 ? 1 : 2`:   1,
	"true or true and false ? 1 : 2":                   1,
	"0 == -0 and sqrt(-1) != sqrt(-1) ? 10000000000:2": 1e10,
}

func TestExpressionValues(t *testing.T) {
	for expression, want := range expressionValues {
		result := bake(t, drivingS(expression, sampleVariables...))
		wantProblems(t, result)
		if !bytes.Equal(result.Table, tableOf([]uint32{0}, float32(want), 0.5)) {
			t.Errorf("%s: got %x, want %v", expression, result.Table, want)
		}
	}
}

var expressionProblems = map[string][]string{
	" ":                        {"it is empty"},
	"(1 +":                     {"it ends too soon"},
	"1 + * 2":                  {`unexpected "*" near character 5`},
	"'open":                    {"near character"},
	"damagd ? y : y":           {`no variable "damagd"; did you mean "damaged"?`, `no variable "y"`},
	"état == burnt ? 1 : 0":    {"put a string in quotes"},
	"now().Unix()":             {`no function "now"`, `expressions have no "."`},
	"round(x)":                 {`no function "round"`},
	"nil":                      {`no variable "nil"`},
	"sin":                      {"sin is a function"},
	"x(2)":                     {"x is not a function"},
	"1..9":                     {`expressions have no ".."`},
	"[1][0]":                   {`expressions have no "["`},
	"x | abs()":                {`expressions have no "|"`},
	"let a = 1; a":             {`expressions have no "let"`},
	"x = 1 ? 1 : 0":            {"compare with =="},
	"7 // 2":                   {"floor(a / b)"},
	"7 /* a */ + 1":            {"no comments"},
	"damaged ?: 1":             {"a form that expressions don't have"},
	"b'1'":                     {"a form that expressions don't have"},
	"log(2)":                   {"log takes 2 arguments, but has 1; write log(base, x) or ln(x)"},
	"abs(1, 2) + min(1)":       {"abs takes 1 argument, but has 2", "min takes 2 or more"},
	"x > 0":                    {"a coordinate needs a number, but it is given a boolean"},
	"damaged * 2":              {"* needs a number, but damaged is a boolean"},
	"état + 's'":               {"+ needs a number, but état is a string", "+ needs a number, but it is given a string"},
	"x ? 1 : 0":                {"needs a boolean, but x is a number"},
	"not x == true ? 1 : 0":    {"`not (a == b)`"},
	"sqrt(-x)":                 {"the result is NaN when x = 0.75, count = 3, damaged = true"},
	"mod(1, 0) + log(0, 2)":    {"the result is NaN"},
	"'brunt' == état ? 1 : 0":  {`warning links.k.expressions.0: link "k", expression 1: état is never "brunt"; did you mean "burnt"?`},
	"damaged == 'true' ? 1: 0": {"damaged is a boolean; write its value without quotes"},
	"damaged == 1 ? 1 : 0":     {"warning links.k.expressions.0: link \"k\", expression 1: it compares a boolean with a number"},
}

func TestExpressionProblems(t *testing.T) {
	for expression, want := range expressionProblems {
		t.Run(expression, func(t *testing.T) {
			wantProblems(t, bake(t, drivingS(expression, sampleVariables...)), want...)
		})
	}
}

var mixed = Variable{"level", []any{"off", 1.0, true, 0.0}}

func TestMixedValues(t *testing.T) {
	result := bake(t, drivingS(`level != "off" and level != true and level >= 0 ? level + 2 : level == true ? 7 : 8`, mixed))
	if want := tableOf([]uint32{1}, 8, 3, 7, 2, 0.5); !bytes.Equal(result.Table, want) {
		t.Errorf("got %x, %q", result.Table, lines(result.Problems))
	}
	wantProblems(t, bake(t, drivingS(`level == "off" ? 0 : level * 2`, mixed)),
		"* needs a number, but level is a boolean when level = true")
}

func TestModEqualsTheStandardOne(t *testing.T) {
	anyBits := rapid.Map(rapid.Uint64(), func(bits uint64) float64 { return math.Float64frombits(bits * 0x9e3779b97f4a7c15) })
	number := rapid.OneOf(anyBits, rapid.Float64(), rapid.SampledFrom([]float64{0, 3, -6, 5e-324, math.Inf(1), math.NaN()}))
	rapid.Check(t, func(t *rapid.T) {
		numbers := rapid.SliceOfN(number, 8, 8).Draw(t, "numbers")
		for _, a := range numbers {
			for _, b := range numbers {
				got, want := mod(a, b), math.Mod(a, b)
				if math.Float64bits(got) != math.Float64bits(want) && (!math.IsNaN(got) || !math.IsNaN(want)) {
					t.Fatalf("mod(%v, %v) = %v, want %v", a, b, got, want)
				}
			}
		}
	})
}

func FuzzExpression(f *testing.F) {
	for expression := range expressionValues {
		f.Add(expression)
	}
	f.Add("level == 'off' ? time : -level")
	f.Add("now().Unix() // [1..2]")
	f.Fuzz(func(t *testing.T, expression string) {
		spec := drivingS(expression, append([]Variable{mixed}, sampleVariables...)...)
		spec.Duration = 0.1
		for _, p := range bake(t, spec).Problems {
			if p.Hint == "" {
				t.Errorf("no hint for %q", p.Message)
			}
		}
	})
}
