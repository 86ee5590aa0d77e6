package life

import (
	"context"
	"math/bits"
	"slices"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/format"
	"ecobot/sim/life/internal/pattern"
)

// mostPasted bounds the live cells of RLE in an edit.
const mostPasted = 100_000

// shape returns the cells of the pattern that an edit names or spells out, turned and
// flipped as it says, with their top left at 0, 0.
func (w *world) shape(ctx context.Context, e sim.Edit) ([]pattern.Cell, error) {
	words := strings.Fields(e.What)
	first := slices.IndexFunc(words, func(word string) bool { return moveVerb(word) != "" })
	if first < 0 {
		first = len(words)
	}
	var p *pattern.Pattern
	var err error
	if e.Text == "" {
		p, err = format.Named(strings.Join(words[:first], " "))
	} else {
		p, err = format.ReadRLE(ctx, e.Text, w.rule(), w.limits)
		first = min(first, 1)
	}
	if err != nil {
		return nil, err
	}
	population := 0
	for _, b := range p.Blocks {
		population += bits.OnesCount64(b.Bits)
	}
	if population == 0 || population > mostPasted {
		return nil, sim.Errorf("That pattern has %s, and an edit takes from 1 to %s.", sim.Count(population, "live cell"), sim.Commas(mostPasted))
	}
	p.Rule = w.rule()
	if err := p.CheckStates(); err != nil {
		return nil, err
	}
	return oriented(pattern.Cornered(slices.Collect(p.Cells())), words[first:])
}

// shapeName is how a reply names the pattern of an edit.
func shapeName(e sim.Edit) string {
	if e.Text != "" {
		return "the pattern"
	}
	return sim.Quote(e.What)
}

// moveVerb returns "turn" or "flip" for a word that means one of them, and otherwise "".
func moveVerb(word string) string {
	word, _, _ = strings.Cut(strings.ToLower(word), "=")
	switch word {
	case "turn", "turned", "rotate", "rotated":
		return "turn"
	case "flip", "flipped", "mirror", "mirrored":
		return "flip"
	}
	return ""
}

// A move is a flip from left to right, if any, and then some quarter turns clockwise.
type move struct {
	flip  bool
	turns int
}

var moves = map[string]move{
	"turn clockwise": {turns: 1}, "turn anticlockwise": {turns: 3}, "turn counterclockwise": {turns: 3},
	"turn": {turns: 1}, "turn right": {turns: 1}, "turn 90": {turns: 1},
	"turn around": {turns: 2}, "turn round": {turns: 2}, "turn 180": {turns: 2},
	"turn left": {turns: 3}, "turn 270": {turns: 3}, "turn -90": {turns: 3},
	"flip": {flip: true}, "flip across": {flip: true}, "flip horizontally": {flip: true},
	"flip down": {flip: true, turns: 2}, "flip vertically": {flip: true, turns: 2},
}

// oriented applies words such as "flip turn left", in their order.
func oriented(cells []pattern.Cell, words []string) ([]pattern.Cell, error) {
	const mostMoves = 4
	words = strings.Fields(strings.NewReplacer("=", " ", ",", " ").Replace(strings.Join(words, " ")))
	words = slices.DeleteFunc(words, func(word string) bool { return word == "and" || word == "then" || word == "degrees" })
	for count := 1; len(words) > 0; count++ {
		end := 1
		for end < len(words) && moveVerb(words[end]) == "" {
			end++
		}
		m, ok := moves[strings.Join(append([]string{moveVerb(words[0])}, words[1:end]...), " ")]
		if !ok || count > mostMoves {
			return nil, sim.Errorf("I cannot %s. After a pattern, write one or two of `turn right`, `turn left`, `turn around`, `flip across` and `flip down`.",
				sim.Quote(strings.Join(words[:end], " ")))
		}
		if words = words[end:]; m.flip {
			cells = pattern.Flipped(cells)
		}
		for range m.turns {
			cells = pattern.Turned(cells)
		}
	}
	return cells, nil
}

// paint brings cells to life, or empties them.
func (w *world) paint(ctx context.Context, points []sim.Point, erase bool) error {
	return w.cells.Paint(ctx, &pattern.Pattern{Blocks: pattern.BlocksOf(points)}, erase)
}
