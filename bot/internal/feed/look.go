package feed

import (
	"context"
	"time"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/work"
	"ecobot/bot/screen"
	"ecobot/sim"
)

// look takes what a screen shows of a world.
func look(id uint64, w sim.World, series *sim.Series) *screen.World {
	status := w.Status()
	seen := &screen.World{ID: id, Views: []sim.View{viewOf(w, status.Whole())}, Focus: status.Whole(), Series: series}
	// The frame leaves out ships that have escaped. It is followed only if it is much closer.
	if r := status.Frame; 2*max(r.Rows, r.Cols) < max(status.Bounds.Rows, status.Bounds.Cols) {
		if seen.Focus = r; seen.Views[0].Window.Zoom > 1 {
			seen.Views = append(seen.Views, viewOf(w, surroundings(r)))
		}
	}
	if d, ok := w.(sim.Designable); ok {
		seen.Standings = d.Standings()
	}
	return seen
}

func viewOf(w sim.World, part sim.Rect) sim.View {
	return w.View(sim.Fit(part, screen.ViewCells, screen.ViewCells))
}

// surroundings returns a square that holds all that a camera sees when it is aimed at r, if
// that loses no detail.
func surroundings(r sim.Rect) sim.Rect {
	const leastSide = 80
	span := max(r.Rows, r.Cols)
	side := max(min(max(3*span, leastSide), screen.ViewCells), span)
	return sim.Rect{Row: r.Row - (side-r.Rows)/2, Col: r.Col - (side-r.Cols)/2, Rows: side, Cols: side}
}

// CloseUp implements [screen.Source]. Close-ups are taken one at a time, so that no
// number of viewers can keep the channels' own commands waiting.
func (f *Feed) CloseUp(ctx context.Context, token string, part sim.Rect, step int64) (view sim.View, err error) {
	select {
	case f.closeUps <- struct{}{}:
		defer func() { <-f.closeUps }()
	case <-ctx.Done():
		return view, ctx.Err()
	}
	ch, err := f.open(token)
	if err != nil {
		return view, err
	}
	job := f.pool.NewJob(ctx, work.Owner{Asked: time.Now()})
	defer job.Release()
	err = job.Run(work.Look, func() error {
		scene, err := channel.CurrentScene(job, ch)
		if err != nil {
			return err
		}
		w, run := scene.World, scene.Run
		var start []byte
		if run != nil && run.From <= step && step < run.To {
			if start, err = ch.Replay(ch.Current().World); err != nil {
				return err
			}
		}
		return job.Do(func(ctx context.Context) (err error) {
			if start != nil {
				if w, err = w.Status().Kind.Decode(start, job.Limits()); err == nil {
					_, err = w.Advance(ctx, step-run.From)
				}
			}
			if err == nil {
				view = viewOf(w, part)
			}
			return err
		})
	})
	return view, err
}
