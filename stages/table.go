package stages

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"example.com/bake/core/format"
	"example.com/bake/core/texel"
	"example.com/bake/pipeline/spell"
	"example.com/bake/stages/internal/atlas"
	"example.com/bake/stages/internal/manifest"
	"example.com/bake/stages/internal/problem"
)

// textureTable joins the atlases' rows. Names are checked only now, because
// files bring names of their own with their tags.
func (k *bakery) textureTable() format.TextureTable {
	table := format.TextureTable{Atlases: []format.Atlas{}}
	var textures []*atlas.Texture
	for i, baked := range k.atlases {
		table.Atlases = append(table.Atlases, baked.Table)
		for _, t := range baked.Textures {
			t.Table.Atlas, textures = i, append(textures, t)
		}
	}
	slices.SortStableFunc(textures, func(a, b *atlas.Texture) int { return cmp.Compare(a.Table.Name, b.Table.Name) })
	table.Textures = make([]format.Texture, len(textures))
	for i, t := range textures {
		if table.Textures[i] = t.Table; i > 0 && t.Table.Name == textures[i-1].Table.Name {
			first := textures[i-1].Source
			t.Source.Report(problem.Errorf("the name %q is also made by %s at %s", t.Table.Name, first.Place, first.Where()).Hintf("rename the texture or the tag"))
		}
	}
	if len(k.manifest.Groups) > 0 {
		table.Groups = k.groups(textures)
	}
	return table
}

func (k *bakery) groups(textures []*atlas.Texture) (groups []format.Group) {
	counts, complete := map[string]int{}, k.manifest.Complete
	for _, t := range textures {
		counts[t.Table.Name], complete = t.FrameCount(), complete && t.FrameCount() > 0
	}
	for _, g := range k.manifest.Groups {
		groups = append(groups, format.Group{Name: g.Name, Textures: append([]string{}, g.Textures...), FrameCount: combine(g, counts, complete)})
	}
	return groups
}

// combine reports a missing texture only if all have been read, since a faulty one may have its name.
func combine(g manifest.Group, counts map[string]int, complete bool) int64 {
	var members []int
	for i, name := range g.Textures {
		count, known := counts[name]
		if !known && complete {
			g.Report(problem.Errorf("there is no texture %q", name).At(strconv.Itoa(i)).Hintf("%s", spell.Hint(name, slices.Sorted(maps.Keys(counts)))))
		}
		members = append(members, max(count, 1))
	}
	combined, ok := texel.CombinedFrames(members...)
	if !ok {
		g.Report(problem.Errorf("its combined frame count overflows the limit of %d", int64(math.MaxInt64)).Hintf("split the group, or choose frame counts with common factors"))
	}
	return combined
}
