package atlas

import (
	"cmp"
	"slices"

	"example.com/bake/core/format"
	"example.com/bake/stages/internal/frames"
	"example.com/bake/stages/internal/manifest"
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
	frames []frames.Frame
	whole  bool
}

// FrameCount returns the number of frames, or 0 if the texture failed.
func (t *Texture) FrameCount() int { return len(t.frames) }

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
		if p.File != "" {
			p.Sources = []string{p.File}
		} else if len(p.Sources) == 0 {
			p.Sources = source.Files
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
			Scales: []format.TextureScale{{NineSlice: nineSlice(source, s), Points: points(source, s)}},
		}}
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
	count := len(s.Frames)
	if t.Durations != nil && len(t.Durations) != count {
		problems = append(problems, problem.Errorf("it has %d durations, but its frame count is %d", len(t.Durations), count).At("durations").Hintf(`give one for each frame, or use "fps"`))
	}
	for _, point := range t.Points {
		if len(point.Places) > count {
			problems = append(problems, problem.Errorf("point %q has %d places, but the frame count is %d", point.Name, len(point.Places), count).At("points", point.Name).Hintf("give at most one for each frame"))
		}
	}
	if b := t.NineSlice; b != nil {
		if i := slices.IndexFunc(s.Frames, func(f frames.Frame) bool { return b[0]+b[2] > f.FullWidth || b[1]+b[3] > f.FullHeight }); i >= 0 {
			problems = append(problems, problem.Errorf("the borders overlap on a frame of %dx%d", s.Frames[i].FullWidth, s.Frames[i].FullHeight).At("nine_slice").Hintf("give their widths, as [left, top, right, bottom]"))
		}
	}
	if p := k.checkFit(s.Frames); p != nil {
		problems = append(problems, p)
	}
	return problems
}

func (k *Plan) checkFit(all []frames.Frame) *problem.Problem {
	longest := func(f frames.Frame) int { return max(f.Image.Width, f.Image.Height) }
	largest := slices.MaxFunc(all, func(a, b frames.Frame) int { return longest(a) - longest(b) })
	need := longest(largest) + 2*k.Extrude
	if need <= k.PageLimit() {
		return nil
	}
	what := "a frame"
	if largest.Image.PeriodX > 0 {
		what = "its scrolling strip"
	}
	p := problem.Errorf(`%s of %dx%d needs a page of %d, past the limit of %d that "max_size" sets for atlas %q`,
		what, largest.Image.Width, largest.Image.Height, need, k.PageLimit(), k.Name)
	if need > format.MaxSide {
		return p.Hintf("use a smaller picture")
	}
	return p.Hintf(`raise "max_size", or move the texture to an atlas with larger pages`)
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
		for _, f := range s.Frames {
			all = append(all, cmp.Or(f.Duration, usual))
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

func nineSlice(t *manifest.Texture, s frames.Sequence) *[4]int {
	if t.NineSlice == nil && len(s.NineSlice) == 4 {
		return (*[4]int)(s.NineSlice)
	}
	return t.NineSlice
}

// points returns the manifest's and the file's, where the manifest's win.
func points(t *manifest.Texture, s frames.Sequence) (all []format.Point) {
	for _, point := range t.Points {
		all = append(all, format.Point{Name: point.Name, Places: frames.Pick(point.Places, s.Picks)})
	}
	all = append(all, s.Points...)
	for i := range all {
		all[i].Places = withoutHeld(all[i].Places)
	}
	slices.SortStableFunc(all, func(a, b format.Point) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(all, func(a, b format.Point) bool { return a.Name == b.Name })
}
