// Package control bakes texture coordinate control links, after SEDRIS, into
// tables: it evaluates each link's expressions for every combination of
// variable values and every sample of time, so that a game evaluates nothing.
package control

import (
	"math"
	"strconv"

	"example.com/bake/pipeline/spell"
	"example.com/bake/stages/internal/problem"
)

// A Spec is one control as the manifest declares it.
type Spec struct {
	Variables     []Variable
	Duration, FPS float64 // with Duration 0 there is no time
	Links         []Link
	Coordinates   []Coordinate
	Tiled         bool // its texture repeats, so coordinates may leave 0 to 1
}

// A Variable is a state that the game chooses.
type Variable struct {
	Name   string
	Values []any // bool, float64 or string, in any mix
}

// A Link computes coordinates.
type Link struct {
	Name, Description string
	Expressions       []string
	SIndex, TIndex    int // from 1; 0 leaves the field as declared
}

// A Coordinate is a place on the texture, and the link that moves it, if any.
type Coordinate struct {
	S, T float64
	Link string
}

// A Result has a Table unless one of its Problems is an error.
//
// Row combination*Samples + sample holds one state, where the first variable
// is the combination's most significant digit. The table starts with a uint32
// for each coordinate, whose bit 0 says that s changes between rows, and bit 1
// that t does. Then come each coordinate's s and t: a float32 a row if it
// changes, or else just one. All are little-endian.
type Result struct {
	Samples  int
	Table    []byte
	Problems []*problem.Problem
}

// Bake evaluates a control. It runs its work through each, which may call do
// concurrently and is the only source of errors.
func Bake(spec Spec, each func(n int, do func(i int) error) error) (Result, error) {
	var found report
	if !checkSourceSize(spec, &found) {
		return Result{Problems: found}, nil
	}
	scope := newScope(spec.Variables, &found)
	states, countable := newStates(scope.variables, spec.Duration, spec.FPS, &found)
	evaluable := countable && !problem.Failed(found)
	links := compileLinks(spec.Links, scope, &found)
	columns := newColumns(spec, links, &found)

	// A broken link or coordinate doesn't hide what is wrong with the others' values.
	if !evaluable {
		return Result{Problems: found}, nil
	}
	table, fits := newTable(columns, states, &found)
	if !fits {
		return Result{Problems: found}, nil
	}
	if err := table.fill(each, &found); err != nil {
		return Result{}, err
	}
	if problem.Failed(found) {
		return Result{Problems: found}, nil
	}
	if !spec.Tiled {
		table.warnIfOutside(&found)
	}
	return Result{Samples: states.samples, Table: table.compact(), Problems: found}, nil
}

// A report gathers problems in the order found.
type report []*problem.Problem

func (r *report) add(p *problem.Problem) { *r = append(*r, p) }

// A column is the s or the t of one coordinate, through all rows.
type column struct {
	coordinate, axis int
	declared         [2]float64
	formula          *formula // nil leaves it as declared
	start, rows      int      // its first byte in the table, and how many values it has there
}

var axisNames = [2]string{"s", "t"}

// newColumns returns two columns for each coordinate.
func newColumns(spec Spec, links linkSet, found *report) []column {
	if len(spec.Coordinates) == 0 {
		found.add(problem.Errorf("it has no coordinates").At("coordinates").
			Hintf("list the corners to bake, as in `coordinates: [{s: 0, t: 0}]`"))
	}
	columns := make([]column, 0, 2*len(spec.Coordinates))
	for i, coordinate := range spec.Coordinates {
		formulas, known := links.formulas[coordinate.Link]
		if coordinate.Link != "" && !known {
			found.add(problem.Errorf("there is no link %q", coordinate.Link).
				At("coordinates", strconv.Itoa(i), "link").Hintf("%s", spell.Hint(coordinate.Link, links.names)))
		}
		declared := [2]float64{coordinate.S, coordinate.T}
		for axis, value := range declared {
			if !fitsFloat32(value) {
				found.add(problem.Errorf("%s is %v, which is not finite as a float32", axisNames[axis], value).
					At("coordinates", strconv.Itoa(i), axisNames[axis]).Hintf("the texture spans 0 to 1"))
				formulas = [2]*formula{}
			}
		}
		for axis, formula := range formulas {
			columns = append(columns, column{coordinate: i, axis: axis, declared: declared, formula: formula})
		}
	}
	return columns
}

// fitsFloat32 reports whether x rounds to a finite float32.
func fitsFloat32(x float64) bool { return math.Abs(x) < math.MaxFloat32+0x1p103 }
