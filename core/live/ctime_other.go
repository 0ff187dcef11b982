//go:build !linux && !darwin && !freebsd && !netbsd

package live

import "io/fs"

func changeTime(fs.FileInfo) int64 { return 0 }
