package live_test

import (
	"errors"
	"image"
	"testing"

	"example.com/bake/core/archive"
	"example.com/bake/core/live"
)

func TestASaveShowsAtPollAndCarriesItsNeighbour(t *testing.T) {
	g := startGame(t, byHand)
	oldPage := g.crate.Current().Frame(0).Page.Digest()
	g.paint("hero.png", 4, 4, blue)
	g.bake()
	g.must(g.hero.Reload())
	g.wantDrawn(g.hero, red)

	changes := g.frame()
	g.wantChanged(changes, "hero")
	g.wantPages(changes, 1, 1)
	g.wantDrawn(g.hero, blue)
	g.wantDrawn(g.crate, green)
	if changes.Released[0].Digest() != oldPage || g.crate.Current().Frame(0).Page.Digest() != changes.Added[0].Digest() {
		t.Error("the crate didn't move from the released page to the added one")
	}
	changes = g.rebake()
	g.wantChanged(changes)
	g.wantPages(changes, 0, 0)
}

func TestPixelsThatKeepTheAverageAreAChange(t *testing.T) {
	for _, options := range []string{"{}", "{brightness: false}"} {
		p := newProject(t)
		p.edit("{padding: 2}", options)
		p.paint("hero.png", 4, 4, red, blue)
		p.bake()
		g := p.play(byHand)
		g.paint("hero.png", 4, 4, blue, red)
		g.wantChanged(g.rebake(), "hero")
		g.wantDrawn(g.hero, blue)
	}
}

func TestADescriptionAloneIsAChange(t *testing.T) {
	g := startGame(t, byHand)
	for _, keys := range []string{"id: 3", "pivot: [0.5, 1]", "pivot: [0, 1]", "fps: 5", "loop: false", "points: {a: [[1, 1]]}", "points: {a: [[1, 1], [2, 1]]}"} {
		g.edit("atlas: far", "atlas: far, "+keys)
		changes := g.rebake()
		g.wantChanged(changes, "coin")
		g.wantPages(changes, 0, 0)
	}
}

func TestANewSizeShows(t *testing.T) {
	g := startGame(t, byHand)
	g.paint("hero.png", 16, 8, blue)
	changes := g.rebake()
	g.wantChanged(changes, "hero", "crate") // its page has grown, so its UVs differ
	g.wantPages(changes, 1, 1)
	g.wantDrawn(g.hero, blue)
	if got := g.hero.Current().Frame(0).Size; got != image.Pt(16, 8) {
		t.Errorf("the hero is %v", got)
	}
}

func TestAnUnwatchedTextureStaysUntilAsked(t *testing.T) {
	g := startGame(t, byHand)
	g.paint("hero.png", 4, 4, blue)
	g.paint("crate.png", 4, 4, white)
	g.bake()
	g.must(g.crate.Reload())
	g.must(g.hero.Watch(false)) // its new pixels are loaded, but not yet shown
	changes := g.frame()
	g.wantChanged(changes, "crate")
	g.wantPages(changes, 1, 0)
	g.wantDrawn(g.hero, red)
	g.wantDrawn(g.crate, white)

	g.must(g.hero.Reload())
	changes = g.frame()
	g.wantChanged(changes, "hero")
	g.wantPages(changes, 0, 1)
	g.wantDrawn(g.hero, blue)

	g.paint("hero.png", 4, 4, green)
	g.wantChanged(g.rebake())
	g.must(g.hero.Watch(true))
	g.wantDrawn(g.hero, blue)
	g.wantChanged(g.frame(), "hero")
	g.wantDrawn(g.hero, green)

	g.paint("hero.png", 4, 4, red)
	g.bake()
	g.must(g.hero.Reload())
	g.must(g.hero.Watch(false))
	g.wantChanged(g.frame(), "hero")
}

func TestASaveThatIsUndoneBeforePollIsNoChange(t *testing.T) {
	g := startGame(t, byHand)
	g.paint("hero.png", 4, 4, blue)
	g.bake()
	g.must(g.hero.Reload())
	g.paint("hero.png", 4, 4, red)
	changes := g.rebake()
	g.wantChanged(changes)
	g.wantPages(changes, 0, 0)
}

