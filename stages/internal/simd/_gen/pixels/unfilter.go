package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func unfilterUp() {
	function("unfilterUpAVX2", "func(dst, src, above []byte)",
		"unfilterUpAVX2 takes one or more blocks of 32 bytes.")
	dst, src, above, size, i := base("dst"), base("src"), base("above"), length("src"), zeroIndex()
	loop("block", i, size, func() {
		block := YMM()
		VMOVDQU(at(src, i), block)
		VPADDB(at(above, i), block, block)
		VMOVDQU(block, at(dst, i))
		ADDQ(Imm(32), i)
	})
	leave()
}

// A pixelRow walks a row of three- or four-byte pixels. Each depends on the one
// before, so a vector holds only one, and what counts is the length of that
// chain. Pixels move as four bytes; of three, the spare byte is written again
// with the next pixel.
type pixelRow struct{ dst, src, size, step, i Register }

func newPixelRow(name, slices string) pixelRow {
	function(name, "func("+slices+" []byte, step int)",
		name+" moves four bytes at each multiple of step below len(src).")
	return pixelRow{base("dst"), base("src"), length("src"), Load(Param("step"), GP64()), zeroIndex()}
}

func (p pixelRow) load(row Register) Register {
	pixel := XMM()
	VMOVD(at(row, p.i), pixel)
	return pixel
}

// each stores what rebuild makes of every stored pixel.
func (p pixelRow) each(rebuild func(stored Register) Register) {
	loop("pixel", p.i, p.size, func() {
		VMOVD(rebuild(p.load(p.src)), at(p.dst, p.i))
		ADDQ(p.step, p.i)
	})
	RET()
}

func unfilterSub() {
	row := newPixelRow("unfilterSubAVX2", "dst, src")
	left := zero(XMM())
	row.each(func(stored Register) Register {
		VPADDB(stored, left, left)
		return left
	})
}

// unfilterAverage works on complements, where VPAVGB's rounding up is the
// rounding down that PNG asks for.
func unfilterAverage() {
	row := newPixelRow("unfilterAverageAVX2", "dst, src, above")
	above, ones, notLeft := base("above"), XMM(), XMM()
	VPCMPEQB(ones, ones, ones)
	VMOVDQA(ones, notLeft)
	row.each(func(stored Register) Register {
		notUp, pixel := row.load(above), XMM()
		VPXOR(ones, notUp, notUp)
		VPAVGB(notUp, notLeft, notLeft)
		VPSUBB(stored, notLeft, notLeft)
		VPXOR(ones, notLeft, pixel)
		return pixel
	})
}

// unfilterPaeth follows simd's paeth in 16-bit lanes. Rather than blend, it
// adds to the corner the way from there to low or high: when both apply, all
// three are equal. That makes a chain of five instructions.
func unfilterPaeth() {
	row := newPixelRow("unfilterPaethAVX2", "dst, src, above")
	above, left, corner := base("above"), zero(XMM()), zero(XMM())
	row.each(func(stored Register) Register {
		up, pivot, low, high, notLow, notHigh, pixel := row.load(above), XMM(), XMM(), XMM(), XMM(), XMM(), XMM()
		VPMOVZXBW(up, up)
		VPMOVZXBW(stored, stored)
		VPADDB(corner, stored, stored)
		VPADDW(corner, corner, pivot)
		VPADDW(corner, pivot, pivot)
		VPSUBW(up, pivot, pivot)

		VPSUBW(left, pivot, pivot)
		VPMINSW(left, up, low)
		VPMAXSW(left, up, high)
		VPCMPGTW(pivot, high, notLow)
		VPCMPGTW(low, pivot, notHigh)
		VPSUBB(corner, low, low)
		VPSUBB(corner, high, high)
		VPANDN(low, notLow, low)
		VPANDN(high, notHigh, high)
		VPADDB(low, stored, stored)
		VPADDB(high, stored, left)

		VMOVDQA(up, corner)
		VPACKUSWB(left, left, pixel)
		return pixel
	})
}
