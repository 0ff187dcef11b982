package pipeline

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
)

// identity names this bake in every cache key. A released or cleanly checked
// out bake has the same one on every OS and CPU, so machines share entries.
var identity = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		if version := cleanVersion(info); version != "" {
			return version + " " + runtime.Version()
		}
	}
	id, err := executableID()
	if err != nil {
		return "unknown " + rand.Text() // never a hit, so never stale
	}
	return "build " + id
})

// cleanVersion returns what pins down the source, or "" if nothing does.
func cleanVersion(info *debug.BuildInfo) string {
	settings := map[string]string{}
	for _, s := range info.Settings {
		settings[s.Key] = s.Value
	}
	for _, dep := range info.Deps {
		if dep.Replace != nil {
			return ""
		}
	}
	switch version := info.Main.Version; {
	case settings["vcs.modified"] == "true" || strings.HasSuffix(version, "+dirty"):
		return ""
	case settings["vcs.revision"] != "":
		return settings["vcs.revision"] // not the version, which depends on the tags that a clone has
	case version != "(devel)":
		return version
	}
	return ""
}

// executableID returns the Go build ID near the start of the binary, which is
// much quicker than the fallback of hashing all of it.
func executableID() (string, error) {
	path := "/proc/self/exe" // still this binary, after a newer one has replaced it
	if runtime.GOOS != "linux" {
		var err error
		if path, err = os.Executable(); err != nil {
			return "", err
		}
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	head := make([]byte, 32<<10)
	n, _ := io.ReadFull(file, head)
	buildID := regexp.MustCompile(`^[\w-]{20}(/[\w-]{20}){3}`)
	for _, marker := range []string{"Go\x00\x00", "Go build ID: \""} {
		if _, after, _ := bytes.Cut(head[:n], []byte(marker)); buildID.Match(after) {
			return fmt.Sprintf("%s %d", buildID.Find(after), info.Size()), nil
		}
	}
	h := sha256.New()
	_, err = io.Copy(h, io.MultiReader(bytes.NewReader(head[:n]), file))
	return fmt.Sprintf("%x", h.Sum(nil)), err
}
