package lsl

import "math"

const (
	// noise is the error, in seconds, that sums of exact durations may have.
	noise = 1e-7
	// unseen is an error, in seconds, that isn't worth a larger sheet.
	unseen = 0.002
)

// A timing plays frames at one rate, by repeating the longer ones.
type timing struct {
	repeats []int
	cells   int     // their sum
	worst   float64 // seconds by which a frame starts early or late
}

func (t timing) exact() bool { return t.worst <= noise }

// evenTiming returns the exact timing with the fewest cells, up to room, or
// else a close one. Every frame shows, and the whole keeps its length.
func evenTiming(durations []float64, room int) timing {
	ends := make([]float64, len(durations))
	var total float64
	for i, duration := range durations {
		total += duration
		ends[i] = total
	}
	best := timing{repeats: make([]int, len(ends)), cells: len(ends)}
	best.worst = spread(best.repeats, ends, best.cells)
	trial := timing{repeats: make([]int, len(ends))}
	for cells := len(ends) + 1; cells <= room && !best.exact(); cells++ {
		trial.cells, trial.worst = cells, spread(trial.repeats, ends, cells)
		if trial.exact() || best.worst > unseen && trial.worst < best.worst-noise {
			best, trial = trial, best
		}
	}
	return best
}

// spread shares cells among frames that end at some times, and returns the worst error.
func spread(repeats []int, ends []float64, cells int) (worst float64) {
	total := ends[len(ends)-1]
	used := 0
	for i, end := range ends {
		wanted := end / total * float64(cells)
		later := len(ends) - 1 - i
		stop := min(max(int(math.Round(float64(wanted))), used+1), cells-later)
		repeats[i], used = stop-used, stop
		worst = max(worst, math.Abs(float64(stop)-float64(wanted)))
	}
	return worst * total / float64(cells)
}
