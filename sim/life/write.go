package life

import (
	"bufio"
	"context"
	"fmt"
	"io"

	"ecobot/sim"
	"ecobot/sim/life/internal/format"
	"ecobot/sim/life/internal/pattern"
)

// mostBlocks bounds what a writer unfolds: 64 million cells, if they are dense.
const mostBlocks = 1 << 20

// WriteRLE writes a Life world as RLE, with its rule and position. A rule that came
// from a file is written after the pattern, where Golly finds it too.
func WriteRLE(ctx context.Context, w io.Writer, from sim.World) error {
	return write(w, from, "rle", func(out *bufio.Writer, life *world) error {
		p, err := life.cells.Pattern(ctx, mostBlocks)
		if err != nil {
			return err
		}
		return format.WriteRLE(ctx, out, p, life.origin.name)
	})
}

// WriteInput writes a Life world as a homework's input.
func WriteInput(ctx context.Context, w io.Writer, from sim.World) error {
	return write(w, from, "input", func(out *bufio.Writer, life *world) error {
		if rule := life.rule(); rule != pattern.Conway() {
			return sim.Errorf("A homework file cannot say that this world has %s, so it would load as another world. Use `export rle`.", sim.Quote("rule "+rule.String()))
		}
		blocks, grid, err := life.homeworkPicture(ctx, 1, 0)
		if err != nil {
			return err
		}
		return format.WriteDataset(ctx, out, blocks, grid)
	})
}

// WriteGenerations writes n generations of a Life world as a homework's output.
// The world as it now is comes first, as Generation 1, so that this is the
// answer to what [WriteInput] writes. The world itself stays as it is.
func WriteGenerations(ctx context.Context, w io.Writer, from sim.World, n int) error {
	return write(w, from, "generations", func(out *bufio.Writer, life *world) error {
		if life.rule().States() > 2 {
			return sim.Errorf("A homework's output shows only live and empty cells, and this world's have %d states. Use `export rle`.", life.rule().States())
		}
		return life.Clone().(*world).writeGenerations(ctx, out, n, 0)
	})
}

func write(w io.Writer, from sim.World, what string, f func(*bufio.Writer, *world) error) error {
	life, ok := from.(*world)
	if !ok {
		return sim.Errorf("Only a Life world can be written as `%s`, and this is a %s world. Use `export world` or `export csv`.",
			what, from.Status().Kind.Name)
	}
	return buffered(w, func(out *bufio.Writer) error { return f(out, life) })
}

// buffered flushes even after an error, so that a report holds every picture
// before one that is too large.
func buffered(w io.Writer, f func(*bufio.Writer) error) error {
	out := bufio.NewWriterSize(w, 32<<10)
	err := f(out)
	if failed := out.Flush(); failed != nil {
		return fmt.Errorf("writing a Life file: %w", failed)
	}
	return err
}

// writeGenerations advances the world. Dataset is 0 unless it is one of several.
func (w *world) writeGenerations(ctx context.Context, out *bufio.Writer, n, dataset int) error {
	for number := 1; number <= n; number++ {
		if number > 1 {
			if _, err := w.Advance(ctx, 1); err != nil {
				return err
			}
		}
		blocks, grid, err := w.homeworkPicture(ctx, number, dataset)
		if err != nil {
			return err
		}
		if number > 1 {
			fmt.Fprintln(out)
		}
		if err := format.WriteGeneration(ctx, out, number, blocks, grid); err != nil {
			return err
		}
	}
	return nil
}

// homeworkPicture returns the cells and the grid that a generation is drawn on:
// for the first the declared one, if there is one and it holds them; otherwise
// their bounding box with a margin.
func (w *world) homeworkPicture(ctx context.Context, generation, dataset int) ([]pattern.Block, sim.Rect, error) {
	box := w.cells.Bounds()
	grid := pattern.Widen(box, 1)
	switch declared := w.origin.declared; {
	case generation == 1 && declared.Rows > 0 && pattern.Holds(declared, box):
		grid = declared
	case box.Rows == 0:
		grid = sim.Rect{Rows: 1, Cols: 1}
	}
	if max(grid.Rows, grid.Cols) > format.MaxSide {
		what, advice := fmt.Sprintf("Generation %d", generation), "Ask for fewer generations."
		if dataset > 0 {
			what += fmt.Sprintf(" of dataset %d", dataset)
		}
		if generation == 1 {
			what, advice = "This world", "Use `export rle`."
		}
		return nil, grid, sim.Errorf("%s needs a grid of %s×%s, and the limit for a homework's is %s a side. %s",
			what, sim.Commas(grid.Rows), sim.Commas(grid.Cols), sim.Commas(format.MaxSide), advice)
	}
	blocks, err := w.blocks(ctx, mostBlocks)
	return blocks, grid, err
}
