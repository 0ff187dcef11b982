//go:build !purego

package inflate

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI2

func decodeSymbols(c *cursor, t *tables) (ended bool) {
	if !hasAVX2 {
		return decodeSymbolsPlain(c, t)
	}
	c.bits, c.count, c.in, c.out, ended = decodeSymbolsAVX2(c.src, c.dst, c.srcEnd()+readAhead, c.dstEnd(),
		(*uint32)(&t.litLen[0]), (*uint32)(&t.distance[0]), c.bits, c.count, c.in, c.out)
	return ended
}
