// Package frames makes a texture's frames from its source files: decoded, cut,
// fitted, trimmed, identified and averaged. It knows nothing of pages.
package frames

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/bake/core/format"
	"example.com/bake/core/texanim"
	"example.com/bake/stages/internal/anim"
	"example.com/bake/stages/internal/decode"
	"example.com/bake/stages/internal/problem"
	"example.com/bake/stages/internal/raster"
)

// A Recipe is what the manifest asks to be done to a texture's pixels.
type Recipe struct {
	ColorKey *[3]uint8
	Sheet    *Sheet
	Texels   *Texels
	Scroll   *Scroll
	Anim     *Anim
}

// Options are all that a texture's frames depend on, besides its files.
type Options struct {
	Recipe
	AnimFPS       float64 // for a smooth Anim
	Trim          bool
	Exponents     []float64 // the brightness levels to average at
	LinearAverage bool
}

// Env is the way to the outside. Its functions are safe for concurrent use.
type Env struct {
	Read func(path string) ([]byte, error)
	Each func(n int, do func(i int) error) error
	// Keep is offered each image's pixels, which are valid only during the call.
	Keep func(id ImageID, pix []byte)
}

// An ImageID identifies pixels to store. Frames with equal ones share a rectangle.
type ImageID struct {
	High, Low     uint64 // a 128-bit hash of the pixels
	Width, Height int
	Texels        bool // a pixel that brightness makes black becomes a hole
	// A strip repeats with these periods, so its border wraps. They are 0 for any other image.
	PeriodX, PeriodY int
}

// A Frame is a window on an image, and its place in the untrimmed picture.
type Frame struct {
	Image                 ImageID
	X, Y, Width, Height   int
	Left, Top             int
	FullWidth, FullHeight int
	Duration              float64 // 0 if the file has no timing
}

// A Sequence is frames in play order: a whole texture, or one of its tags.
type Sequence struct {
	Tag       string
	Frames    []Frame
	Picks     []int // for a tag, which of the whole texture's frames these are
	Loop      bool
	Average   []int32 // for each exponent
	Points    []format.Point
	NineSlice []int             // empty, or four borders
	Anim      texanim.Animation // tidied, if the recipe has one
}

// A Result is plain data for the cache. It has no sequences if a problem is an error.
type Result struct {
	Sequences []Sequence // the whole texture first
	Problems  []*problem.Problem
}

// A maker is the making of one texture.
type maker struct {
	Options
	env       Env
	average   *averager
	files     int
	animation texanim.Animation

	stored atomic.Int64
	seen   sync.Map // of ImageID, for a texture with many frames
}

// A part is what one source file adds.
type part struct {
	cels     []cel
	picture  raster.Picture // without its pixels
	problems []*problem.Problem
}

// A cel is a frame with what it weighs in an average.
type cel struct {
	Frame
	sums []colorSum
}

var decoders = sync.Pool{New: func() any { return new(decode.Decoder) }}

// Make bakes the frames of files, which play in turn. The error is Env.Each's.
func Make(files []string, options Options, env Env) (Result, error) {
	m := &maker{Options: options, env: env, average: averagerFor(options), files: len(files)}
	if len(files) > format.MaxFrames {
		return Result{Problems: []*problem.Problem{tooManyFrames(len(files))}}, nil
	}
	var result Result
	if m.Anim != nil {
		m.animation, result.Problems = anim.Tidy(m.Anim.Arguments)
	}
	parts := make([]part, len(files))
	err := env.Each(len(files), func(i int) error {
		err := m.makePart(files[i], &parts[i])
		if fault, ok := errors.AsType[*problem.Problem](err); ok {
			parts[i].problems, err = append(parts[i].problems, fault), nil
		}
		return err
	})
	if err != nil {
		return Result{}, err
	}

	var cels []cel
	for _, p := range parts {
		result.Problems, cels = append(result.Problems, p.problems...), append(cels, p.cels...)
	}
	if stored := m.stored.Load(); stored > format.MaxTextureBytes {
		result.Problems = append(result.Problems, tooManyBytes(stored))
	} else if len(cels) > format.MaxFrames {
		result.Problems = append(result.Problems, tooManyFrames(len(cels)))
	}
	if !problem.Failed(result.Problems) {
		result.Sequences = m.sequences(cels, parts[0].picture)
	}
	return result, nil
}

