package pipeline

import (
	"cmp"
	"slices"
)

// A Unit is a part of a build that depends on no other.
type Unit struct {
	Weight int64 // an estimate of its work, by which Run advances the build
	Run    func() error
}

// Do runs units on the pool, the heaviest first, so that no long one starts last.
func (b *Build) Do(units []Unit) error {
	units = slices.Clone(units)
	slices.SortStableFunc(units, func(a, b Unit) int { return cmp.Compare(b.Weight, a.Weight) })
	for _, unit := range units {
		b.engine.progress.expected.Add(unit.Weight)
	}
	return b.Each(len(units), func(i int) error { return units[i].Run() })
}

// Advance marks some of a unit's weight as done, for the progress bar.
func (b *Build) Advance(weight int64) { b.engine.progress.done.Add(weight) }
