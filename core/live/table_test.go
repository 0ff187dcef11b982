package live_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"example.com/bake/core/archive"
	"example.com/bake/core/live"
)

func (g *game) wantMuzzle(x float32) {
	g.Helper()
	if got := g.muzzle.Current().At(1).Position; got != [3]float32{x, 1, 0} {
		g.Fatalf("the muzzle is at %v, want x = %v", got, x)
	}
}

func (g *game) wantOpenDoor(want ...[2]float32) {
	g.Helper()
	const open = archive.State(1) // as With gave it before any reload
	if got := g.door.Current().Coordinates(nil, open, 0); !slices.Equal(got, want) {
		g.Fatalf("the open door is at %v, want %v", got, want)
	}
}

func TestTracksAndControlsReload(t *testing.T) {
	g := startGame(t, byHand)
	g.edit("description: Slide", "description: Glide")
	g.wantChanged(g.rebake())

	g.edit("[2, 0, 0]", "[3, 0, 0]", "0.5 : 0", "0.25 : 0")
	changes := g.rebake()
	g.wantChanged(changes, "muzzle", "door")
	g.wantPages(changes, 0, 0)
	g.wantMuzzle(3)
	g.wantOpenDoor([2]float32{0.25, 0})

	g.must(errors.Join(g.muzzle.Watch(false), g.door.Watch(false)))
	g.edit()
	g.wantChanged(g.rebake())
	g.wantMuzzle(3)
	g.must(errors.Join(g.muzzle.Watch(true), g.door.Reload()))
	g.wantChanged(g.frame(), "muzzle", "door")
	g.wantMuzzle(2)
	g.wantOpenDoor([2]float32{0.5, 0})
}

func TestStatesKeepTheirMeaning(t *testing.T) {
	g := startGame(t, live.Options{AllowFrameCountChange: true, Interval: byHand.Interval})
	for _, variables := range []string{"open: [true, false]", "open: [false, true], wide: [1, 2]"} {
		g.edit("open: [false, true]", variables)
		g.wantChanged(g.rebake())
		g.wantError(g.door.ReloadError(), `control "door": its variables have changed from [{open [false true]}]`)
		g.wantOpenDoor([2]float32{0.5, 0})
	}
	g.edit()
	g.wantChanged(g.rebake())
	g.must(g.door.ReloadError())
}

func TestCoordinateCount(t *testing.T) {
	g := startGame(t, byHand)
	willing := g.play(live.Options{AllowFrameCountChange: true, Interval: byHand.Interval})
	g.edit("link: slide}", "link: slide}, {s: 1, t: 1}")
	g.wantChanged(g.rebake())
	g.wantError(g.door.ReloadError(), "coordinate count has changed from 1 to 2")
	g.wantOpenDoor([2]float32{0.5, 0})
	willing.wantChanged(willing.rebake(), "door")
	willing.wantOpenDoor([2]float32{0.5, 0}, [2]float32{1, 1})
}

func TestWhatLeavesTheArchiveKeepsItsValue(t *testing.T) {
	g := startGame(t, byHand)
	_, err := g.TextureByID(7)
	g.must(err)
	g.edit("  hero: {id: 7, source: hero.png}\n", "", manifest[strings.Index(manifest, "controls:"):], "")
	g.rebake()
	for _, err := range []error{g.hero.ReloadError(), g.muzzle.ReloadError(), g.door.ReloadError()} {
		if !errors.Is(err, archive.ErrNotFound) {
			t.Errorf("ReloadError is %v", err)
		}
	}
	g.must(g.crate.ReloadError())
	g.wantDrawn(g.hero, red)
	g.wantMuzzle(2)
	g.wantOpenDoor([2]float32{0.5, 0})
	if byID, _ := g.TextureByID(7); byID != g.hero || g.texture("hero") != g.hero {
		t.Error("the hero's handle can't be found again")
	}

	g.edit()
	g.rebake()
	g.must(errors.Join(g.hero.ReloadError(), g.muzzle.ReloadError(), g.door.ReloadError()))
}
