package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/bake/pipeline"
)

// writeChecksums lists archives of one folder as sha256sum does. A list that is already right is left alone.
func writeChecksums(archives []*pipeline.Output) error {
	if len(archives) == 0 {
		return nil
	}
	var list strings.Builder
	for _, a := range slices.SortedFunc(slices.Values(archives), func(a, b *pipeline.Output) int { return cmp.Compare(a.Path, b.Path) }) {
		name := filepath.Base(a.Path)
		escaped := strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`).Replace(name)
		if escaped != name {
			list.WriteString(`\`)
		}
		fmt.Fprintf(&list, "%s  %s\n", a.SHA256, escaped)
	}
	path := filepath.Join(filepath.Dir(archives[0].Path), "SHA256SUMS")
	if old, _ := os.ReadFile(path); string(old) == list.String() {
		return nil
	}
	if err := pipeline.WriteFile(path, []byte(list.String())); err != nil {
		return fail(path, "can't write it: "+reason(err), "free some space, or choose another folder with -o")
	}
	return nil
}
