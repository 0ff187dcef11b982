package atlas

import (
	"cmp"
	"math/bits"
	"slices"

	"example.com/bake/core/format"
	"example.com/bake/stages/internal/frames"
	"example.com/bake/stages/internal/manifest"
	"example.com/bake/stages/internal/page"
	"example.com/bake/stages/internal/problem"
)

const (
	defaultFPS = 12
	smoothFPS  = 30
	scrollFPS  = 50 // the tick of the client that scrolling comes from
)

// A Texture is a manifest's texture, or one of its tags, with its row of the table.
type Texture struct {
	Table  format.Texture
	Source *manifest.Texture
	frames [][]frames.Frame // by scale
	whole  bool
}

// FrameCount returns the number of frames, or 0 if the texture failed.
func (t *Texture) FrameCount() int {
	if len(t.frames) == 0 {
		return 0
	}
	return len(t.frames[0])
}

// describe joins a texture's frames with the keys that don't touch its pixels,
// so that a change of timing or points runs no job.
func (k *Plan) describe(source *manifest.Texture, result frames.Result) ([]*Texture, []*problem.Problem) {
	problems := result.Problems
	if len(result.Sequences) > 0 {
		problems = append(problems, k.check(source, result.Sequences[0])...)
	}
	for _, p := range problems {
		if len(p.Key) == 0 {
			p.Key = []string{source.FilesKey}
		}
		if len(p.Sources) == 0 && p.File != "" {
			p.Sources = []string{p.File}
		} else if len(p.Sources) == 0 {
			p.Sources = k.WithCompanions(source.Files)
		}
	}
	if problem.Failed(problems) {
		return []*Texture{{Table: format.Texture{Name: source.Name}, Source: source}}, problems
	}
	textures := make([]*Texture, len(result.Sequences))
	for i, s := range result.Sequences {
		t := &Texture{Source: source, frames: s.Frames, whole: source.Whole() || len(s.NineSlice) > 0, Table: format.Texture{
			Name: source.Name, ID: source.ID, Loop: *cmp.Or(source.Loop, &s.Loop) || source.Recipe.Scroll != nil,
			Durations: durations(source, s), Average: s.Average, Pivot: source.Pivot,
		}}
		for _, scaled := range s.Frames {
			t.Table.Scales = append(t.Table.Scales, format.TextureScale{NineSlice: nineSlice(source, s, scaled[0]), Points: points(source, s, scaled)})
		}
		if i > 0 {
			t.Table.Name, t.Table.ID = source.Name+"/"+s.Tag, nil
		}
		if a := s.Anim; source.Recipe.Anim != nil {
			t.Table.Anim = &format.Anim{Mode: uint8(a.Mode), Side: a.Side, XFrames: a.XFrames, YFrames: a.YFrames,
				Start: a.Start, Length: a.Length, Rate: a.Rate, Rendered: source.Recipe.Anim.Render}
		}
		if !k.Brightness {
			t.Table.Average = slices.Repeat(s.Average, len(k.Levels))
		}
		textures[i] = t
	}
	return textures, problems
}

// check holds the manifest's keys against the frames that the files turned out to have.
func (k *Plan) check(t *manifest.Texture, s frames.Sequence) (problems []*problem.Problem) {
	count := len(s.Sizes)
	if t.Durations != nil && len(t.Durations) != count {
		problems = append(problems, problem.Errorf("it has %d durations, but its frame count is %d", len(t.Durations), count).At("durations").Hintf(`give one for each frame, or use "fps"`))
	}
	for _, point := range t.Points {
		if len(point.Places) > count {
			problems = append(problems, problem.Errorf("point %q has %d places, but the frame count is %d", point.Name, len(point.Places), count).At("points", point.Name).Hintf("give at most one for each frame"))
		}
	}
	if b := t.NineSlice; b != nil {
		if i := slices.IndexFunc(s.Sizes, func(size [2]int) bool { return b[0]+b[2] > size[0] || b[1]+b[3] > size[1] }); i >= 0 {
			problems = append(problems, problem.Errorf("the borders overlap on a frame of %dx%d", s.Sizes[i][0], s.Sizes[i][1]).At("nine_slice").Hintf("give their widths, as [left, top, right, bottom]"))
		}
	}
	for _, scaled := range s.Frames {
		if p := cmp.Or(k.checkFit(scaled), k.checkTiles(scaled)); p != nil {
			return append(problems, p)
		}
	}
	return problems
}

