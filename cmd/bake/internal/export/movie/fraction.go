package movie

import "math"

// A fraction is a delay as APNG stores it.
type fraction struct {
	ticks, perSecond uint16
}

// delaysOf returns the frames' own durations if all can be stored and played,
// and otherwise the milliseconds of the shots.
func delaysOf(durations []float64, shots []shot) []fraction {
	delays := make([]fraction, len(shots))
	exact := len(shots) == len(durations)
	for i := 0; exact && i < len(shots); i++ {
		delays[i], exact = exactFraction(durations[i])
		exact = exact && int(delays[i].ticks)*apngClock.rate >= apngClock.shortest*int(delays[i].perSecond)
	}
	if !exact {
		for i, shot := range shots {
			delays[i] = fromMilliseconds(shot.ticks)
		}
	}
	return delays
}

// exactFraction looks for seconds among the convergents of its continued fraction.
func exactFraction(seconds float64) (_ fraction, ok bool) {
	const tolerance = 1e-12
	ticks, perSecond, ticksBefore, perSecondBefore := 1.0, 0.0, 0.0, 1.0
	for rest := seconds; ; {
		whole := math.Floor(rest)
		ticks, ticksBefore = whole*ticks+ticksBefore, ticks
		perSecond, perSecondBefore = whole*perSecond+perSecondBefore, perSecond
		if !(ticks <= math.MaxUint16 && perSecond <= math.MaxUint16) {
			return fraction{}, false
		}
		if math.Abs(ticks/perSecond-seconds) <= tolerance*seconds {
			return fraction{uint16(ticks), uint16(perSecond)}, true
		}
		rest = 1 / (rest - whole)
	}
}

// fromMilliseconds counts in the finest unit for which the delay fits.
func fromMilliseconds(milliseconds int) fraction {
	unit := 1
	for (milliseconds+unit/2)/unit > math.MaxUint16 {
		unit *= 10
	}
	return fraction{uint16((milliseconds + unit/2) / unit), uint16(1000 / unit)}
}