func tooManyBytes(bytes int64) *problem.Problem {
	return problem.Errorf("its frames take %d bytes, past the limit of %d", bytes, int64(format.MaxTextureBytes)).Hintf("use fewer or smaller frames")
}

func tooManyFrames(count int) *problem.Problem {
	return problem.Errorf("it has %d frames, past the limit of %d", count, format.MaxFrames).Hintf("split it into several textures")
}

// makePart returns bad input as a *problem.Problem.
func (m *maker) makePart(file string, p *part) error {
	decoder := decoders.Get().(*decode.Decoder)
	defer decoders.Put(decoder)
	picture, err := m.decode(decoder, file)
	if err != nil {
		return err
	}
	for _, warning := range picture.Warnings {
		p.problems = append(p.problems, problem.Warnf("%s", warning).In(file).Hintf("change the file if you need that part"))
	}
	sources, err := m.cut(picture, file)
	if err == nil {
		// Nine-slice borders are measured from the untrimmed edges.
		p.cels, err = m.animate(sources, m.Trim && picture.NineSlice == nil, p)
	}
	for i := range min(len(p.cels), len(picture.Durations)) {
		if m.keepsFileOrder() {
			p.cels[i].Duration = picture.Durations[i]
		}
	}
	p.picture, p.picture.Frames = picture, nil
	return err
}

func (m *maker) decode(decoder *decode.Decoder, file string) (raster.Picture, error) {
	data, err := m.env.Read(file)
	if err != nil {
		return raster.Picture{}, err
	}
	picture, err := decoder.Decode(file, data)
	if err != nil {
		fault := problem.Errorf("%v", err).Hintf("export it again, or restore it from version control")
		if known, ok := errors.AsType[*problem.Problem](err); ok && known.Hint != "" {
			fault.Hint = known.Hint
		}
		return picture, fault.In(file)
	}
	if m.ColorKey != nil {
		for _, frame := range picture.Frames {
			punch(frame.Pix, *m.ColorKey)
		}
	}
	return picture, nil
}

// punch turns every pixel of one colour into a hole.
func punch(pix []byte, key [3]uint8) {
	for i := 0; i < len(pix); i += 4 {
		if [3]uint8(pix[i:]) == key {
			pix[i+3] = 0
		}
	}
}

// pictures are a file's frames, each made when asked for, so that few are in memory at once.
type pictures struct {
	count         int
	width, height int
	at            func(i int) raster.Image
}

// cut applies the steps that come before any motion.
func (m *maker) cut(picture raster.Picture, file string) (p pictures, err error) {
	first := picture.Frames[0]
	p = pictures{len(picture.Frames), first.Width, first.Height, func(i int) raster.Image { return picture.Frames[i] }}
	if m.Sheet != nil {
		if p.count > 1 {
			return p, problem.Errorf("a sheet is one picture, but %s has %d frames", file, p.count).At("sheet").Hintf(`remove "sheet" to use the file's own frames`)
		}
		if p, err = m.Sheet.cut(first); err != nil {
			return p, err
		}
	}
	if m.Texels != nil {
		return m.Texels.fit(p)
	}
	return p, nil
}

func (m *maker) animate(sources pictures, trim bool, p *part) ([]cel, error) {
	if m.Scroll == nil && m.Anim == nil {
		return m.finishAll(sources, trim)
	}
	if sources.count > 1 || m.files > 1 {
		key := "scroll"
		if m.Anim != nil {
			key = "anim"
		}
		return nil, problem.Errorf("it has frames of its own, so it can't have %q too", key).At(key).Hintf("a texture has one animation; start from a still picture")
	}
	if m.Anim != nil {
		return m.renderAnim(sources.at(0), trim, p)
	}
	return m.scroll(sources.at(0), trim)
}

// keepsFileOrder reports whether the frames are the file's own, so that its timing and tags apply.
func (m *maker) keepsFileOrder() bool { return m.Sheet == nil && m.Scroll == nil && m.Anim == nil }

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
	s := Sequence{Frames: make([]Frame, len(cels)), Picks: picks, Average: m.average.of(cels)}
	for i, c := range cels {
		s.Frames[i] = c.Frame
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
