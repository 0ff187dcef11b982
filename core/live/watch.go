package live

import (
	"fmt"
	"slices"
	"time"
)

func (a *Assets) watch(stop <-chan struct{}) {
	ticker := time.NewTicker(a.options.Interval)
	defer ticker.Stop()
	for {
		select {
		case <-stop:
			return
		case <-ticker.C:
			a.loading.Lock()
			if a.file.mayDiffer() {
				a.refresh()
			}
			a.loading.Unlock()
		}
	}
}

// refresh reads the file, and stages any news for the watched handles. The
// caller holds loading.
func (a *Assets) refresh() {
	loaded, err := a.file.load(a.latest)
	if err == nil {
		err = a.checkLevels(loaded.Levels())
	}
	if err != nil {
		loaded = a.latest
	}
	if loaded == a.latest && fmt.Sprint(err) == fmt.Sprint(a.fault) {
		return
	}
	a.latest, a.fault = loaded, err
	a.stage(slices.DeleteFunc(slices.Clone(a.handles), func(h *handle) bool { return !h.watched })...)
}

// checkLevels makes sure that each Level that the game may hold keeps its name.
func (a *Assets) checkLevels(levels []string) error {
	if len(levels) >= len(a.levels) && slices.Equal(levels[:len(a.levels)], a.levels) {
		return nil
	}
	return fmt.Errorf("%s: the brightness levels have changed from %q to %q; change them back, or start the game again", a.file.path, a.levels, levels)
}
