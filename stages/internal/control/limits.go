package control

import "example.com/bake/stages/internal/problem"

// These come on top of format.MaxSamples, which bounds the rows.
const (
	maxVariables       = 1024
	maxExpressionBytes = 4096
	maxSourceBytes     = 1 << 20 // of all a control's expressions
	maxTableBytes      = 256 << 20
	// maxWork bounds the operations that one table takes. Each costs a few
	// nanoseconds, and a slow function counts as many.
	maxWork = 1 << 30
)

// checkSourceSize reports whether the spec is small enough to compile.
func checkSourceSize(spec Spec, found *report) bool {
	if len(spec.Variables) > maxVariables {
		found.add(problem.Errorf("it has %d variables, past the limit of %d", len(spec.Variables), maxVariables).
			At("variables").Hintf("split the control into several"))
		return false
	}
	size := 0
	for _, link := range spec.Links {
		for _, text := range link.Expressions {
			size += len(text)
		}
	}
	if size > maxSourceBytes {
		found.add(problem.Errorf("its expressions take %d bytes, past the limit of %d", size, maxSourceBytes).
			At("links").Hintf("shorten them, or split the control into several"))
		return false
	}
	return true
}
