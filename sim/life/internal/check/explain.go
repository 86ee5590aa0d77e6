package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// The most of a picture that a verdict shows: it must fit a message, on a phone.
const shownRows, shownCols = 24, 30

// explain says where the output first goes wrong and, if it can, why.
func (j judge) explain(ctx context.Context, s *slip) (sim.Verdict, error) {
	g := s.run.Generations[s.index]
	v := sim.Verdict{Result: sim.Wrong, Dataset: s.run.Dataset, Generation: max(g.Number, 0)}
	where := fmt.Sprintf("Generation %d", v.Generation)
	if len(j.runs) > 1 || v.Dataset > 1 || len(j.Input) > 1 {
		where += fmt.Sprintf(" of dataset %d", v.Dataset)
	}
	line := g.Line
	if j.out.Unheaded {
		line++
	}
	where += fmt.Sprintf(" (line %d)", line)
	cause, err := j.cause(ctx, s)
	if err != nil {
		return v, err
	}
	v.Mistake = cause.name
	switch {
	case cause.name == cutOff:
		return incomplete(v.Dataset, v.Generation, cutOff, "the file ends in the middle of a picture. %s is cut off. Save all that the program prints.", where), nil
	case s.stepsBetween > 1:
		// Anything said of the right picture would let two headings fetch a prediction's answer.
		v.Text = where + " is the first that is wrong. Print every generation before it, and I can show which cells.\n" + cause.text
	default:
		v.Text = where + " is the first that is wrong" + j.wrongCells(s) + cause.text
	}
	return v, nil
}

// wrongCells ends the sentence that says where a slip is, and then draws it.
func (j judge) wrongCells(s *slip) string {
	got, want := aligned(s.got, s.want), s.want
	wrong, first := differences(want, got)
	text := ", in " + sim.Count(wrong, "cell") + "."
	if j.Secret && s.stepsBetween > 0 && wrong > 1 {
		text += " Only the first is marked."
		want = newBoard(pattern.Union(got.box(), pattern.CellAt(first)), got.alive())
		want.cells[want.index(first)] = s.want.at(first)
	}
	text += "\n" + marked(want, got, first) + "\n"
	if s.stepsBetween == 1 {
		text += reason(s.before, first) + "\n"
	}
	return text
}

// A cause is why a picture is wrong: in a few words, and at length.
type cause struct{ name, text string }

func (j judge) cause(ctx context.Context, s *slip) (cause, error) {
	if s.index > 0 || s.stepsBetween > 0 {
		c, err := j.diagnose(ctx, s)
		switch {
		case c.name != "" || err != nil:
			return c, err
		case j.isCutOff(s):
			return cause{name: cutOff}, nil
		}
		return cause{wrongCells, "I read your pictures with " + j.glyphs.String() + "."}, nil
	}
	next, err := correct.advance(ctx, s.want, 1)
	switch first := j.firstPicture(s); {
	case first(next):
		return cause{startsLate, "Your first picture is one step on already. It should be the input itself."}, err
	case first(s.want.transposed()):
		return cause{swapped, "Your first picture is the input with rows and columns swapped. Each position gives the row first."}, err
	case j.isCutOff(s):
		return cause{name: cutOff}, err
	}
	return cause{otherStart, "The first picture should be the input itself, so look at which file you read, and how."}, err
}

// firstPicture returns a test of what a run starts with. In an output that has
// nothing between its pictures, that depends on how many rows are expected.
func (j judge) firstPicture(s *slip) func(board) bool {
	return func(b board) bool {
		if !j.out.Unheaded || s.run.Dataset > len(j.out.Runs) {
			return b.looksLike(s.got)
		}
		top, _, _ := j.glyphs.Cut(j.out.Runs[s.run.Dataset-1].Generations[0], b.box().Rows)
		got, err := j.read(top)
		return err == nil && b.looksLike(got)
	}
}

// isCutOff reports whether a slip is the output's last picture, and right as far as it goes.
func (j judge) isCutOff(s *slip) bool {
	last := j.out.Runs[len(j.out.Runs)-1].Generations
	if !s.run.Generations[s.index].Ends(last[len(last)-1]) {
		return false
	}
	if s.got.isEmpty() {
		return s.got.Rows <= 2 && (s.got.Rows != 1 || s.got.Cols != 1) // A lone empty cell says that all died.
	}
	got, from, to := s.got, s.got.firstAlive(), s.want.firstAlive()
	got.Row, got.Col = to.Row-from.Row, to.Col-from.Col
	_, first := differences(s.want, got)
	for p := range got.alive() {
		if p.Row > first.Row || p.Row == first.Row && p.Col >= first.Col {
			return false
		}
	}
	p, _ := j.glyphs.Picture(s.run.Generations[s.index]) // It has been read before.
	return first.Row >= got.Row+got.Rows || first.Row == got.Row+got.Rows-1 && p.Ragged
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
