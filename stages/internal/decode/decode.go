// Package decode turns a source file into pixels, telling its format by its content.
package decode

import (
	"bytes"

	"example.com/bake/stages/internal/decode/png"
	"example.com/bake/stages/internal/problem"
	"example.com/bake/stages/internal/raster"
)

// A Decoder reuses its memory from file to file. The zero value is ready, for one goroutine.
type Decoder struct {
	png png.Decoder
}

// Decode reads the file that is named name. The caller may change the pixels,
// which are valid until the next call. The error may be a [*problem.Problem].
func (d *Decoder) Decode(name string, data []byte) (raster.Picture, error) {
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		return d.png.Decode(data)
	case len(data) == 0:
		return raster.Picture{}, problem.Errorf("the file is empty").Hintf("export it again")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return raster.Picture{}, problem.Errorf("this is a Git LFS pointer, not the image itself").Hintf(`run "git lfs pull"`)
	case bytes.HasPrefix(data, []byte("8BPS")):
		return raster.Picture{}, problem.Errorf("this is a Photoshop (PSD) document").Hintf("export it as PNG")
	}
	return raster.Picture{}, problem.Errorf("this is not an image that bake can read").Hintf("export it as PNG")
}

// Extensions are those of the files that a Decoder reads, for suggesting globs.
var Extensions = []string{".png", ".apng"}
