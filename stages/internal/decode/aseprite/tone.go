package aseprite

// A tone is red, green and blue from 0 to 1, for the blend modes that work on
// whole colours. The editor truncates their results, so the last bit can show:
// the order of operations matters, and no product may fuse with a sum.
type tone struct{ r, g, b float64 }

func toneOf(p pixel) tone {
	return tone{float64(p[0]) / 255, float64(p[1]) / 255, float64(p[2]) / 255}
}

func (t tone) pixel() pixel {
	channel := func(value float64) uint8 { return uint8(int(float64(255 * value))) }
	return pixel{channel(t.r), channel(t.g), channel(t.b), 255}
}

func (m blendMode) mixTones(below, top tone) tone {
	switch m {
	case hue:
		return top.withSaturation(below.saturation()).withLuminosity(below.luminosity())
	case saturation:
		return below.withSaturation(top.saturation()).withLuminosity(below.luminosity())
	case color:
		return top.withLuminosity(below.luminosity())
	}
	return below.withLuminosity(top.luminosity())
}

func (t tone) lowest() float64     { return min(t.r, t.g, t.b) }
func (t tone) highest() float64    { return max(t.r, t.g, t.b) }
func (t tone) saturation() float64 { return t.highest() - t.lowest() }

func (t tone) luminosity() float64 {
	return float64(0.3*t.r) + float64(0.59*t.g) + float64(0.11*t.b)
}

func (t tone) withSaturation(wanted float64) tone {
	if t.saturation() == 0 {
		return tone{}
	}
	return t.spread(t.lowest(), wanted, t.saturation())
}

// withLuminosity shifts a tone, then draws it towards its grey until it is in range.
func (t tone) withLuminosity(wanted float64) tone {
	t = t.plus(wanted - t.luminosity())
	middle, low, high := t.luminosity(), t.lowest(), t.highest()
	// A grey that rounding took out of range has no spread to shrink.
	if low < 0 && middle > low {
		t = t.spread(middle, middle, middle-low).plus(middle)
	}
	if high > 1 && middle < high {
		t = t.spread(middle, 1-middle, high-middle).plus(middle)
	}
	return t
}

// spread returns each channel's distance from origin, times wanted/actual.
func (t tone) spread(origin, wanted, actual float64) tone {
	channel := func(value float64) float64 { return float64((value-origin)*wanted) / actual }
	return tone{channel(t.r), channel(t.g), channel(t.b)}
}

func (t tone) plus(shift float64) tone {
	return tone{t.r + shift, t.g + shift, t.b + shift}
}
