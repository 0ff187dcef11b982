package pipeline

import (
	"context"
	"time"

	"github.com/fsnotify/fsnotify"

	"example.com/bake/pipeline/internal/source"
)

const (
	// pollGap separates the two polls that must agree before a save counts.
	pollGap = 25 * time.Millisecond
	// fallbackPoll is for when the OS gives no events.
	fallbackPoll = 500 * time.Millisecond
)

// An Update is what a watcher has to say about one target.
type Update struct {
	Manifest string
	Archive  *Output // nil unless the archive on disk is now up to date
	Reasons  []Reason
	Records  []Diagnostic // what is new
	Problems []Diagnostic // all errors and warnings that stand
}

// Watch builds the targets, and then again whenever something that they read
// changes, until ctx ends. With a poll interval it uses no file events.
func (e *Engine) Watch(ctx context.Context, targets []Target, poll time.Duration, report func(Update)) error {
	e.pool.acquire()
	defer e.pool.release()
	w := &watcher{poll: poll, report: report}
	defer w.close()
	for _, target := range targets {
		w.targets = append(w.targets, newWatched(e, target, report))
	}
	if poll == 0 {
		var err error
		if w.events, err = newEvents(); err != nil {
			w.events = nil
			w.fallBack(err)
		}
	}
	for {
		next, err := w.step(ctx)
		if err == nil {
			err = w.sleep(ctx, next)
		}
		if err != nil {
			return err
		}
	}
}

type watcher struct {
	targets []*watched
	events  *events // nil when polling
	poll    time.Duration
	report  func(Update)
}

func (w *watcher) close() {
	if w.events != nil {
		w.events.Close()
	}
	for _, t := range w.targets {
		t.copies.spool.close()
	}
}

func (w *watcher) fallBack(err error) {
	if w.events != nil {
		w.events.Close()
	}
	w.events, w.poll = nil, fallbackPoll
	first := w.targets[0]
	w.report(Update{Manifest: first.target.Manifest, Problems: first.problems, Records: []Diagnostic{{Severity: Warning, File: first.target.Manifest,
		Message: "the OS gives no more file watches (" + source.Reason(err) + "), so bake polls every " + fallbackPoll.String(),
		Hint:    "on Linux, raise fs.inotify.max_user_watches and max_user_instances; or choose the interval with --poll"}}})
}

// step polls each target and builds those that are ready. It returns when to
// poll again, or zero to wait for an event.
func (w *watcher) step(ctx context.Context) (next time.Time, _ error) {
	looks := make([]source.Look, len(w.targets))
	for i, t := range w.targets {
		again, err := t.step(ctx)
		if err != nil {
			return next, err
		}
		next, looks[i] = earlier(next, again), t.look
	}
	if w.events != nil {
		if added, err := w.events.follow(looks); err != nil {
			w.fallBack(err)
		} else if added {
			next = time.Now()
		}
	}
	if w.events == nil {
		next = earlier(next, time.Now().Add(w.poll))
	}
	return next, nil
}

// earlier counts the zero time as never.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// sleep waits for next or an event, but always for the gap between two polls.
func (w *watcher) sleep(ctx context.Context, next time.Time) error {
	var notices <-chan fsnotify.Event
	var overflows <-chan error
	if w.events != nil {
		notices, overflows = w.events.Events, w.events.Errors
	}
	soonest := time.Now().Add(pollGap)
	alarm := time.NewTimer(max(time.Until(next), pollGap))
	defer alarm.Stop()
	if next.IsZero() {
		alarm.Stop()
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-alarm.C:
			return nil
		case <-overflows: //nolint:errcheck // Whatever was lost, the poll finds it.
			alarm.Reset(time.Until(soonest))
		case event := <-notices:
			if w.events.matters(event) {
				alarm.Reset(time.Until(soonest))
			}
		}
	}
}
