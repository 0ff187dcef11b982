package console

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/bake/pipeline"
)

var annotationKinds = map[pipeline.Severity]string{pipeline.Error: "error", pipeline.Warning: "warning", pipeline.Info: "notice"}

// annotation returns a diagnostic as a GitHub Actions workflow command.
func annotation(d pipeline.Diagnostic) string {
	place := "file=" + strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escapeAnnotation(inWorkspace(d.File)))
	if d.Line > 0 {
		place += fmt.Sprintf(",line=%d,col=%d", d.Line, d.Column)
	}
	return fmt.Sprintf("::%s %s::%s\n", annotationKinds[d.Severity], place, escapeAnnotation(strings.TrimSpace(d.Message+"\n"+NextStep(d))))
}

func escapeAnnotation(text string) string {
	return Text(strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace(text))
}

// inWorkspace returns a path from the repository's root, where GitHub looks for it.
func inWorkspace(path string) string {
	absolute, _ := filepath.Abs(path)
	if relative, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), absolute); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return filepath.ToSlash(path)
}
