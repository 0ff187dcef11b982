package live_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"testing"
	"time"

	"example.com/bake/core/archive"
	"example.com/bake/core/live"
)

func (p *project) newerFormat() []byte {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	index, err := w.Create("index.json")
	p.must(err)
	_, err = index.Write([]byte(`{"format": 99}`))
	p.must(errors.Join(err, w.Close()))
	return data.Bytes()
}

func TestABadFileChangesOnlyTheError(t *testing.T) {
	p := newProject(t)
	good := p.bake()
	p.paint("hero.png", 4, 4, blue)
	next := p.bake()
	badPage := bytes.Clone(next)
	badPage[bytes.LastIndex(badPage, []byte("IDAT"))+6] ^= 1
	p.replace(good)
	g := p.play(eagerly)

	for _, c := range []struct {
		name  string
		spoil func()
		want  error
	}{
		{"half-copied", func() { p.replace(next[:len(next)/2]) }, archive.ErrDamaged},
		{"empty", func() { p.replace(nil) }, archive.ErrDamaged},
		{"damaged in a page", func() { p.replace(badPage) }, archive.ErrDamaged},
		{"newer", func() { p.replace(p.newerFormat()) }, archive.ErrNewerFormat},
		{"gone", func() {
			g.until("the removal", func() bool { return os.Remove(p.archive) == nil })
		}, fs.ErrNotExist},
	} {
		c.spoil()
		changes := g.until("an error for a file that is "+c.name, func() bool { return g.hero.ReloadError() != nil })
		g.wantChanged(changes)
		g.wantPages(changes, 0, 0)
		g.wantDrawn(g.hero, red)
		_, errOpen := live.Open(p.archive, live.Options{})
		for i, err := range []error{g.hero.ReloadError(), g.muzzle.ReloadError(), g.door.ReloadError(), g.crate.Reload(), errOpen} {
			if !errors.Is(err, c.want) {
				t.Errorf("%s: error %d is %v, want %v", c.name, i, err, c.want)
			}
		}
		p.replace(good)
		g.wantChanged(g.until("the error to clear", func() bool { return g.hero.ReloadError() == nil }))
	}
}

func TestAFailedReloadLeavesAnUnwatchedTextureAlone(t *testing.T) {
	g := startGame(t, byHand)
	g.must(g.hero.Watch(false))
	g.paint("hero.png", 4, 4, blue)
	g.rebake()
	g.replace([]byte("junk"))
	g.wantError(g.hero.Reload(), "game.zip: damaged archive")
	g.must(g.hero.ReloadError())
	g.wantChanged(g.frame())
	g.wantError(g.hero.ReloadError(), "game.zip: damaged archive")
	g.wantDrawn(g.hero, red)

	g.bake()
	g.must(g.hero.Reload())
	g.wantChanged(g.frame(), "hero")
	g.must(g.hero.ReloadError())
}

func TestTheSameSizeAndTimeHideNothing(t *testing.T) {
	p := newProject(t)
	first := p.bake()
	p.paint("hero.png", 4, 4, blue)
	second := p.bake()
	// A ZIP reader skips what follows the directory.
	size, then := max(len(first), len(second)), time.Now().Add(-time.Hour)
	write := func(path string, data []byte) {
		p.must(os.WriteFile(path, append(data, make([]byte, size-len(data))...), 0o644))
		p.must(os.Chtimes(path, then, then))
	}
	write(p.archive, first)
	g := p.play(eagerly)

	write(p.archive, second)
	g.until("a file written in place", func() bool { return g.drawn(g.hero) == blue })
	write(p.archive+".new", first)
	g.until("the rename", func() bool { return os.Rename(p.archive+".new", p.archive) == nil })
	g.until("a file renamed into place", func() bool { return g.drawn(g.hero) == red })
}

func TestARelativePathOutlivesTheDirectory(t *testing.T) {
	p := newProject(t)
	p.bake()
	t.Chdir(p.dir)
	assets, err := live.Open("dist/game.zip", live.Options{})
	p.must(err)
	defer assets.Close()
	hero, err := assets.Texture("hero")
	p.must(err)
	t.Chdir(t.TempDir())
	p.must(hero.Reload())

	_, err = live.Open(p.dir, live.Options{})
	p.wantError(err, "not a regular file")
}

func TestOnlyAnOpenFileCanBeWatched(t *testing.T) {
	g := startGame(t, eagerly)
	g.must(g.Close())
	if watch, reload := g.hero.Watch(true), g.hero.Reload(); !errors.Is(watch, fs.ErrClosed) || !errors.Is(reload, fs.ErrClosed) {
		t.Errorf("after Close: %v and %v", watch, reload)
	}
	g.wantChanged(g.frame())
	g.wantDrawn(g.hero, red)

	data := g.bake()
	embedded, err := live.New(bytes.NewReader(data), int64(len(data)))
	g.must(err)
	hero, err := embedded.Texture("hero")
	g.must(err)
	g.wantError(hero.Watch(true), "opened from a file")
	g.wantError(hero.Reload(), "opened from a file")
	g.wantPages(embedded.Poll(), 1, 0)
	g.must(errors.Join(hero.Watch(false), hero.ReloadError(), embedded.Close()))
	if got := hero.Current().Average(0); got != 0xff0000 {
		t.Errorf("the embedded hero's average is %#x", got)
	}
	if _, err := live.New(bytes.NewReader(data), 100); !errors.Is(err, archive.ErrDamaged) {
		t.Errorf("a short archive gives %v", err)
	}
}
