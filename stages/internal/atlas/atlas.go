// Package atlas bakes one atlas, as three kinds of job: decoding its sources in
// batches, packing, and encoding each band of each page at each level.
//
// Decoded pixels are not cached, as reading them back would cost as much as
// decoding. A band that misses the cache decodes just the sources that lie on it.
package atlas

import (
	"slices"

	"example.com/bake/core/format"
	"example.com/bake/pipeline"
	"example.com/bake/stages/internal/entry"
	"example.com/bake/stages/internal/manifest"
	"example.com/bake/stages/internal/problem"
)

// Settings are what all atlases of an archive share.
type Settings struct {
	Levels        []format.Level
	LinearAverage bool
	Effort        entry.Effort
}

// Baked is a finished atlas. After an error it may lack pages and frames.
type Baked struct {
	Table    format.Atlas
	Textures []*Texture
	Entries  []pipeline.Entry
}

// A Plan is an atlas that is ready to bake.
type Plan struct {
	*manifest.Atlas
	Settings
	build   *pipeline.Build
	folder  string
	weights []int64 // of each texture
	weight  int64
	images  *imageStore
}

// NewPlan weighs an atlas, whose pages will go in folder.
func NewPlan(b *pipeline.Build, a *manifest.Atlas, folder string, settings Settings) (*Plan, error) {
	k := &Plan{Atlas: a, Settings: settings, build: b, folder: folder, weights: make([]int64, len(a.Textures))}
	err := b.Each(len(a.Textures), func(i int) error {
		for _, file := range a.WithCompanions(a.Textures[i].Files) {
			k.weights[i] += max(b.FileSize(file), leastWeight)
		}
		return nil
	})
	for _, weight := range k.weights {
		k.weight += weight
	}
	return k, err
}

// Weight estimates the work from the sizes of the sources alone: they are
// decoded once, and encoded once a level and scale.
func (k *Plan) Weight() int64 { return k.weight * int64(1+len(k.exponents())*len(k.Scales)) }

// Bake reports bad input to the build, and advances it by the plan's weight.
func (k *Plan) Bake() (Baked, error) {
	k.images = newImageStore(k)
	defer k.images.release()

	baked := Baked{Table: format.Atlas{Name: k.Name, Premultiplied: k.Premultiply}}
	for _, c := range k.Companions {
		baked.Table.Companions = append(baked.Table.Companions, c.Name)
	}
	results, err := k.decode()
	if err != nil {
		return baked, err
	}
	described := make([][]*Texture, len(results))
	err = k.build.Each(len(results), func(i int) error {
		textures, problems := k.describe(k.Textures[i], results[i])
		k.Textures[i].Report(problems...)
		described[i] = textures
		return nil
	})
	baked.Textures = slices.Concat(described...)
	if err != nil || slices.ContainsFunc(baked.Textures, func(t *Texture) bool { return t.FrameCount() == 0 }) {
		return baked, err
	}
	baked.Table.Scales = make([]format.AtlasScale, len(k.Scales))
	entries := make([][]pipeline.Entry, len(k.Scales))
	err = k.build.Each(len(k.Scales), func(i int) error {
		scale, err := k.bakeScale(baked.Textures, i)
		baked.Table.Scales[i], entries[i] = format.AtlasScale{Scale: k.Scales[i], Pages: scale.pages}, scale.entries
		for _, s := range scale.split {
			s.Source.Named(s.Table.Name).Report(problem.Warnf("its %d distinct frames don't fit on one page%s, so the animation spans several", s.images, k.atScale(i)).
				Hintf(`raise "max_size" of atlas %q from %d; some engines need an animation on one page`, k.Name, k.MaxSize))
		}
		return err
	})
	baked.Entries = slices.Concat(entries...)
	return baked, err
}
