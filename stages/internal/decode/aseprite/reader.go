package aseprite

import (
	"encoding/binary"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A reader takes little-endian fields off the front of some bytes. Past their
// end it gives zeros and sets short, so that a record needs only one check.
type reader struct {
	rest  []byte
	short bool
}

// take returns nil if fewer than n bytes are left.
func (r *reader) take(n int64) []byte {
	if n < 0 || n > int64(len(r.rest)) {
		r.rest, r.short = nil, true
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) skip(n int64) { r.take(n) }

func (r *reader) unsigned(bytes int64) uint32 {
	var field [4]byte
	copy(field[:], r.take(bytes))
	return binary.LittleEndian.Uint32(field[:])
}

func (r *reader) uint8() uint8   { return uint8(r.unsigned(1)) }
func (r *reader) uint16() int    { return int(r.unsigned(2)) }
func (r *reader) int16() int     { return int(int16(r.unsigned(2))) }
func (r *reader) uint32() uint32 { return r.unsigned(4) }
func (r *reader) int32() int64   { return int64(int32(r.unsigned(4))) }

// name reads a string as valid UTF-8 in NFC.
func (r *reader) name() string {
	text := string(r.take(int64(r.uint16())))
	return norm.NFC.String(strings.ToValidUTF8(text, "\uFFFD"))
}

// holds reports whether count records of the given size could still follow.
func (r *reader) holds(count, bytesEach int64) bool {
	return !r.short && count*bytesEach <= int64(len(r.rest))
}
