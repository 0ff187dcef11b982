// Package ifd reads image file directories: the tables of tags that TIFF and
// BigTIFF files are made of, and that EXIF borrows.
package ifd

import (
	"bytes"
	"encoding/binary"

	"example.com/bake/stages/internal/decode/internal/codec"
)

// A Tag names a field.
type Tag uint16

const tagOrientation Tag = 274

// A File is bytes that start with a TIFF header.
type File struct {
	Data  []byte
	Order binary.ByteOrder
	First uint64 // the offset of the first directory

	offsetBytes, countBytes int
}

// Open reads the header, and reports whether there is a whole one.
func Open(data []byte) (*File, bool) {
	if !Match(data) {
		return nil, false
	}
	f := &File{Data: data, Order: binary.LittleEndian, offsetBytes: 4, countBytes: 2}
	if data[0] == 'M' {
		f.Order = binary.BigEndian
	}
	if f.Order.Uint16(data[2:]) == '+' {
		f.offsetBytes, f.countBytes = 8, 8
	}
	if len(data) < 2*f.offsetBytes {
		return nil, false
	}
	f.First = f.number(data[f.offsetBytes:][:f.offsetBytes])
	return f, true
}

// Match reports whether data starts with the signature of TIFF or BigTIFF.
func Match(data []byte) bool {
	switch string(data[:min(len(data), 4)]) {
	case "II*\x00", "MM\x00*", "II+\x00", "MM\x00+":
		return true
	}
	return false
}

// number reads an unsigned integer of 1, 2, 4 or 8 bytes.
func (f *File) number(field []byte) uint64 {
	switch len(field) {
	case 1:
		return uint64(field[0])
	case 2:
		return uint64(f.Order.Uint16(field))
	case 4:
		return uint64(f.Order.Uint32(field))
	}
	return f.Order.Uint64(field)
}

// items returns count items of the given size, if the file holds them all.
func (f *File) items(offset, count uint64, size int) ([]byte, bool) {
	length := uint64(len(f.Data))
	if offset > length || count > (length-offset)/uint64(size) {
		return nil, false
	}
	return f.Data[offset:][:count*uint64(size)], true
}

func (f *File) entryBytes() int { return 4 + 2*f.offsetBytes }

// A Directory describes one image.
type Directory struct {
	Next uint64 // the offset of the next directory, or 0
	// Broken is set once a field that was asked for proves unreadable. Fields
	// that nobody asks for may be as broken as they like, and often are.
	Broken bool

	file    *File
	entries []byte
}

// Directory returns the directory at offset, if the file holds it.
func (f *File) Directory(offset uint64) (*Directory, bool) {
	count, ok := f.items(offset, 1, f.countBytes)
	if !ok || offset == 0 {
		return nil, false
	}
	offset += uint64(len(count))
	entries, ok := f.items(offset, f.number(count), f.entryBytes())
	if !ok {
		return nil, false
	}
	d := &Directory{file: f, entries: entries}
	if next, ok := f.items(offset+uint64(len(entries)), 1, f.offsetBytes); ok {
		d.Next = f.number(next)
	}
	return d, true
}

// A Field is a list of integers.
type Field struct {
	Bytes []byte

	file *File
	size int
}

// Len returns the number of values, which is 0 for an absent field.
func (f Field) Len() int { return len(f.Bytes) / max(f.size, 1) }

// At returns value i.
func (f Field) At(i int) uint64 { return f.file.number(f.Bytes[i*f.size:][:f.size]) }

// integerBytes is the size of each field type that holds integers.
var integerBytes = [...]int{1: 1, 3: 2, 4: 4, 6: 1, 7: 1, 8: 2, 9: 4, 13: 4, 16: 8, 17: 8, 18: 8}

// Field returns the values of a tag.
func (d *Directory) Field(tag Tag) Field {
	f := d.file
	for entry := d.entries; len(entry) > 0; entry = entry[f.entryBytes():] {
		if Tag(f.Order.Uint16(entry)) == tag {
			field, ok := f.field(entry[:f.entryBytes()])
			d.Broken = d.Broken || !ok
			return field
		}
	}
	return Field{}
}

func (f *File) field(entry []byte) (Field, bool) {
	kind := int(f.Order.Uint16(entry[2:]))
	if kind >= len(integerBytes) || integerBytes[kind] == 0 {
		return Field{}, false
	}
	size := integerBytes[kind]
	count, value := f.number(entry[4:][:f.offsetBytes]), entry[4+f.offsetBytes:]
	if count <= uint64(len(value)/size) {
		return Field{value[:int(count)*size], f, size}, true
	}
	values, ok := f.items(f.number(value), count, size)
	return Field{values, f, size}, ok
}

// Int returns a tag's first value, at most 2^31-1, or fallback if it has none.
func (d *Directory) Int(tag Tag, fallback int) int {
	if field := d.Field(tag); field.Len() > 0 {
		return int(min(field.At(0), 1<<31-1))
	}
	return fallback
}

// Orientation returns how the directory's image is stored.
func (d *Directory) Orientation() codec.Orientation {
	return codec.Orientation(d.Int(tagOrientation, int(codec.TopLeft)))
}

// ExifPrefix stands before EXIF data in a JPEG, and in some WebP files.
const ExifPrefix = "Exif\x00\x00"

// ExifOrientation returns the orientation in EXIF data. As in browsers, data
// that is absent or broken leaves the picture as it is stored.
func ExifOrientation(exif []byte) codec.Orientation {
	if f, ok := Open(bytes.TrimPrefix(exif, []byte(ExifPrefix))); ok {
		if d, ok := f.Directory(f.First); ok {
			return d.Orientation()
		}
	}
	return codec.TopLeft
}
