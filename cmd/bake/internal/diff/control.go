package diff

import (
	"slices"

	"example.com/bake/core/archive"
)

func (c *comparison) compareControls() error {
	controls, err := fromBoth(c, func(_ int, a *archive.Archive) ([]*archive.Control, error) { return loadAll(a.Controls(), a.Control) })
	if err != nil {
		return err
	}
	for _, p := range match(controls, (*archive.Control).Name) {
		record(c, Change{Kind: "control", Name: either(p).Name()}, p, compareControl)
	}
	return nil
}

func loadAll[T any](names []string, load func(string) (T, error)) (all []T, err error) {
	all = make([]T, len(names))
	for i, name := range names {
		if all[i], err = load(name); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func compareControl(before, after *archive.Control) (d details) {
	d.value("texture", before.Texture(), after.Texture())
	t := tables{controls: pair[*archive.Control]{before, after}}
	for _, p := range match(pair[[]variable]{variablesOf(before), variablesOf(after)}, func(v variable) string { return v.Name }) {
		name := either(p).Name
		switch {
		case p[0] == nil:
			d.named("variable", name, nil, p[1].Values)
		case p[1] == nil:
			d.named("variable", name, p[0].Values, nil)
		default:
			// The order of values means nothing to a game, but for the first, which is the default.
			shared := sharedValues(*p[0], *p[1])
			if len(shared) != len(p[0].Values) || len(shared) != len(p[1].Values) || p[0].Values[0] != p[1].Values[0] {
				d.named("variable", name, p[0].Values, p[1].Values)
			}
			t.choices = append(t.choices, shared)
		}
	}
	d.value("coordinates", before.Len(), after.Len())
	samplesBefore, fpsBefore := before.Samples()
	samplesAfter, fpsAfter := after.Samples()
	d.value("samples", samplesBefore, samplesAfter)
	if samplesBefore > 1 && samplesAfter > 1 {
		d.value("fps", fpsBefore, fpsAfter)
	}
	t.times = sharedTimes(pair[int]{samplesBefore, samplesAfter}, pair[float64]{fpsBefore, fpsAfter})
	if t.differ(0, pair[archive.State]{}) {
		d = append(d, Detail{What: "table"})
	}
	return d
}

// A variable is a digit of a control's state.
type variable struct {
	archive.Variable
	step int // what its next value adds to the state
}

func variablesOf(control *archive.Control) (variables []variable) {
	step := 1
	for _, v := range slices.Backward(control.Variables()) {
		variables = append(variables, variable{v, step})
		step *= len(v.Values)
	}
	return variables
}

// sharedValues returns what each value that both sides list adds to their states.
func sharedValues(before, after variable) (shared []pair[archive.State]) {
	places := map[any]int{}
	for i, value := range before.Values {
		places[value] = i
	}
	for j, value := range after.Values {
		if i, ok := places[value]; ok {
			shared = append(shared, pair[archive.State]{archive.State(i * before.step), archive.State(j * after.step)})
		}
	}
	return shared
}

// tables compares two controls in the states and at the times that both have.
// A variable that one of them lacks keeps its default.
type tables struct {
	controls pair[*archive.Control]
	choices  [][]pair[archive.State] // for each shared variable
	times    []float64
	rows     pair[[][2]float32]
}

// differ tries every choice from a variable on.
func (t *tables) differ(variable int, states pair[archive.State]) bool {
	if variable < len(t.choices) {
		return slices.ContainsFunc(t.choices[variable], func(choice pair[archive.State]) bool {
			return t.differ(variable+1, pair[archive.State]{states[0] + choice[0], states[1] + choice[1]})
		})
	}
	for _, time := range t.times {
		for side, control := range t.controls {
			t.rows[side] = control.Coordinates(t.rows[side], states[side], time)
		}
		for i := range min(len(t.rows[0]), len(t.rows[1])) {
			if !near(t.rows[0][i][:], t.rows[1][i][:], 1) {
				return true
			}
		}
	}
	return false
}
