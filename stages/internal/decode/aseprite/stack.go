package aseprite

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A step puts one cel, or one group that is composed apart, on what lies below.
type step struct {
	layer   *layer
	area    image.Rectangle // within the canvas, and never empty
	opacity uint8
	zIndex  int
	cel     *cel   // nil for a group
	members []step // of a group
}

// stack returns what to draw for a frame, from the bottom up. Its cost follows
// the frame's cels, not the sprite's layers, of which there may be far more.
func (s *sprite) stack(f *frame) []step {
	var shown []*cel
	for _, c := range f.cels {
		if c.layer.drawn && c.bounds().Overlaps(s.canvas) {
			shown = append(shown, c)
		}
	}
	return s.stackWithin(shown, 0)
}

// stackWithin takes cels that share their first depth groups. They are in layer
// order, so those of any deeper group are neighbours.
func (s *sprite) stackWithin(cels []*cel, depth int) []step {
	var steps []step
	for len(cels) > 0 {
		c, taken := cels[0], 1
		if group := c.layer.groupAt(depth); group != nil {
			for taken < len(cels) && cels[taken].layer.groupAt(depth) == group {
				taken++
			}
			steps = append(steps, groupStep(group, s.stackWithin(cels[:taken], depth+1)))
		} else {
			opacity := uint8(times(int(c.opacity), int(c.layer.opacity)))
			steps = append(steps, step{layer: c.layer, area: c.bounds().Intersect(s.canvas), opacity: opacity, zIndex: c.zIndex, cel: c})
		}
		cels = cels[taken:]
	}
	slices.SortStableFunc(steps, func(a, b step) int {
		return cmp.Or(cmp.Compare(a.height(), b.height()), cmp.Compare(a.zIndex, b.zIndex))
	})
	return steps
}

func (l *layer) groupAt(depth int) *layer {
	if depth < len(l.groups) {
		return l.groups[depth]
	}
	return nil
}

func groupStep(group *layer, members []step) step {
	whole := step{layer: group, opacity: group.opacity, members: members}
	for _, member := range members {
		whole.area = whole.area.Union(member.area)
	}
	return whole
}

// height is a step's place in its stack. No z-index gets under the background.
func (st *step) height() int {
	if st.layer.background {
		return math.MinInt
	}
	return st.layer.order + st.zIndex
}
