//go:build !unix

package source

import "os"

func readFile(path string, _ int64) ([]byte, error) { return os.ReadFile(path) }
