package control

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"example.com/bake/stages/internal/problem"
)

func inOrder(n int, do func(int) error) error {
	for i := range n {
		if err := do(i); err != nil {
			return err
		}
	}
	return nil
}

func backwardsAtOnce(n int, do func(int) error) error {
	var group errgroup.Group
	for i := n - 1; i >= 0; i-- {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}

// bake also checks that the order of work changes nothing.
func bake(t *testing.T, spec Spec) Result {
	t.Helper()
	result, err := Bake(spec, inOrder)
	other, otherErr := Bake(spec, backwardsAtOnce)
	if err != nil || otherErr != nil {
		t.Fatal(err, otherErr)
	}
	if !bytes.Equal(result.Table, other.Table) || !slices.Equal(lines(result.Problems), lines(other.Problems)) {
		t.Fatal("the result depends on the order of work")
	}
	if (result.Table == nil) != problem.Failed(result.Problems) {
		t.Fatalf("a table of %d bytes comes with %q", len(result.Table), lines(result.Problems))
	}
	return result
}

func lines(problems []*problem.Problem) []string {
	var all []string
	for _, p := range problems {
		severity := "error"
		if p.Warning {
			severity = "warning"
		}
		all = append(all, fmt.Sprintf("%s %s: %s; %s", severity, strings.Join(p.Key, "."), p.Message, p.Hint))
	}
	return all
}

// wantProblems checks that each problem in turn holds its text.
func wantProblems(t *testing.T, result Result, want ...string) {
	t.Helper()
	if got := lines(result.Problems); !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("got problems\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func tableOf(masks []uint32, values ...float32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, masks)
	data, _ = binary.Append(data, binary.LittleEndian, values)
	return data
}

// drivingS has one coordinate, whose s is the expression.
func drivingS(expression string, variables ...Variable) Spec {
	return Spec{
		Variables: variables, FPS: 30, Tiled: true,
		Links:       []Link{{Name: "k", Expressions: []string{expression}, SIndex: 1}},
		Coordinates: []Coordinate{{S: 0.25, T: 0.5, Link: "k"}},
	}
}

func TestTableLayout(t *testing.T) {
	result := bake(t, Spec{
		Variables: []Variable{{"state", []any{"whole", "burnt"}}, {"hits", []any{0.0, 1.0, 2.0}}},
		Duration:  0.5, FPS: 4,
		Links: []Link{
			{Name: "both", Expressions: []string{"time", "1 / 0", `(state == "burnt" ? s : 0) + hits / 8`}, SIndex: 3, TIndex: 1},
			{Name: "flat", Expressions: []string{"(hits - 1) * 0"}, TIndex: 1},
			{Name: "only t", Expressions: []string{"hits / 2"}, TIndex: 1},
		},
		Coordinates: []Coordinate{{0.5, 1, "flat"}, {0.5, 0, "both"}, {math.Copysign(0, -1), 0.75, ""}, {1, 1, "only t"}},
	})
	want := tableOf([]uint32{0, 3, 0, 2},
		0.5, 0,
		0, 0, 0.125, 0.125, 0.25, 0.25, 0.5, 0.5, 0.625, 0.625, 0.75, 0.75,
		0, 0.25, 0, 0.25, 0, 0.25, 0, 0.25, 0, 0.25, 0, 0.25,
		0, 0.75,
		1, 0, 0, 0.5, 0.5, 1, 1, 0, 0, 0.5, 0.5, 1, 1)
	wantProblems(t, result)
	if result.Samples != 2 || !bytes.Equal(result.Table, want) {
		t.Errorf("got %d samples and\n%x, want\n%x", result.Samples, result.Table, want)
	}
}

func TestRowsAcrossParts(t *testing.T) {
	const samples = rowsPerPart - 100
	spec := drivingS("", Variable{"n", []any{1.0, 2.0, 3.0}})
	spec.Duration, spec.FPS = samples, 1
	spec.Links[0] = Link{Name: "k", Expressions: []string{"n * 10000 + time", "n"}, SIndex: 1, TIndex: 2}
	values := make([]float32, 6*samples)
	for row := range 3 * samples {
		n := row/samples + 1
		values[row], values[3*samples+row] = float32(n*10000+row%samples), float32(n)
	}
	if !bytes.Equal(bake(t, spec).Table, tableOf([]uint32{3}, values...)) {
		t.Error("wrong table")
	}
}

func TestSamples(t *testing.T) {
	for _, test := range []struct {
		duration, fps float64
		want          int
	}{{0, 30, 1}, {0.001, 30, 1}, {2, 30, 60}, {0.25, 10, 3}, {2.05, 30, 62}, {2.049, 30, 61}, {1024, 1024, 1 << 20}} {
		spec := drivingS("1")
		spec.Duration, spec.FPS = test.duration, test.fps
		if got := bake(t, spec).Samples; got != test.want {
			t.Errorf("%+v: got %d", test, got)
		}
	}
}

func TestIndependentProblemsComeTogether(t *testing.T) {
	wantProblems(t, bake(t, Spec{
		Variables: []Variable{{"hits", []any{1.0, 0.0}}, {"state", []any{"whole"}}},
		Duration:  1, FPS: 2,
		Links: []Link{
			{Name: "scorch", Expressions: []string{"s / (hits + 0.5 - time)", "1e39"}, SIndex: 1, TIndex: 2},
			{Name: "unused", Expressions: []string{"true ? 1 : hit"}, SIndex: 2, TIndex: -1},
		},
		Coordinates: []Coordinate{{1, 0, "scorch"}, {2, 0, "scorch"}, {0, 1e39, "scorh"}},
	}),
		`error links.unused.expressions.0: link "unused", expression 1: there is no variable "hit"; did you mean "hits"?`,
		`error links.unused.s_expression_index: link "unused": s_expression_index is 2`,
		`error links.unused.t_expression_index`,
		`error coordinates.2.link: there is no link "scorh"; did you mean "scorch"?`,
		`error coordinates.2.t: t is 1e+39`,
		`error links.scorch.expressions.0: link "scorch", expression 1: the result is +Inf when hits = 0, state = "whole", time = 0.5 at s = 1, t = 0`,
		`error links.scorch.expressions.1: link "scorch", expression 2: the result is 1e+39 when hits = 1`,
	)
	wantProblems(t, bake(t, Spec{Duration: -1}), "error duration:", "error coordinates: it has no coordinates")
	wantProblems(t, bake(t, Spec{Duration: 1, Coordinates: []Coordinate{{}}}), "error fps:")
}

func TestBadVariables(t *testing.T) {
	one := []any{1.0}
	for want, v := range map[string]Variable{
		`variables.time: variable "time" has a name that already means`: {"time", one},
		`variables.in: variable "in" has a name that already means`:     {"in", one},
		`variable "min" has the name of a function`:                     {"min", one},
		`variable "hit-count" has a name that an expression can't use`:  {"hit-count", one},
		`variable "n" is declared twice`:                                {"n", one},
		`variable "v" has no values`:                                    {"v", nil},
		`variable "v" lists 1 twice`:                                    {"v", []any{1.0, true, "1", 1.0}},
		`variable "v" can't take NaN`:                                   {"v", []any{math.NaN()}},
		`variable "v" can't take an entry`:                              {"v", []any{nil}},
	} {
		wantProblems(t, bake(t, drivingS("n", Variable{"n", one}, v)), want)
	}
}

func TestLeavingTheTexture(t *testing.T) {
	spec := drivingS("s + n", Variable{"n", []any{0.0, 1.0, 2.0}})
	wantProblems(t, bake(t, spec))
	spec.Tiled = false
	wantProblems(t, bake(t, spec), "warning coordinates.0: a coordinate's s is 1.25 when n = 1, which is outside 0 to 1 and is clamped on the atlas; give the texture `tile: true`")

	spec.Links[0].Expressions[0], spec.Coordinates[0].S = "-sin(pi)", 5
	wantProblems(t, bake(t, spec))
	spec.Coordinates = append(spec.Coordinates, Coordinate{T: -1})
	wantProblems(t, bake(t, spec), "warning coordinates.1: a coordinate's t is -1,")
}

func TestLimits(t *testing.T) {
	flags := func(n int) (variables []Variable) {
		for i := range n {
			variables = append(variables, Variable{fmt.Sprint("v", i), []any{false, true}})
		}
		return variables
	}
	long := func(expression string, seconds float64, coordinates int) Spec {
		spec := drivingS(expression)
		spec.Duration, spec.FPS, spec.Coordinates = seconds, 1, slices.Repeat(spec.Coordinates, coordinates)
		return spec
	}
	doubling := "time"
	for range 100 {
		doubling = "(0 < " + doubling + " < 1 ? 1 : 0)"
	}
	for want, spec := range map[string]Spec{
		"1208925819614629174706176 rows, past the limit of 1048576": drivingS("1", flags(80)...),
		"1048577 rows, past the limit":                              long("1", 1<<20+1, 1),
		"1025 variables, past the limit":                            drivingS("1", flags(1025)...),
		"268435968 bytes, past the limit":                           long("time", 1<<20, 64),
		"1176502272 operations to compute, past the limit":          long("pow(time, 2)", 1<<20, 11),
		"operations to compute, past the limit":                     long(doubling, 1, 1),
		"4097 bytes long, past the limit":                           drivingS(strings.Repeat("1+", 2048) + "1"),
		"1048577 bytes, past the limit":                             drivingS(strings.Repeat("1", 1<<20+1)),
	} {
		wantProblems(t, bake(t, spec), want)
	}
}

func TestCancelling(t *testing.T) {
	cancelled := errors.New("cancelled")
	if _, err := Bake(drivingS("1"), func(int, func(int) error) error { return cancelled }); !errors.Is(err, cancelled) {
		t.Errorf("got %v", err)
	}
}
