package atlas

import (
	"encoding/binary"
	"fmt"
	"slices"

	"example.com/bake/core/format"
	"example.com/bake/pipeline"
	"example.com/bake/stages/internal/frames"
	"example.com/bake/stages/internal/manifest"
	"example.com/bake/stages/internal/pack"
	"example.com/bake/stages/internal/page"
	"example.com/bake/stages/internal/problem"
)

// A sheet is the layout of one page.
type sheet struct {
	width, height int
	sprites       []sprite
}

type sprite struct {
	page.Sprite
	from *manifest.Texture // one that can make its pixels
}

// A packing is an atlas's distinct images, as the packer wants them.
type packing struct {
	sprites []sprite // not yet placed
	items   []pack.Item
	index   map[frames.ImageID]int
	groups  [][]int
	groupOf map[*Texture]int
}

func (k *Plan) gather(textures []*Texture) *packing {
	p := &packing{index: make(map[frames.ImageID]int, len(textures)), groupOf: map[*Texture]int{}}
	var group []int
	for _, t := range textures {
		group = group[:0]
		for _, f := range t.frames {
			item, known := p.index[f.Image]
			if !known {
				item, p.index[f.Image] = len(p.items), len(p.items)
				p.items = append(p.items, pack.Item{Width: f.Image.Width + 2*k.Extrude, Height: f.Image.Height + 2*k.Extrude})
				p.sprites = append(p.sprites, sprite{page.Sprite{Image: f.Image}, t.Source})
			}
			p.items[item].Upright = p.items[item].Upright || t.whole || f.Image.PeriodX > 0
			group = append(group, item)
		}
		slices.Sort(group)
		if group = slices.Compact(group); len(group) > 1 {
			p.groupOf[t], p.groups = len(p.groups), append(p.groups, slices.Clone(group))
		}
	}
	return p
}

// pack depends on sizes alone, so repainting or a new level repacks nothing.
func (k *Plan) pack(p *packing) (pack.Layout, error) {
	options := pack.Options{MaxSize: k.PageLimit(), Padding: k.Padding, Rotate: k.Rotate, PowerOfTwo: k.PowerOfTwo, Effort: int(k.Effort)}
	key := appendInts(fmt.Appendf(nil, "%+v", options), len(p.items))
	for _, item := range p.items {
		key = appendInts(key, item.Width, item.Height, flag(item.Upright))
	}
	for _, group := range p.groups {
		key = appendInts(appendInts(key, len(group)), group...)
	}
	job := pipeline.Job{Kind: "pack", Subject: fmt.Sprintf("atlas %q", k.Name), Options: key, Changed: "its options or the sizes of its frames changed"}
	return pipeline.Run(k.build, job, func(*pipeline.Task) (pack.Layout, error) {
		options.Each = k.build.Each
		return pack.Pack(p.items, p.groups, options)
	})
}

func appendInts(key []byte, values ...int) []byte {
	for _, v := range values {
		key = binary.AppendVarint(key, int64(v))
	}
	return key
}

func flag(on bool) int {
	if on {
		return 1
	}
	return 0
}

// A spot is where an image lies. An image that two animations share may lie on several pages.
type spot struct {
	page   int
	sprite *sprite
}

// layOut packs the textures' images, and fills in their frames.
func (k *Plan) layOut(textures []*Texture) ([]sheet, error) {
	p := k.gather(textures)
	layout, err := k.pack(p)
	if err != nil {
		return nil, err
	}
	sheets, spots := make([]sheet, len(layout.Pages)), make([][]spot, len(p.items))
	for n, packed := range layout.Pages {
		sheets[n] = sheet{packed.Width, packed.Height, make([]sprite, len(packed.Places))}
		for i, place := range packed.Places {
			s := &sheets[n].sprites[i]
			*s = p.sprites[place.Item]
			s.X, s.Y, s.Rotated = place.X+k.Extrude, place.Y+k.Extrude, place.Rotated
			spots[place.Item] = append(spots[place.Item], spot{n, s})
		}
	}
	for _, t := range textures {
		home := -1
		if group, animated := p.groupOf[t]; animated {
			if home = layout.GroupPages[group]; home < 0 {
				t.Source.Named(t.Table.Name).Report(problem.Warnf("its %d distinct frames don't fit on one page, so the animation spans several", len(p.groups[group])).
					Hintf(`raise "max_size" of atlas %q from %d; some engines need an animation on one page`, k.Name, k.MaxSize))
			}
		}
		rows := make([]format.Frame, len(t.frames))
		for i, f := range t.frames {
			choices := spots[p.index[f.Image]]
			at := choices[max(0, slices.IndexFunc(choices, func(s spot) bool { return s.page == home }))]
			rows[i] = format.Frame{Page: at.page, Rect: [4]int{at.sprite.X + f.X, at.sprite.Y + f.Y, f.Width, f.Height},
				Offset: [2]int{f.Left, f.Top}, Size: [2]int{f.FullWidth, f.FullHeight}, Rotated: at.sprite.Rotated}
		}
		t.Table.Scales[0].Frames = rows
	}
	return sheets, nil
}
