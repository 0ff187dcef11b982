//go:build !amd64 || purego

package inflate

func decodeSymbols(c *cursor, t *tables) (ended bool) { return decodeSymbolsPlain(c, t) }
