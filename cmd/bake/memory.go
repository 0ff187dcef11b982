package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// The first collection waits for this percentage of Go's 4 MiB minimum heap, so most rebuilds have none.
	firstGCPercent = 2000
	// After it the heap is mostly pixels, which cost nothing to scan, so collecting often is cheap.
	laterGCPercent = 60
)

func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(firstGCPercent)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, laterGCPercent)
}
