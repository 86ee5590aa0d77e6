package life

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/format"
	"ecobot/sim/life/internal/pattern"
)

// A Homework is the input of the Life assignment: one or more datasets, each a
// grid and the organisms on it. It is safe for concurrent use.
type Homework struct {
	datasets []format.Dataset
	limits   sim.Limits
}

// Datasets counts the datasets. There is at least one.
func (h *Homework) Datasets() int { return len(h.datasets) }

// World starts a world from dataset k, counted from 1.
func (h *Homework) World(ctx context.Context, k int) (sim.World, error) {
	if k < 1 || k > len(h.datasets) {
		if len(h.datasets) == 1 {
			return nil, sim.Errorf("There is no dataset %d: the file has only one.", k)
		}
		return nil, sim.Errorf("There is no dataset %d. Choose one from 1 to %d.", k, len(h.datasets))
	}
	d := h.datasets[k-1]
	p := &pattern.Pattern{Rule: pattern.Conway(), Blocks: slices.Clone(d.Blocks)}
	w, err := newWorld(ctx, p, origin{name: d.Title, declared: sim.Rect{Rows: d.Rows, Cols: d.Cols}}, h.limits)
	if err != nil {
		return nil, err
	}
	return w, nil
}

// Report writes the assignment's output: so many generations of every dataset.
func (h *Homework) Report(ctx context.Context, w io.Writer, generations int) error {
	return buffered(w, func(out *bufio.Writer) error {
		for k := 1; k <= len(h.datasets); k++ {
			start, err := h.World(ctx, k)
			if err != nil {
				return err
			}
			if k > 1 {
				fmt.Fprintln(out)
			}
			heading := 0
			if len(h.datasets) > 1 {
				heading = k
				fmt.Fprintf(out, "Dataset %d:\n", k)
			}
			if err := start.(*world).writeGenerations(ctx, out, generations, heading); err != nil {
				return err
			}
		}
		return nil
	})
}
