// Package archive reads what bake wrote. It is the package that a game links.
//
// Opening reads only the index; tables, pages and tracks load on first use.
// Look things up by name once, at load time, and keep the handles: their
// per-frame methods, such as [Texture.FrameAt] and [Track.At], neither fail
// nor allocate. Times are seconds.
//
// An [Archive] and its handles are safe for concurrent use, and never change
// memory that they have handed out. Everything read is checked, so a damaged
// archive gives an error, not a panic.
package archive

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"example.com/bake/core/format"
)

// Errors to test for with [errors.Is].
var (
	ErrNotFound    = errors.New("not in the archive")
	ErrDamaged     = errors.New("damaged archive")
	ErrNewerFormat = errors.New("archive from a newer bake")
)

// An Archive is an open bake archive.
type Archive struct {
	source  io.ReaderAt
	size    int64
	closer  io.Closer
	zip     *zip.Reader
	entries map[string]*zip.File
	index   format.Index

	textures func() (*textureTable, error)
	rigs     map[string]func() (*Rig, error)
	controls map[string]func() (*Control, error)
	pages    pageCache
}

// A Level is a brightness level, by its place in [Archive.Levels].
// The zero value is the first.
type Level int

// Open opens the archive at path, and holds the file until [Archive.Close].
func Open(path string) (*Archive, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	var a *Archive
	if err == nil {
		a, err = New(file, info.Size())
	}
	if err != nil {
		file.Close()
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	a.closer = file
	return a, nil
}

// New reads an archive of size bytes from r, which must not change while the
// archive is in use. For go:embed, pass a [bytes.Reader].
func New(r io.ReaderAt, size int64) (*Archive, error) {
	directory, err := zip.NewReader(r, size)
	if err != nil {
		return nil, damaged("not a whole ZIP file: %w", err)
	}
	a := &Archive{source: r, size: size, zip: directory, entries: make(map[string]*zip.File, len(directory.File))}
	for _, entry := range directory.File {
		if a.entries[entry.Name] != nil {
			return nil, damaged("two entries are named %q", entry.Name)
		}
		a.entries[entry.Name] = entry
	}
	if err := a.readIndex(); err != nil {
		return nil, err
	}
	a.textures = sync.OnceValues(a.readTextureTable)
	a.rigs = onDemand(a.index.Rigs, a.readRig)
	a.controls = onDemand(a.index.Controls, a.readControl)
	return a, nil
}

func (a *Archive) readIndex() error {
	data, err := a.ReadEntry(format.IndexEntry)
	if errors.Is(err, ErrNotFound) {
		return damaged("it has no %s, so bake did not write it", format.IndexEntry)
	} else if err != nil {
		return err
	}
	// The version counts even if the rest doesn't parse: a newer index may differ in any way.
	err = json.Unmarshal(data, &a.index)
	switch {
	case a.index.Format > format.Version:
		return fmt.Errorf("%w: it has format %d, and this reader knows format %d", ErrNewerFormat, a.index.Format, format.Version)
	case err != nil:
		return damaged("%s: %w", format.IndexEntry, err)
	case a.index.Format < 1 || len(a.index.Levels) == 0:
		return damaged("%s lacks its format or levels", format.IndexEntry)
	}
	return nil
}

// Close releases the file that [Open] opened. What is already loaded stays usable.
func (a *Archive) Close() error {
	if a.closer == nil {
		return nil
	}
	return a.closer.Close()
}

// Name returns the name that the manifest gave the archive.
func (a *Archive) Name() string { return a.index.Name }

// Format returns the archive's format version.
func (a *Archive) Format() int { return a.index.Format }

// Levels returns the names of the brightness levels, in the manifest's order.
func (a *Archive) Levels() []string {
	names := make([]string, len(a.index.Levels))
	for i, level := range a.index.Levels {
		names[i] = level.Name
	}
	return names
}

// Level finds a brightness level by name.
func (a *Archive) Level(name string) (Level, error) {
	for i, level := range a.index.Levels {
		if level.Name == name {
			return Level(i), nil
		}
	}
	return 0, notFound("level", name)
}

func (a *Archive) checkLevel(level Level) error {
	if level < 0 || int(level) >= len(a.index.Levels) {
		return fmt.Errorf("level %d is %w", level, ErrNotFound)
	}
	return nil
}

// ReadEntry returns the bytes of a ZIP entry, such as a [PageFile] for an
// engine that decodes images itself.
func (a *Archive) ReadEntry(name string) ([]byte, error) {
	entry := a.entries[name]
	if entry == nil {
		return nil, notFound("entry", name)
	}
	if entry.CompressedSize64 > uint64(a.size) {
		return nil, damaged("entry %q claims more bytes than the archive has", name)
	}
	r, err := entry.Open()
	if err != nil {
		return nil, damaged("entry %q: %w", name, err)
	}
	defer r.Close()
	data, err := readClaimed(r, entry.UncompressedSize64, entry.CompressedSize64)
	if err != nil {
		return nil, damaged("entry %q: %w", name, err)
	}
	return data, nil
}

// readClaimed reads all that some stored bytes inflate to. The claimed size may
// be damaged too, so memory is taken for it only within a usual ratio.
func readClaimed(r io.Reader, claimed, stored uint64) ([]byte, error) {
	var data bytes.Buffer
	data.Grow(int(min(claimed, 16*stored, 1<<30)) + bytes.MinRead)
	_, err := data.ReadFrom(r)
	return data.Bytes(), err
}

// follow reads an entry that a table points to, whose absence is damage.
func (a *Archive) follow(ref format.Ref) ([]byte, error) {
	if a.entries[ref.Entry] == nil {
		return nil, damaged("entry %q is missing", ref.Entry)
	}
	return a.ReadEntry(ref.Entry)
}

func (a *Archive) readTable(ref format.Ref, table any) error {
	data, err := a.follow(ref)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, table); err != nil {
		return damaged("entry %q: %w", ref.Entry, err)
	}
	return nil
}

// onDemand gives each named entry a function that reads it once.
func onDemand[T any](refs []format.NamedRef, read func(format.NamedRef) (T, error)) map[string]func() (T, error) {
	loaders := make(map[string]func() (T, error), len(refs))
	for _, ref := range refs {
		loaders[ref.Name] = sync.OnceValues(func() (T, error) { return read(ref) })
	}
	return loaders
}

func namesOf(refs []format.NamedRef) []string {
	names := make([]string, len(refs))
	for i, ref := range refs {
		names[i] = ref.Name
	}
	return names
}

func damaged(reason string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrDamaged, fmt.Errorf(reason, args...))
}

func notFound(kind, name string) error {
	return fmt.Errorf("%s %q is %w", kind, name, ErrNotFound)
}
