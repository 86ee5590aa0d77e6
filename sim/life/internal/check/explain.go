package check

import (
	"fmt"
	"slices"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/format"
	"ecobot/sim/life/internal/pattern"
)

// The most of a picture that a verdict shows: it must fit a message, on a phone.
const shownRows, shownCols = 24, 30

// explain says where a run first goes wrong and, if it can, why.
func (t *trial) explain(r run) sim.Verdict {
	at, steps := r.slip.index, r.slip.steps
	v := sim.Verdict{Result: sim.Wrong, Dataset: r.dataset, Generation: r.generation(at)}
	where := fmt.Sprintf("Generation %d", v.Generation)
	if len(t.runs) > 1 || v.Dataset > 1 || len(t.Input) > 1 {
		where += fmt.Sprintf(" of dataset %d", v.Dataset)
	}
	where += fmt.Sprintf(" (line %d)", r.pictures[at].Line)
	before, got := t.before(r), t.read(r.pictures[at])
	want := t.advance(correct, before, steps)
	why := cause{wrongCells, "I read your pictures with " + t.Glyphs.String() + "."}
	switch isFirst := at == 0 && steps == 0; {
	case t.culprits != nil:
		why = describe(t.culprits)
	case isFirst && got.looksLike(t.advance(correct, want, 1)):
		why = cause{startsLate, "Your first picture is one step on already. It should be the input itself."}
	case isFirst && got.looksLike(want.transposed()):
		why = cause{swapped, "Your first picture is the input with rows and columns swapped. Each position gives the row first."}
	case t.isLast(r.pictures[at]) && t.stopsShort(r.pictures[at], want):
		return incomplete(v.Dataset, v.Generation, cutOff, "the file ends in the middle of a picture. %s is cut off. Save all that the program prints.", where)
	case isFirst:
		why = cause{otherStart, "The first picture should be the input itself, so look at which file you read, and how."}
	}
	if v.Mistake = why.name; steps > 1 {
		// Anything said of the right picture would let two headings fetch a prediction's answer.
		v.Text = where + " is the first that is wrong. Print every generation before it, and I can show which cells.\n" + why.text
	} else {
		v.Text = where + " is the first that is wrong" + t.wrongCells(before, want, aligned(got, want), steps) + why.text
	}
	return v
}

// wrongCells ends the sentence that says where a slip is, and then draws it.
func (t *trial) wrongCells(before, want, got board, steps int) string {
	wrong, first := differences(want, got)
	text := ", in " + sim.Count(wrong, "cell") + "."
	if alive := want.at(first); t.Secret && steps > 0 && wrong > 1 {
		text += " Only the first is marked."
		want = newBoard(pattern.Union(got.box(), pattern.CellAt(first)), got.alive())
		want.cells[want.index(first)] = alive
	}
	text += "\n" + marked(want, got, first) + "\n"
	if steps == 1 {
		text += reason(before, first) + "\n"
	}
	return text
}

// A cause is why a picture is wrong: in a few words, and at length.
type cause struct{ name, text string }

func (t *trial) isLast(p format.Picture) bool { return p.Line == t.Pictures[len(t.Pictures)-1].Line }

// stopsShort reports whether a wrong picture is right as far as it goes.
func (t *trial) stopsShort(p format.Picture, want board) bool {
	got := t.read(p)
	if got.isEmpty() { // A lone empty cell says that all died.
		return got.Rows*got.Cols > 1 && (got.Rows <= 2 || len(t.Pictures) > 2 && len(p.Rows) < len(t.Pictures[1].Rows) && t.read(t.Pictures[1]).Rect == t.read(t.Pictures[0]).Rect)
	}
	from, to := got.firstAlive(), want.firstAlive()
	got.Row, got.Col = to.Row-from.Row, to.Col-from.Col
	_, first := differences(want, got)
	for p := range got.alive() {
		if p.Row > first.Row || p.Row == first.Row && p.Col >= first.Col {
			return false
		}
	}
	return first.Row >= got.Row+got.Rows || first.Row == got.Row+got.Rows-1 && t.Glyphs.Width(p.Rows[len(p.Rows)-1]) < got.Cols
}

// aligned moves got to where it agrees best with want. Margins say nothing of
// position, so it tries each corner of the live cells, give or take a little.
func aligned(got, want board) board {
	const slack, sample = 2, 2000
	var some []sim.Point
	for p := range got.alive() {
		if some = append(some, p); len(some) == sample {
			break
		}
	}
	g, w := got.box(), want.box()
	near := func(offsets ...int64) (all []int64) { // the likeliest first, which wins a tie
		for d := range int64(slack + 1) {
			for _, offset := range offsets {
				all = append(all, offset-d, offset+d)
			}
		}
		return slices.Compact(all)
	}
	best, most := sim.Point{}, -1
	for _, down := range near(0, w.Row-g.Row, w.Row+w.Rows-g.Row-g.Rows) {
		for _, across := range near(0, w.Col-g.Col, w.Col+w.Cols-g.Col-g.Cols) {
			agree := 0
			for _, p := range some {
				if want.at(sim.Point{Row: p.Row + down, Col: p.Col + across}) {
					agree++
				}
			}
			if agree > most {
				best, most = sim.Point{Row: down, Col: across}, agree
			}
		}
	}
	got.Row, got.Col = got.Row+best.Row, got.Col+best.Col
	return got
}

// differences counts the wrong cells, and finds the first in reading order.
func differences(want, got board) (n int, first sim.Point) {
	for _, pair := range [][2]board{{want, got}, {got, want}} {
		for p := range pair[0].alive() {
			if pair[1].at(p) {
				continue
			}
			if n++; n == 1 || p.Row < first.Row || p.Row == first.Row && p.Col < first.Col {
				first = p
			}
		}
	}
	return n, first
}

// marked draws the wrong cells, or the part of them round the first, with a legend.
func marked(want, got board, first sim.Point) string {
	all := pattern.Widen(pattern.Union(want.box(), got.box()), 1)
	shown := sim.Rect{Rows: min(all.Rows, shownRows), Cols: min(all.Cols, shownCols)}
	shown.Row = max(all.Row, min(first.Row-shownRows/4, all.Row+all.Rows-shown.Rows))
	shown.Col = max(all.Col, min(first.Col-shownCols/2, all.Col+all.Cols-shown.Cols))
	var b strings.Builder
	b.WriteString("```\n")
	for row := range shown.Rows {
		for col := range shown.Cols {
			switch p := (sim.Point{Row: shown.Row + row, Col: shown.Col + col}); {
			case want.at(p) && got.at(p):
				b.WriteByte('x')
			case want.at(p):
				b.WriteByte('+')
			case got.at(p):
				b.WriteByte('!')
			default:
				b.WriteByte('.')
			}
		}
		b.WriteByte('\n')
	}
	b.WriteString("```\n`+` should be alive, `!` should be empty, `x` is rightly alive.")
	if shown != all {
		b.WriteString(" This is only the part round the first wrong cell.")
	}
	return b.String()
}

// reason applies the rule to one cell, as a student should have.
func reason(before board, p sim.Point) string {
	n := before.neighbours(p, false)
	was, fate := "empty", "stays empty"
	switch alive := before.at(p); {
	case alive && (n == 2 || n == 3):
		was, fate = "alive", "survives"
	case alive:
		was, fate = "alive", "dies"
	case n == 3:
		fate = "is born"
	}
	return fmt.Sprintf("A generation earlier the first marked cell was %s with %s, so it %s.", was, sim.Count(n, "live neighbour"), fate)
}
