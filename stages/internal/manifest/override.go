package manifest

import (
	"slices"

	"example.com/bake/pipeline/spell"
	"example.com/bake/stages/internal/problem"
)

// tagKeys are those that a tag can have of its own, as they don't touch its file's pixels.
var tagKeys = []string{"id", "fps", "durations", "loop", "pivot"}

// override applies an entry that has no source to the sprite of its name.
func override(n node, sprite *Texture) (ok bool) {
	entry, given, ok := readOverride(n, sprite)
	if !ok {
		return false
	}
	atlas := atlasFor(entry.atlasPattern, sprite.folder)
	if _, set := given["atlas"]; !set || atlas == sprite.atlas {
		entry.atlasPattern = sprite.atlasPattern // so that the atlas keeps that pattern's options
	}
	sprite.ID, sprite.TextureOptions, sprite.atlas, sprite.override = entry.id, &entry.TextureOptions, atlas, n
	return true
}

// overrideTag applies an entry that has no source to a tag of a texture's file.
// Whether the file has that tag shows only when it is decoded.
func overrideTag(n node, all []*Texture, allRead bool) (ok bool) {
	t := sourceOf(n.name, all)
	if t == nil {
		if _, _, ok := readOverride(n, &Texture{TextureOptions: new(TextureOptions)}); ok && allRead {
			reportNoSource(n, all)
		}
		return false
	}
	entry, given, ok := readOverride(n, t)
	for name, key := range given {
		if !slices.Contains(tagKeys, name) {
			key.reportKey(problem.Errorf("%q has no source, so it is a tag of %s, and can't have its own %q", n.name, t.Place, name).
				Hintf("set that on the texture, or add a source; for a tag, %s", spell.Hint("", tagKeys)))
			ok = false
		}
	}
	if _, own := given["durations"]; ok {
		tag := &Texture{Place: Place{kind: "texture", name: n.name, own: n}, Name: n.name, ID: entry.id, TextureOptions: &entry.TextureOptions}
		t.Tags = append(t.Tags, Tag{tag, own})
	}
	return ok
}

func readOverride(n node, base *Texture) (entry *textureEntry, given map[string]node, ok bool) {
	entry = &textureEntry{TextureOptions: *base.TextureOptions}
	ok = n.clean(func() {
		given = textureKeys.apply(n, entry)
		entry.settle(given)
	})
	return entry, given, ok
}

func reportNoSource(n node, all []*Texture) {
	names := make([]string, len(all))
	for i, t := range all {
		names[i] = t.Name
	}
	hint := `add "source" or "frames"`
	if near := spell.Nearest(n.name, names); len(near) > 0 {
		hint += "; or " + spell.Hint(n.name, near)
	}
	n.reportKey(problem.Errorf("texture %q has no source, and no sprite has that name", n.name).Hintf("%s", hint))
}
