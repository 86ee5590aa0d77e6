package check

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// MakeInput returns an input file on which every mistake that [Output] can name
// shows, in each of its datasets. The same seed always gives the same file: an
// open homework keeps only the seed.
func MakeInput(seed uint64, datasets int) []byte {
	random := rand.NewPCG(seed, 0)
	var file []byte
	for range datasets {
		b := drawGrid(random)
		for !isRevealing(b) {
			b = drawGrid(random)
		}
		file = fmt.Appendf(file, "%d %d\n", b.Rows, b.Cols)
		for p := range b.alive() {
			file = fmt.Appendf(file, "%d %d\n", p.Row, p.Col)
		}
		file = append(file, "-1\n"...)
	}
	return file
}

// drawGrid returns a small soup that is not square. It has three live cells in a
// line on each edge, so that a right program must grow its grid on every side.
func drawGrid(random *rand.PCG) board {
	below := func(n int64) int64 { return int64(random.Uint64() % uint64(n)) }
	grid := sim.Rect{Rows: 5 + below(3), Cols: 8 + below(3)}
	if below(2) == 0 {
		grid.Rows, grid.Cols = grid.Cols, grid.Rows
	}
	b := board{grid, make([]bool, grid.Rows*grid.Cols)}
	for i := range b.cells {
		b.cells[i] = below(4) == 0
	}
	top, bottom, left, right := below(b.Cols-2), below(b.Cols-2), below(b.Rows-2), below(b.Rows-2)
	for i := range int64(3) {
		for _, p := range []sim.Point{{Col: top + i}, {Row: b.Rows - 1, Col: bottom + i}, {Row: left + i}, {Row: right + i, Col: b.Cols - 1}} {
			b.cells[b.index(p)] = true
		}
	}
	return b
}

// isRevealing reports whether each wrong program's first step differs from the
// right one and from the others', and whether the pattern then keeps changing.
func isRevealing(start board) bool {
	step := func(p program, b board) board { return p.advance(context.Background(), b, 1) }
	seen := []board{start}
	isNew := func(b board) bool {
		seen = append(seen, b)
		return !b.isEmpty() && slices.IndexFunc(seen, b.looksLike) == len(seen)-1
	}
	for b, n := start, 1; n < 2*UsualGenerations; n++ {
		if b = step(correct, b); !isNew(b) {
			return false
		}
	}
	for _, p := range slices.Concat(suspects...) {
		if p.margin != roomy && !isNew(step(p, start)) {
			return false
		}
	}
	return seen[1].box() == pattern.Widen(start.Rect, 1)
}
