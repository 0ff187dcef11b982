package archive

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"

	"example.com/bake/core/format"
)

// Verify reads the whole archive, and checks every entry, digest and
// reference. It reports all that it finds, joined by [errors.Join].
func (a *Archive) Verify() error {
	v := verifier{archive: a, seen: map[string]bool{}}
	v.textures()
	v.rigs()
	v.controls()
	for _, entry := range a.zip.File {
		if !v.seen[entry.Name] {
			_, err := a.ReadEntry(entry.Name)
			v.note(err)
		}
		v.note(a.checkLocalHeader(entry))
	}
	return errors.Join(v.faults...)
}

type verifier struct {
	archive *Archive
	seen    map[string]bool
	faults  []error
}

func (v *verifier) note(err error) (ok bool) {
	if err != nil {
		v.faults = append(v.faults, err)
	}
	return err == nil
}

func (v *verifier) digest(ref format.Ref) (ok bool) {
	v.seen[ref.Entry] = true
	data, err := v.archive.follow(ref)
	if sum := sha256.Sum256(data); err == nil && hex.EncodeToString(sum[:]) != ref.SHA256 {
		err = damaged("entry %q does not match its digest", ref.Entry)
	}
	return v.note(err)
}

func (v *verifier) textures() {
	if !v.digest(v.archive.index.Textures) {
		return
	}
	table, err := v.archive.textures()
	if !v.note(err) {
		return
	}
	for _, atlas := range table.atlases {
		for _, scale := range atlas.views {
			for _, page := range scale.pages {
				v.page(page)
			}
		}
	}
}

func (v *verifier) page(page *Page) {
	for i, file := range page.stored.Files {
		whole := v.digest(file.Ref) && pageDecoders[file.Format] != nil
		for mip := 0; whole && mip < page.MipLevels(); mip++ {
			_, err := page.decode(i, mip)
			whole = v.note(err)
		}
	}
}

func (v *verifier) rigs() {
	for _, ref := range v.archive.index.Rigs {
		if !v.digest(ref.Ref) {
			continue
		}
		// A rig of its own, so that the archive doesn't keep every track.
		rig, err := v.archive.readRig(ref)
		if !v.note(err) {
			continue
		}
		for i, clip := range rig.stored.Clips {
			if v.digest(clip.Ref) {
				_, err := rig.tracks[i]()
				v.note(err)
			}
		}
	}
}

func (v *verifier) controls() {
	for _, ref := range v.archive.index.Controls {
		if !v.digest(ref.Ref) {
			continue
		}
		if control, err := v.archive.readControl(ref); v.note(err) && v.digest(control.stored.Ref) {
			if _, err := v.archive.Texture(control.Texture()); errors.Is(err, ErrNotFound) {
				v.note(damaged("control %q lies on the unknown texture %q", ref.Name, control.Texture()))
			}
		}
	}
}

// checkLocalHeader compares an entry's own header with the directory. This
// package trusts the directory, but streaming readers see only the header.
func (a *Archive) checkLocalHeader(entry *zip.File) error {
	const fixedBytes, hasDescriptor = 30, 8
	if len(entry.Extra) > 0 || entry.Flags&hasDescriptor != 0 {
		return nil // Zip64, or zipped again by another tool: the header has no fixed place.
	}
	end, err := entry.DataOffset()
	if err != nil {
		return nil // reading the entry has reported it
	}
	want := []byte("PK\x03\x04")
	//nolint:staticcheck // The stored MS-DOS time is what the header holds.
	for _, field := range []uint16{entry.ReaderVersion, entry.Flags, entry.Method, entry.ModifiedTime, entry.ModifiedDate} {
		want = binary.LittleEndian.AppendUint16(want, field)
	}
	for _, field := range []uint32{entry.CRC32, uint32(entry.CompressedSize64), uint32(entry.UncompressedSize64), uint32(len(entry.Name))} {
		want = binary.LittleEndian.AppendUint32(want, field)
	}
	want = append(want, entry.Name...)
	got := make([]byte, len(want))
	if _, err := a.source.ReadAt(got, end-int64(fixedBytes+len(entry.Name))); err != nil || !bytes.Equal(got, want) {
		return damaged("the header of entry %q differs from the directory", entry.Name)
	}
	return nil
}
