// Package pack places rectangles on pages.
package pack

import (
	"cmp"
	"math/bits"
	"slices"
)

// An Item is a rectangle to place. Its sides are from 1 to Options.MaxSize.
type Item struct {
	Width, Height int
	Upright       bool // never rotated
}

// Options are the rules that every page keeps.
type Options struct {
	MaxSize    int // the longest side of a page; with PowerOfTwo, a power of two
	Padding    int // lies between neighbours only, never at a page's edge
	Rotate     bool
	PowerOfTwo bool
	Effort     int // -1 fast, 0 default, 1 best

	// Each runs independent trials on a worker pool; nil runs them in turn.
	// An error from it means that the work was cancelled.
	Each func(n int, do func(i int) error) error
}

// A Place is the top left corner of an item on a page. A rotated item covers
// Height x Width.
type Place struct {
	Item, X, Y int
	Rotated    bool
}

// A Page is no larger than its contents need.
type Page struct {
	Width, Height int
	Places        []Place
}

// A Layout is where every item went.
type Layout struct {
	Pages []Page
	// GroupPages[g] is a page that holds all of group g, or -1 if the group
	// can't fit one page.
	GroupPages []int
}

// Pack places every item, and keeps each group of items on one page.
func Pack(items []Item, groups [][]int, opt Options) (Layout, error) {
	layout := Layout{GroupPages: make([]int, len(groups))}
	placed := make([]bool, len(items))
	var open []int
	flush := func() {
		if len(open) > 0 {
			page, _ := shelve(items, open, opt)
			layout.Pages = append(layout.Pages, page)
			open = nil
		}
	}
	add := func(set []int) bool {
		if _, ok := shelve(items, set, opt); !ok {
			return false
		}
		both := slices.Compact(slices.Sorted(slices.Values(slices.Concat(open, set))))
		if _, ok := shelve(items, both, opt); !ok {
			flush()
			both = set
		}
		open = both
		for _, i := range set {
			placed[i] = true
		}
		return true
	}
	for g, group := range groups {
		layout.GroupPages[g] = -1
		if add(group) {
			layout.GroupPages[g] = len(layout.Pages)
		}
	}
	var loose []int
	for i := range items {
		if !placed[i] {
			loose = append(loose, i)
		}
	}
	for len(loose) > 0 {
		n := 1
		for step := 1 << bits.Len(uint(len(loose))); step > 0; step /= 2 {
			if n+step <= len(loose) {
				if _, ok := shelve(items, slices.Concat(open, loose[:n+step]), opt); ok {
					n += step
				}
			}
		}
		add(loose[:n])
		loose = loose[n:]
	}
	flush()
	return layout, nil
}

func shelve(items []Item, set []int, opt Options) (page Page, ok bool) {
	set = slices.Clone(set)
	slices.SortFunc(set, func(a, b int) int { return cmp.Or(items[b].Height-items[a].Height, a-b) })
	x, y := 0, 0
	for _, i := range set {
		if x+items[i].Width > opt.MaxSize {
			x, y = 0, page.Height+opt.Padding
		}
		page.Places = append(page.Places, Place{Item: i, X: x, Y: y})
		page.Width, page.Height = max(page.Width, x+items[i].Width), max(page.Height, y+items[i].Height)
		x += items[i].Width + opt.Padding
	}
	if opt.PowerOfTwo {
		page.Width, page.Height = 1<<bits.Len(uint(page.Width-1)), 1<<bits.Len(uint(page.Height-1))
	}
	return page, page.Height <= opt.MaxSize
}