func (k *Plan) checkFit(all []frames.Frame) *problem.Problem {
	longest := func(f frames.Frame) int { return max(f.Image.Width, f.Image.Height) }
	largest := slices.MaxFunc(all, func(a, b frames.Frame) int { return longest(a) - longest(b) })
	cell := k.style().Cell(page.Sprite{Image: largest.Image})
	need := max(cell.Dx(), cell.Dy())
	if largest.Image.Tile {
		need = longest(largest)
	}
	if need <= k.PageLimit() {
		return nil
	}
	what := "a frame"
	if largest.Image.PeriodX > 0 && !largest.Image.Tile {
		what = "its scrolling strip"
	}
	p := problem.Errorf(`%s of %dx%d needs a page of %d, past the limit of %d that "max_size" sets for atlas %q`,
		what, largest.Image.Width, largest.Image.Height, need, k.PageLimit(), k.Name)
	if need > format.MaxSide {
		return p.Hintf("use a smaller picture")
	}
	return p.Hintf(`raise "max_size", or move the texture to an atlas with larger pages`)
}

func (k *Plan) checkTiles(all []frames.Frame) *problem.Problem {
	for _, f := range all {
		if id := f.Image; id.Tile && k.PowerOfTwo && bits.OnesCount(uint(id.Width*id.Height)) != 1 {
			return problem.Errorf(`a tile is its own page, but %dx%d is not the "power_of_two" that atlas %q asks for`, id.Width, id.Height, k.Name).At("tile").Hintf("resize the picture, or move it to another atlas")
		}
	}
	return nil
}

// durations leaves off repeats at the end, since the last holds.
func durations(t *manifest.Texture, s frames.Sequence) []float64 {
	all := frames.Pick(t.Durations, s.Picks)
	if len(all) == 0 {
		if t.FPS > 0 && t.Recipe.Anim == nil {
			return []float64{1 / t.FPS}
		}
		usual := 1.0 / defaultFPS
		if t.Recipe.Scroll != nil {
			usual = 1.0 / scrollFPS
		}
		for _, duration := range s.Durations {
			all = append(all, cmp.Or(duration, usual))
		}
	}
	return withoutHeld(all)
}

func withoutHeld[T comparable](list []T) []T {
	for len(list) > 1 && list[len(list)-1] == list[len(list)-2] {
		list = list[:len(list)-1]
	}
	return list
}

// nineSlice returns the manifest's borders, or else the file's, in the pixels of a scaled first frame.
func nineSlice(t *manifest.Texture, s frames.Sequence, scaled frames.Frame) *[4]int {
	borders := t.NineSlice
	if borders == nil && len(s.NineSlice) == 4 {
		borders = (*[4]int)(s.NineSlice)
	} else if borders == nil {
		return nil
	}
	var result [4]int
	for axis, length := range [2]int{scaled.FullWidth, scaled.FullHeight} {
		full := s.Sizes[0][axis]
		result[axis] = (2*borders[axis]*length + full) / (2 * full)
		result[axis+2] = min((2*borders[axis+2]*length+full)/(2*full), length-result[axis])
	}
	return &result
}

// points returns the manifest's and the file's, where the manifest's win, in the pixels of some scaled frames.
func points(t *manifest.Texture, s frames.Sequence, scaled []frames.Frame) (all []format.Point) {
	for _, point := range t.Points {
		all = append(all, format.Point{Name: point.Name, Places: frames.Pick(point.Places, s.Picks)})
	}
	all = append(all, s.Points...)
	for i, point := range all {
		places := make([][3]float64, len(scaled))
		for n, f := range scaled {
			places[n] = point.Places[min(n, len(point.Places)-1)]
			places[n][0] *= float64(f.FullWidth) / float64(s.Sizes[n][0])
			places[n][1] *= float64(f.FullHeight) / float64(s.Sizes[n][1])
		}
		all[i].Places = withoutHeld(places)
	}
	slices.SortStableFunc(all, func(a, b format.Point) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(all, func(a, b format.Point) bool { return a.Name == b.Name })
}
