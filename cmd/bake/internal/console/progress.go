package console

import (
	"fmt"
	"strings"
	"time"

	"golang.org/x/term"

	"example.com/bake/pipeline"
)

const (
	// A build shorter than this shows nothing, so that the usual one stays one line.
	barAfter = 200 * time.Millisecond
	barEvery = 100 * time.Millisecond
	barCells = 24
	// A log gets its first line soon, and then ever fewer.
	logAfter      = time.Second
	logEveryLimit = 16 * time.Second
)

// ShowProgress shows a bar on a terminal, and plain lines anywhere else, until stop is called.
func (c *Console) ShowProgress(label string, poll func() pipeline.Progress) (stop func()) {
	quit, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		wait := logAfter
		if c.terminal {
			wait = barAfter
		}
		for {
			select {
			case <-quit:
				if wait == barEvery {
					fmt.Fprint(c.out, "\r\x1b[K")
				}
				return
			case <-time.After(wait):
			}
			if p := poll(); c.terminal {
				c.drawBar(label, p)
				wait = barEvery
			} else {
				c.Printf("%s: %.0f%%, %s done", label, 100*p.Fraction, Count(p.Jobs, "job"))
				wait = min(2*wait, logEveryLimit)
			}
		}
	}()
	return func() {
		close(quit)
		<-done
	}
}

func (c *Console) drawBar(label string, p pipeline.Progress) {
	columns, _, err := term.GetSize(int(c.out.Fd()))
	if err != nil || columns == 0 {
		columns = 80
	}
	filled := int(p.Fraction * barCells)
	// A line that wrapped could not be drawn over.
	text := []rune(Text(fmt.Sprintf("%3.0f%% %s  %s", 100*p.Fraction, label, p.Current)))
	for len(text) > 0 && cells(string(text)) > columns-barCells-4 {
		text = text[:len(text)-1]
	}
	fmt.Fprintf(c.out, "\r[%s%s] %s\x1b[K", c.paint(green, strings.Repeat("=", filled)), strings.Repeat(" ", barCells-filled), string(text))
}
