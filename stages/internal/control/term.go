package control

import "example.com/bake/stages/internal/problem"

// inputs are all that one evaluation sees.
type inputs struct {
	combination int
	time        float64
	declared    [2]float64
	misuse      *problem.Problem // set once a value turns out to be of the wrong kind
}

// A term is a compiled part of an expression.
type term struct {
	eval  func(*inputs) value
	kinds kind // those it may give
	reads reads
	cost  float64 // operations in one evaluation, at most
}

// reads says which inputs can change a term's value.
type reads uint8

const (
	readsVariable reads = 1 << iota
	readsTime
	readsCoordinate
)

// compound returns a term that evaluates its parts and then does work of its own.
func compound(kinds kind, cost float64, eval func(*inputs) value, parts ...term) term {
	t := term{eval: eval, kinds: kinds, cost: cost}
	for _, part := range parts {
		t.reads |= part.reads
		t.cost += part.cost
	}
	return t
}

func constant(v value) term {
	return compound(v.kind, 1, func(*inputs) value { return v })
}
