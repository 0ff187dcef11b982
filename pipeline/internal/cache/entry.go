// Package cache keeps the results of finished jobs.
//
// A [Key] is a digest of everything that a job depends on, and an entry is the
// job's result behind a checksum of key and result. Entries arrive by rename
// and are checked when read, so a crash or a damaged file costs a rebuild but
// never yields wrong bytes. Any number of processes may share a cache.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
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

// Seal returns the entry that holds payload under key.
func Seal(key Key, payload []byte) []byte {
	return append(checksum(key, payload), payload...)
}

// Unseal returns the payload of an entry, if it is whole and belongs to key.
func Unseal(key Key, entry []byte) ([]byte, error) {
	if len(entry) < sha256.Size || !bytes.Equal(entry[:sha256.Size], checksum(key, entry[sha256.Size:])) {
		return nil, ErrDamaged
	}
	return entry[sha256.Size:], nil
}

func checksum(key Key, payload []byte) []byte {
	h := sha256.New()
	h.Write(key[:])
	h.Write(payload)
	return h.Sum(nil)
}

// entryPath spreads entries over 16 folders: enough for a full cache, and few to create.
func entryPath(key Key) string {
	name := key.String()
	return layout + "/" + name[:1] + "/" + name
}
