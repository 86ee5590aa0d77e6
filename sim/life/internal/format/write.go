package format

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// The writers take blocks sorted by row and then column, one to a position.
// A [bufio.Writer] keeps its first error, so they look for one only once a line.

// WriteRLE writes RLE as Golly does, with the position so that nothing moves, and
// with the rule's file after it if it has one.
func WriteRLE(ctx context.Context, w *bufio.Writer, p *pattern.Pattern, name string) error {
	box := pattern.Bounds(p.Blocks)
	var extended string
	if max(box.Row+box.Rows, -box.Row, box.Col+box.Cols, -box.Col) <= math.MaxInt32 { // Golly reads no further
		extended = fmt.Sprintf(" Pos=%d,%d", box.Col, box.Row)
	}
	if p.Odd {
		extended += " Gen=1"
	}
	if extended != "" {
		fmt.Fprintf(w, "#CXRLE%s\n", extended)
	}
	if name = strings.Join(strings.Fields(name), " "); name != "" {
		fmt.Fprintf(w, "#N %s\n", name)
	}
	fmt.Fprintf(w, "x = %d, y = %d, rule = %s\n", box.Cols, box.Rows, p.Rule)
	letters := []string{"b", "o"}
	if states := p.Rule.States(); states > 2 {
		for letters = []string{"."}; len(letters) < states; {
			letters = append(letters, stateLetters(uint8(len(letters))))
		}
	}
	body := rleWriter{ctx: ctx, w: w}
	at := sim.Point{Row: box.Row, Col: box.Col}
	for start, n := range liveRuns(p) {
		if start.Row > at.Row {
			body.put(start.Row-at.Row, "$")
			at = sim.Point{Row: start.Row, Col: box.Col}
		}
		body.put(start.Col-at.Col, letters[0])
		body.put(n, letters[start.State])
		if at.Col = start.Col + n; body.err != nil {
			return body.err
		}
	}
	body.put(1, "!")
	if source := p.Rule.Source(); source != "" {
		fmt.Fprintf(w, "\n\n%s", source)
	}
	return endLine(ctx, w)
}

// An rleWriter keeps lines within the 70 columns that the format asks for.
type rleWriter struct {
	ctx    context.Context
	w      *bufio.Writer
	column int
	item   []byte
	err    error
}

func (r *rleWriter) put(n int64, tag string) {
	if n == 0 {
		return
	}
	if r.item = r.item[:0]; n > 1 {
		r.item = strconv.AppendInt(r.item, n, 10)
	}
	r.item = append(r.item, tag...)
	if r.column += len(r.item); r.column > 70 {
		r.err, r.column = endLine(r.ctx, r.w), len(r.item)
	}
	_, _ = r.w.Write(r.item)
}

// WriteDataset writes a homework's input for a grid that holds all the cells.
func WriteDataset(ctx context.Context, w *bufio.Writer, blocks []pattern.Block, grid sim.Rect) error {
	fmt.Fprintf(w, "%d %d // rows and columns\n", grid.Rows, grid.Cols)
	for start, n := range liveRuns(&pattern.Pattern{Blocks: blocks}) {
		for i := range n {
			fmt.Fprintf(w, "%d %d", start.Row-grid.Row, start.Col+i-grid.Col)
			if err := endLine(ctx, w); err != nil {
				return err
			}
		}
	}
	_, err := w.WriteString("-1\n")
	return err
}

// WriteGeneration writes one picture of a homework's output, on a grid that
// holds all the cells.
func WriteGeneration(ctx context.Context, w *bufio.Writer, number int, blocks []pattern.Block, grid sim.Rect) error {
	fmt.Fprintf(w, "Generation %d:\n", number)
	line := bytes.Repeat([]byte{'#'}, int(grid.Cols))
	for row := grid.Row; row < grid.Row+grid.Rows; row++ {
		for len(blocks) > 0 && blocks[0].Row+8 <= row {
			blocks = blocks[1:]
		}
		for i := 0; i < len(blocks) && blocks[i].Row <= row; i++ {
			for left := uint8(blocks[i].Bits >> (row & 7 * 8)); left != 0; left &= left - 1 {
				line[blocks[i].Col+int64(bits.TrailingZeros8(left))-grid.Col] = 'x'
			}
		}
		_, _ = w.Write(line)
		for i := range line {
			line[i] = '#'
		}
		if err := endLine(ctx, w); err != nil {
			return err
		}
	}
	return nil
}

// endLine also reports whether there is any point in going on.
func endLine(ctx context.Context, w *bufio.Writer) error {
	if err := w.WriteByte('\n'); err != nil {
		return err
	}
	return ctx.Err()
}

// liveRuns yields the start and length of each run of live cells of one state, in
// reading order.
func liveRuns(p *pattern.Pattern) iter.Seq2[pattern.Cell, int64] {
	return func(yield func(pattern.Cell, int64) bool) {
		var start pattern.Cell
		var n int64
		for c := range inReadingOrder(p) {
			if n > 0 && c.Row == start.Row && c.Col == start.Col+n && c.State == start.State {
				n++
				continue
			}
			if n > 0 && !yield(start, n) {
				return
			}
			start, n = c, 1
		}
		if n > 0 {
			yield(start, n)
		}
	}
}

func inReadingOrder(p *pattern.Pattern) iter.Seq[pattern.Cell] {
	return func(yield func(pattern.Cell) bool) {
		for first, end := 0, 0; first < len(p.Blocks); first = end {
			for end < len(p.Blocks) && p.Blocks[end].Row == p.Blocks[first].Row {
				end++
			}
			for row := range 8 {
				for i, b := range p.Blocks[first:end] {
					for left := uint8(b.Bits >> (8 * row)); left != 0; left &= left - 1 {
						col := bits.TrailingZeros8(left)
						at := sim.Point{Row: b.Row + int64(row), Col: b.Col + int64(col)}
						if !yield(pattern.Cell{Point: at, State: p.State(first+i, 8*row+col)}) {
							return
						}
					}
				}
			}
		}
	}
}