func TestFrameCount(t *testing.T) {
	g := startGame(t, byHand)
	willing := g.play(live.Options{AllowFrameCountChange: true, Interval: byHand.Interval})
	g.paint("coin.png", 12, 4, blue)
	g.paint("hero.png", 4, 4, blue)
	g.wantChanged(g.rebake(), "hero")
	g.wantError(g.coin.ReloadError(), `texture "coin": its frame count has changed from 2 to 3`)
	g.wantError(g.coin.Reload(), "from 2 to 3")
	g.wantDrawn(g.coin, white)

	willing.wantChanged(willing.rebake(), "hero", "coin")
	willing.must(willing.coin.ReloadError())
	if kept, taken := g.coin.Current().FrameCount(), willing.coin.Current().FrameCount(); kept != 2 || taken != 3 {
		t.Errorf("frame counts are %d and %d, want 2 and 3", kept, taken)
	}

	g.paint("coin.png", 8, 4, green)
	g.wantChanged(g.rebake(), "coin")
	g.must(g.coin.ReloadError())
	g.wantDrawn(g.coin, green)
}

func TestLevelsKeepTheirMeaning(t *testing.T) {
	g := startGame(t, byHand)
	g.paint("hero.png", 4, 4, blue)
	for _, levels := range []string{"{night: 2, day: 1}", "{day: 1}", "{day: 1, dusk: 2}", "{dawn: 3, day: 1, night: 2}"} {
		g.edit("{day: 1, night: 2}", levels)
		g.wantChanged(g.rebake())
		g.wantError(g.hero.ReloadError(), `levels have changed from ["day" "night"]`)
		g.wantDrawn(g.hero, red)
	}
	g.edit("night: 2", "night: 2, cave: 3")
	g.wantChanged(g.rebake(), "hero")
	g.must(g.hero.ReloadError())
	if night, err := g.Level("night"); night != 1 || err != nil {
		t.Errorf("night is %d, %v", night, err)
	}
	if _, err := g.Level("cave"); !errors.Is(err, archive.ErrNotFound) || len(g.Levels()) != 2 {
		t.Errorf("a level that old pages lack is offered: %v, %q", err, g.Levels())
	}
}

func TestLookUps(t *testing.T) {
	g := startGame(t, byHand)
	byID, _ := g.TextureByID(7)
	muzzle, _ := g.Track("turret", "RISE", "Muzzle")
	door, _ := g.Control("door")
	if g.texture("hero") != g.hero || byID != g.hero || muzzle != g.muzzle || door != g.door {
		t.Error("one name gave two handles")
	}
	missing, errName := g.Texture("Hero")
	_, errID := g.TextureByID(8)
	_, errTrack := g.Track("turret", "fall", "muzzle")
	_, errControl := g.Control("gate")
	for i, err := range []error{errName, errID, errTrack, errControl, missing.Watch(true), missing.Reload(), missing.ReloadError()} {
		if !errors.Is(err, archive.ErrNotFound) {
			t.Errorf("error %d is %v", i, err)
		}
	}
	if missing.Current().Exists() {
		t.Error("the nil handle has a texture")
	}

	g.edit("id: 7, ", "", "crate: {", "crate: {id: 7, ")
	g.rebake()
	if byID, _ := g.TextureByID(7); byID != g.crate || g.hero.Current().Name() != "hero" {
		t.Error("the id didn't pass to the crate's handle")
	}
}

func TestALateHandleMovesWithTheOthers(t *testing.T) {
	p := newProject(t)
	p.bake()
	g := p.open(byHand)
	hero := g.texture("hero")
	g.wantPages(g.frame(), 1, 0)
	g.paint("hero.png", 4, 4, blue)
	g.paint("crate.png", 4, 4, blue)
	g.edit("  crate:", "  barrel: {source: coin.png, atlas: other}\n  crate:")
	g.bake()
	g.must(hero.Reload())

	crate := g.texture("crate")
	g.wantDrawn(crate, green)
	if _, err := g.Texture("barrel"); !errors.Is(err, archive.ErrNotFound) {
		t.Errorf("before Poll, the barrel gives %v", err)
	}
	g.wantChanged(g.frame(), "hero", "crate")
	g.wantDrawn(crate, blue)
	barrel := g.texture("barrel")
	g.wantPages(g.frame(), 1, 0)
	g.wantDrawn(barrel, white)
}
