package live

import "example.com/bake/core/archive"

// Changes are what one [Assets.Poll] did. The slices are the caller's.
type Changes struct {
	// The handles whose content differs. For a texture that means its pixels,
	// its place on a page or anything else that it says of itself, at any
	// scale. A change of ReloadError alone is not listed.
	Textures []*Texture
	Tracks   []*Track
	Controls []*Control

	// The pages to upload and to free, at every scale of every texture handle.
	// A new handle's pages are added by the first Poll after its look-up.
	//
	// Key GPU textures by [archive.Page.Digest], not by pointer, and take the
	// page from [Texture.Current] as you draw. After each Poll, the digests that
	// have been added and not released are then exactly those that the handles
	// use. That holds for a texture whose neighbour changed, too: it is not in
	// Textures, but its frames lie on an added page, and its old page is released.
	Added, Released []*archive.Page
}

// Poll shows all that has been loaded since the last call. Call it once a
// frame, before drawing. It never loads or checks anything, nor waits for that,
// and with nothing new it doesn't allocate.
func (a *Assets) Poll() Changes {
	var changes Changes
	if a.pending.Load() {
		changes = a.apply()
	}
	if a.recount {
		pages := a.Pages()
		changes.Added, changes.Released = without(pages, a.announced), without(a.announced, pages)
		a.announced, a.recount = pages, false
	}
	return changes
}

func (a *Assets) apply() (changes Changes) {
	a.handover.Lock()
	defer a.handover.Unlock()
	for _, h := range a.handles {
		if h.next == nil {
			continue
		}
		if h.next.changed {
			h.subject.list(&changes)
		}
		h.shown, h.next, h.requested = *h.next, nil, false
	}
	a.shown, a.recount = a.next, true
	a.applied++
	a.pending.Store(false)
	return changes
}

// Pages returns the pages that the texture handles use now, each digest once.
// [Assets.Poll] adds every one of them, so a game needs this only to upload
// them again: at another level, or after losing its device.
func (a *Assets) Pages() []*archive.Page {
	var pages pageSet
	for _, h := range a.handles {
		for _, page := range h.shown.pages {
			pages.add(page)
		}
	}
	return pages.list
}

// A pageSet holds one page for each digest, in the order of their coming.
type pageSet struct {
	list []*archive.Page
	has  map[archive.Digest]bool
}

func (s *pageSet) add(page *archive.Page) {
	if s.has == nil {
		s.has = map[archive.Digest]bool{}
	}
	if !s.has[page.Digest()] {
		s.has[page.Digest()] = true
		s.list = append(s.list, page)
	}
}

func without(pages, others []*archive.Page) (rest []*archive.Page) {
	var excluded pageSet
	for _, page := range others {
		excluded.add(page)
	}
	for _, page := range pages {
		if !excluded.has[page.Digest()] {
			rest = append(rest, page)
		}
	}
	return rest
}
