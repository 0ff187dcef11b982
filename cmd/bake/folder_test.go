package main

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// A folder is a project that bake runs in as a process.
type folder struct {
	*testing.T
	dir string
}

func (f folder) write(name, content string) {
	f.Helper()
	if err := os.WriteFile(filepath.Join(f.dir, name), []byte(content), 0o666); err != nil {
		f.Fatal(err)
	}
}

func (f folder) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(f.dir, name))
	return string(data)
}

func (f folder) command(args ...string) *exec.Cmd {
	cmd := exec.Command("bake", args...)
	cmd.Dir, cmd.Env = f.dir, append(os.Environ(), "BAKE_CACHE_DIR=cache", "BAKE_SHARED_CACHE=")
	return cmd
}

func (f folder) bake(args ...string) string {
	f.Helper()
	out, err := f.command(args...).CombinedOutput()
	if err != nil {
		f.Fatalf("bake %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func noisePNG(seed byte, side int) string {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(picture.Pix)
	var data bytes.Buffer
	_ = png.Encode(&data, picture)
	return data.String()
}
