package frames

import (
	"example.com/bake/core/format"
	"example.com/bake/core/texanim"
	"example.com/bake/stages/internal/anim"
	"example.com/bake/stages/internal/problem"
	"example.com/bake/stages/internal/raster"
)

// An Anim is an animation by mode mask.
type Anim struct {
	anim.Arguments
	Nearest bool
	Render  bool
}

// renderAnim renders each distinct transform once: a ping-pong meets most of them twice.
func (m *maker) renderAnim(source raster.Image, trim bool, p *part) ([]cel, error) {
	if m.animation.Mode == 0 || !m.Anim.Render {
		return []cel{m.finish(source, trim, false)}, nil
	}
	width, height, problems := anim.FrameSize(m.animation, source.Width, source.Height)
	if p.problems = append(p.problems, problems...); problem.Failed(problems) {
		return nil, nil
	}
	steps, fault := anim.Steps(m.animation, m.AnimFPS)
	if fault != nil {
		return nil, fault
	}
	var distinct []texanim.Transform
	index := map[texanim.Transform]int{}
	for _, step := range steps {
		if _, seen := index[step.Transform]; !seen {
			index[step.Transform], distinct = len(distinct), append(distinct, step.Transform)
		}
	}
	// Whole cells repeat however far the animation runs, so they never outgrow the source.
	wholeCells := m.animation.Mode&(texanim.Smooth|texanim.Rotate|texanim.Scale) == 0
	if bytes := 4 * int64(width) * int64(height) * int64(len(distinct)); bytes > format.MaxTextureBytes && !wholeCells {
		return nil, tooManyBytes(bytes).At("anim").Hintf("lower \"fps\", or set `render: false` and apply the transform in a shader")
	}
	rendered, err := m.finishAll(pictures{len(distinct), width, height, func(i int) raster.Image {
		frame := anim.Render(source, m.animation, distinct[i], m.Anim.Nearest)
		if m.Texels != nil {
			harden(frame.Pix)
		}
		return frame
	}}, trim)
	cels := make([]cel, len(steps))
	for i, step := range steps {
		cels[i] = rendered[index[step.Transform]]
		cels[i].Duration = step.Duration
	}
	return cels, err
}
