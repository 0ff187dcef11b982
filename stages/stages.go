// Package stages turns a manifest into the entries of an archive, as jobs for
// package pipeline. Each step is a package of its own under internal.
package stages

import (
	"fmt"

	"example.com/bake/core/format"
	"example.com/bake/pipeline"
	"example.com/bake/stages/internal/atlas"
	"example.com/bake/stages/internal/entry"
	"example.com/bake/stages/internal/manifest"
)

// Compression trades time for bytes. The zero value is the default.
type Compression int

// The choices of compression.
const (
	Fast Compression = -1
	Best Compression = 1
)

// Options are the settings that come from outside the manifest.
type Options struct {
	Compression Compression
}

// Target returns what the engine needs to bake a manifest into a folder.
func Target(manifestPath, outputDir string, options Options) pipeline.Target {
	return pipeline.Target{Manifest: manifestPath, OutputDir: outputDir, Settings: fmt.Sprintf("%+v", options), Admit: admit,
		Bake: func(b *pipeline.Build) (*pipeline.Archive, error) {
			m := manifest.Load(b)
			if m == nil {
				return nil, nil
			}
			return (&bakery{build: b, manifest: m, effort: entry.Effort(options.Compression)}).bake()
		}}
}

// A bakery is the baking of one manifest. Results land in slots that the plan
// fixes, so the archive doesn't depend on which worker finishes first.
type bakery struct {
	build    *pipeline.Build
	manifest *manifest.Manifest
	effort   entry.Effort

	atlases        []atlas.Baked
	rigs, controls []bakedTable
}

// A bakedTable is a table that the index names, and all the entries that go with it.
type bakedTable struct {
	ref     format.NamedRef
	entries []pipeline.Entry
	sources []string
}

// describe adds to entries the table that points to them.
func (k *bakery) describe(name, tableEntry string, table any, entries ...pipeline.Entry) (bakedTable, error) {
	described, err := entry.JSON(k.build, tableEntry, table, k.effort)
	return bakedTable{ref: format.NamedRef{Name: name, Ref: entry.Ref(described)}, entries: append(entries, described)}, err
}

func (k *bakery) bake() (*pipeline.Archive, error) {
	units, err := k.plan()
	if err != nil {
		return nil, err
	}
	if all, err := k.build.Do(units); err != nil || !all {
		return nil, err
	}
	if k.build.Watching() {
		k.describeUses()
	}
	table := k.textureTable()
	if k.build.Failed() {
		return nil, nil
	}
	archive, err := k.assemble(table)
	if err != nil {
		return nil, err
	}
	return archive, k.checkBudgets(archive)
}

// plan lists the atlases, rigs and controls, which don't depend on each other.
func (k *bakery) plan() ([]pipeline.Unit, error) {
	m := k.manifest
	k.atlases, k.rigs = make([]atlas.Baked, len(m.Atlases)), make([]bakedTable, len(m.Rigs))
	settings := atlas.Settings{Levels: m.Levels, LinearAverage: m.LinearAverage, Effort: k.effort}
	units := make([]pipeline.Unit, len(m.Atlases))
	folders := entry.SafeNames(m.Atlases, func(a *manifest.Atlas) string { return a.Name })
	err := k.build.Each(len(m.Atlases), func(i int) error {
		plan, err := atlas.NewPlan(k.build, m.Atlases[i], "pages/"+folders[i], settings)
		units[i] = pipeline.Unit{Weight: plan.Weight(), Run: func() (err error) {
			k.atlases[i], err = plan.Bake()
			return err
		}}
		return err
	})
	for i, folder := range entry.SafeNames(m.Rigs, func(r manifest.Rig) string { return r.Name }) {
		units = append(units, k.rigUnit(m.Rigs[i], "rigs/"+folder, &k.rigs[i]))
	}
	k.controls = make([]bakedTable, len(m.Controls))
	for i, folder := range entry.SafeNames(m.Controls, func(c manifest.Control) string { return c.Name }) {
		units = append(units, k.controlUnit(m.Controls[i], "controls/"+folder, &k.controls[i]))
	}
	return units, err
}

func (k *bakery) assemble(table format.TextureTable) (*pipeline.Archive, error) {
	textures, err := entry.TextureTable(k.build, "textures.json", table, k.effort)
	if err != nil {
		return nil, err
	}
	entries, err := k.staleEntries()
	if err != nil {
		return nil, err
	}
	for _, baked := range k.atlases {
		entries = append(entries, baked.Entries...)
	}
	index := format.Index{Format: format.Version, Name: k.manifest.Name, Levels: k.manifest.Levels, Textures: entry.Ref(textures)}
	for _, rig := range k.rigs {
		index.Rigs, entries = append(index.Rigs, rig.ref), append(entries, rig.entries...)
	}
	for _, control := range k.controls {
		index.Controls, entries = append(index.Controls, control.ref), append(entries, control.entries...)
	}
	indexEntry, err := entry.JSON(k.build, format.IndexEntry, index, k.effort)
	return &pipeline.Archive{Name: k.manifest.Name, Entries: append(entries, textures, indexEntry)}, err
}
