package live

import (
	"reflect"
	"strings"
	"unicode"

	"example.com/bake/core/archive"
)

// A Track is a handle on one socket's movement through one clip.
type Track struct {
	handle handle
	name   trackName
}

type trackName struct{ rig, clip, socket string }

// Track is [Assets.Texture] for a track. The clip and socket may be named in
// any letter case. After an error there is no handle to ask.
func (a *Assets) Track(rig, clip, socket string) (*Track, error) {
	key := trackName{rig, foldCase(clip), foldCase(socket)}
	if t := a.tracks[key]; t != nil {
		return t, nil
	}
	t := &Track{name: trackName{rig, clip, socket}}
	if err := a.adopt(&t.handle, t); err != nil {
		return nil, err
	}
	a.tracks[key] = t
	return t, nil
}

// foldCase gives one spelling to the names that [strings.EqualFold] calls equal.
func foldCase(name string) string {
	return strings.Map(func(r rune) rune {
		least := r
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			least = min(least, other)
		}
		return least
	}, name)
}

// Current returns the track as of the last Poll. A reload may change its duration.
func (t *Track) Current() *archive.Track { return t.handle.shown.value.(*archive.Track) }

// Watch is [Texture.Watch] for a track.
func (t *Track) Watch(on bool) error { return t.handle.watch(on) }

// Reload is [Texture.Reload] for a track.
func (t *Track) Reload() error { return t.handle.reload() }

// ReloadError is [Texture.ReloadError] for a track.
func (t *Track) ReloadError() error { return t.handle.shown.err }

func (t *Track) list(changes *Changes) { changes.Tracks = append(changes.Tracks, t) }

func (t *Track) find(e *edition) (state, error) {
	rig, err := e.Rig(t.name.rig)
	if err != nil {
		return state{}, err
	}
	found, err := rig.Track(t.name.clip, t.name.socket)
	return state{value: found, err: e.staleRigs[t.name.rig]}, err
}

// compare relies on a track being only its samples and their timing.
func (t *Track) compare(old, next any, _ *edition) (changed bool, err error) {
	return !reflect.DeepEqual(old, next), nil
}
