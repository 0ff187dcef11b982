package aseprite

import (
	"slices"
	"strings"

	"example.com/bake/stages/internal/problem"
)

// Flags of a layer.
const (
	layerVisible    = 1
	layerBackground = 8
	layerReference  = 64
)

// Kinds of layer.
const (
	imageLayer = iota
	groupLayer
	tilemapLayer
)

const (
	pointPrefix = "@"
	hideHint    = "hide the layer, or convert it to an ordinary one"
)

type layer struct {
	name       string
	index      int
	kind       int
	mode       blendMode
	opacity    uint8
	background bool
	tilesetID  uint32

	drawn  bool    // it is visible, as are its groups, and is neither a reference nor a point
	marker *marker // the point that it marks, if any

	// A cel's z-index moves it from order, among all that is composed with it.
	order    int
	groups   []*layer // those around it that are composed apart, outermost first
	inside   []*layer // the groups of its children
	children int
}

func (l *layer) used() bool { return l.drawn || l.marker != nil }

func (s *sprite) readLayer(r *reader) error {
	flags, kind, level := r.uint16(), r.uint16(), r.uint16()
	r.skip(4) // a size that the editor ignores
	mode, opacity := blendMode(r.uint16()), r.uint8()
	r.skip(3)
	l := &layer{name: r.name(), index: len(s.layers), kind: kind, opacity: 255}
	if kind == tilemapLayer {
		l.tilesetID = r.uint32()
	}
	if r.short {
		return damaged("the description of layer %d stops early", l.index+1)
	}
	if level > len(s.lineage) {
		return damaged("layer %q is in a group that doesn't exist", l.name)
	}

	switch {
	case kind == groupLayer:
		if s.flags&groupsAreComposed != 0 {
			l.mode, l.opacity = mode, opacity
		}
	case flags&layerBackground != 0:
		l.background = true
	case s.flags&layersHaveOpacity != 0:
		l.mode, l.opacity = mode, opacity
	default:
		l.mode = mode
	}

	parent := &s.root
	if level > 0 {
		parent = s.lineage[level-1]
	}
	s.layers, s.lineage = append(s.layers, l), append(s.lineage[:level], l)
	s.giveRole(l, parent, flags)
	return s.nest(l, parent)
}

// giveRole settles whether a layer is drawn, marks a point, or is left out.
// The layers in a group named for a point all mark that point.
func (s *sprite) giveRole(l, parent *layer, flags int) {
	pointName, isPoint := strings.CutPrefix(l.name, pointPrefix)
	switch {
	case flags&layerReference != 0:
	case isPoint:
		l.marker = &marker{name: pointName}
		s.markers = append(s.markers, l.marker)
	default:
		l.drawn, l.marker = parent.drawn && flags&layerVisible != 0, parent.marker
	}
}

func (s *sprite) nest(l, parent *layer) error {
	if s.flags&groupsAreComposed == 0 {
		l.order = l.index
		return nil
	}
	l.order, l.groups, l.inside = parent.children, parent.inside, parent.inside
	parent.children++
	if l.kind != groupLayer || !l.drawn {
		return nil
	}
	if len(l.groups) == maxGroupDepth {
		return problem.Errorf("group %q is %d groups deep, past the limit of %d", l.name, maxGroupDepth+1, maxGroupDepth).Hintf("ungroup some layers")
	}
	l.inside = append(slices.Clip(l.groups), l)
	return nil
}

// checkLayers refuses the first layer that counts and can't be drawn.
func (s *sprite) checkLayers() error {
	for _, l := range s.layers {
		switch {
		case !l.used():
		case l.kind > tilemapLayer:
			return l.unknown("is of type", l.kind)
		case l.drawn && l.mode > divide:
			return problem.Errorf("layer %q has blend mode %d, which bake doesn't know", l.name, l.mode).Hintf("choose another blend mode, or hide the layer")
		case l.kind == tilemapLayer:
			if err := s.checkTileset(l); err != nil {
				return err
			}
		}
	}
	return nil
}

// unknown is the error for something that a later editor may write.
func (l *layer) unknown(what string, number int) error {
	return problem.Errorf("layer %q %s %d, which bake doesn't know", l.name, what, number).Hintf(hideHint)
}

// hasBackground reports whether a background layer is drawn.
func (s *sprite) hasBackground() bool {
	return slices.ContainsFunc(s.layers, func(l *layer) bool { return l.background && l.drawn })
}
