//go:build !(linux || darwin || freebsd || netbsd || openbsd)

package atomicfile

import (
	"errors"
	"io/fs"
	"syscall"
)

// tryLock needs no lock on Windows, which refuses to remove an open file.
func tryLock(string) (unlock func(), ok bool) { return func() {}, true }

var isHeld = func(err error) bool {
	const sharingViolation = syscall.Errno(32)
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, sharingViolation)
}
