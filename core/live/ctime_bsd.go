//go:build darwin || freebsd || netbsd

package live

import (
	"io/fs"
	"syscall"
)

// changeTime tells of a copy that keeps the inode and sets the modification time back.
func changeTime(info fs.FileInfo) int64 {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return stat.Ctimespec.Nano()
	}
	return 0
}
