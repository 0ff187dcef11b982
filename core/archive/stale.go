package archive

import (
	"example.com/bake/core/format"
)

// A Stale is a source that "bake watch" couldn't read, whose textures or rigs
// keep its last good content.
type Stale struct {
	File     string
	Textures []string
	Rigs     []string
	Message  string
}

// Stale lists the sources whose pixels are out of date. An archive from
// "bake build" has none, and one that has any must not be shipped.
func (a *Archive) Stale() ([]Stale, error) {
	if a.entries[format.StaleEntry] == nil {
		return nil, nil
	}
	var stored []format.Stale
	if err := a.readTable(format.Ref{Entry: format.StaleEntry}, &stored); err != nil {
		return nil, err
	}
	stale := make([]Stale, len(stored))
	for i, s := range stored {
		stale[i] = Stale(s)
	}
	return stale, nil
}
