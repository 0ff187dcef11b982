// Package cache keeps the results of finished jobs.
//
// A [Key] is a digest of everything that a job depends on, and an entry is the
// job's result with a checksum of key and result. Entries arrive by rename
// and are checked when read, so a crash or a damaged file costs a rebuild but
// never yields wrong bytes. Any number of processes may share a cache.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"

	"github.com/zeebo/xxh3"
)

// A Key names an entry.
type Key [sha256.Size]byte

func (k Key) String() string { return hex.EncodeToString(k[:]) }

// Reasons for a miss.
var (
	ErrAbsent  = errors.New("not in the cache")
	ErrDamaged = errors.New("its cache entry was damaged")
)

// layout is the folder that entries live in. A change to their form takes a new one.
const layout = "v1"

const checksumBytes = 16

// Seal returns the entry that holds payload under key, by appending to payload.
func Seal(key Key, payload []byte) []byte {
	return append(payload, checksum(key, payload)...)
}

// Unseal returns the payload of an entry, if it is whole and belongs to key.
func Unseal(key Key, entry []byte) ([]byte, error) {
	end := len(entry) - checksumBytes
	if end < 0 || !bytes.Equal(entry[end:], checksum(key, entry[:end])) {
		return nil, ErrDamaged
	}
	return entry[:end], nil
}

// checksum guards against damage, so it needn't be cryptographic: whoever can
// write an entry could work out any checksum.
func checksum(key Key, payload []byte) []byte {
	inner := xxh3.Hash128(payload).Bytes()
	outer := xxh3.Hash128(append(key[:], inner[:]...)).Bytes()
	return outer[:]
}

// entryPath spreads entries over 16 folders: enough for a full cache, and few to create.
func entryPath(key Key) string {
	name := key.String()
	return layout + "/" + name[:1] + "/" + name
}
