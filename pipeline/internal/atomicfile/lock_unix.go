//go:build linux || darwin || freebsd || netbsd || openbsd

package atomicfile

import (
	"errors"
	"syscall"
)

// tryLock uses a descriptor of its own, since the writer closes its file, to
// learn of late errors, before the rename.
func tryLock(path string) (unlock func(), ok bool) {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return func() {}, false
	}
	if err := syscall.Flock(fd, syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		_ = syscall.Close(fd)
		return func() {}, false
	}
	return func() { _ = syscall.Close(fd) }, true
}

// isHeld is a variable for tests: Unix replaces open files without complaint.
var isHeld = func(error) bool { return false }
