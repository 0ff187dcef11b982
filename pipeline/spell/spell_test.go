package spell

import "testing"

func TestHint(t *testing.T) {
	for _, c := range []struct {
		word    string
		choices []string
		want    string
	}{
		{"max_szie", []string{"trim", "max_size"}, `did you mean "max_size"?`},
		{"hand_r", []string{"hand.l", "hand.r", "head"}, `did you mean "hand.r"?`},
		{"hand", []string{"hand.l", "hand.r", "foot.l"}, `did you mean "hand.l" or "hand.r"?`},
		{"Wlak", []string{"Survey", "Walk", "Run"}, `did you mean "Walk"?`},
		{"sideways", []string{"up", "down", "left"}, `choose from "up", "down" and "left"`},
		{"w", []string{"x", "y"}, `choose from "x" and "y"`},
		{"any", nil, "there are none to choose from"},
	} {
		if got := Hint(c.word, c.choices); got != c.want {
			t.Errorf("Hint(%q) = %s, want %s", c.word, got, c.want)
		}
	}
}
