package frames

import (
	"slices"

	"example.com/bake/core/format"
	"example.com/bake/core/texanim"
	"example.com/bake/stages/internal/raster"
)

func (m *maker) sequences(cels []cel, picture raster.Picture) []Sequence {
	if m.files > 1 || !m.keepsFileOrder() {
		picture = raster.Picture{Loop: true}
	}
	all := []Sequence{m.sequence(cels, nil, picture)}
	if all[0].Loop, all[0].Anim = picture.Loop, m.animation; m.animation.Mode != 0 {
		all[0].Loop = m.animation.Mode&texanim.Loop != 0
	}
	for _, tag := range picture.Tags {
		s := m.sequence(Pick(cels, tag.Frames), tag.Frames, picture)
		s.Tag, s.Loop = tag.Name, tag.Loop
		all = append(all, s)
	}
	return all
}

func (m *maker) sequence(cels []cel, picks []int, picture raster.Picture) Sequence {
	s := Sequence{Frames: make([][]Frame, len(m.Scales)), Picks: picks, Average: m.average.of(cels)}
	for _, c := range cels {
		s.Durations = append(s.Durations, c.duration)
		s.Sizes = append(s.Sizes, c.size)
		for i, frame := range c.frames {
			s.Frames[i] = append(s.Frames[i], frame)
		}
	}
	if picture.NineSlice != nil {
		s.NineSlice = picture.NineSlice[:]
	}
	for _, point := range picture.Points {
		places := make([][3]float64, len(point.Places))
		for i, place := range point.Places {
			places[i] = [3]float64{place.X, place.Y, place.Angle}
		}
		s.Points = append(s.Points, format.Point{Name: point.Name, Places: Pick(places, picks)})
	}
	return s
}

// Pick returns a tag's items of a list that has one a frame, whose last holds.
// With no picks it returns the whole list.
func Pick[T any](list []T, picks []int) []T {
	if len(picks) == 0 || len(list) == 0 {
		return slices.Clone(list)
	}
	picked := make([]T, len(picks))
	for i, n := range picks {
		picked[i] = list[min(n, len(list)-1)]
	}
	return picked
}
