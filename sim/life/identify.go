package life

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/fate"
)

// A Fate is what becomes of a world.
type Fate struct {
	// Fate is "dies", "still", "oscillator", "spaceship", "emits" (it settles
	// while ships escape), "grows" (guns or puffers) or "unknown".
	Fate string `json:"fate"`
	// Settles is how many steps from now that begins or, if it is unknown, how
	// many were looked at.
	Settles int64 `json:"settles"`
	// Period is of the whole, of what stays behind the ships, or of the part
	// that grows. The shifts are how far that moves in one period, or 0 if
	// several parts go their own ways.
	Period    int64 `json:"period"`
	ShiftRows int64 `json:"shift_rows"`
	ShiftCols int64 `json:"shift_cols"`
	// Gliders is how many escape from a world that emits.
	Gliders int64 `json:"gliders"`

	// The rest describe a still life, an oscillator or a spaceship, where they can.

	// Apgcode is Catagolue's name for it, such as "xq4_153".
	Apgcode string `json:"apgcode,omitempty"`
	// Speed is a spaceship's, such as "c/4 diagonal".
	Speed string `json:"speed,omitempty"`
	// Width and Height are of the box that holds each of its phases.
	Width  int64 `json:"width,omitempty"`
	Height int64 `json:"height,omitempty"`

	from   int64 // the world's step
	whole  bool  // only the whole of the pattern was watched
	result fate.Result
}

// Identify says what becomes of a Life world, which it leaves as it is. If ctx
// ends or memory runs out before it is sure, the fate is "unknown".
func Identify(ctx context.Context, w sim.World) (Fate, error) {
	life, ok := w.(*world)
	if !ok {
		return Fate{}, sim.Errorf("`identify` is for Life, and this is a %s world. Try `stats`, or `new life`.", w.Status().Kind.Name)
	}
	r := life.cells.Fate(ctx)
	f := Fate{Fate: r.Outcome, Settles: r.Settles, Period: r.Period, ShiftRows: r.Rows, ShiftCols: r.Cols, from: life.step, result: r}
	portrait := fate.Portray(ctx, life.cells, r)
	f.Apgcode, f.Width, f.Height, f.whole = portrait.Apgcode, portrait.Cols, portrait.Rows, !life.rule().Simple()
	if r.Outcome == fate.Spaceship {
		f.Speed = r.Velocity()
	}
	for _, c := range r.Census {
		if c.Name == "glider" && r.Outcome == fate.Emits {
			f.Gliders += c.Number
		}
	}
	return f, nil
}

// String says it in a few sentences, with a census of what is left.
func (f Fate) String() string {
	r, cells := f.result, sim.Count(f.result.Cells, "cell")
	when := "at step " + sim.Commas(f.from+f.Settles)
	if f.from > 0 {
		when += " (" + sim.Count(f.Settles, "step") + " from now)"
	}
	is := "It is "
	if f.Settles > 0 {
		is = "It settles " + when + " as "
	}
	switch f.Fate {
	case fate.Dies:
		if f.Settles == 0 {
			return "There are no live cells."
		}
		return "It dies out " + when + "."
	case fate.Still:
		return is + "a still life of " + cells + "." + f.portrait() + census("Census:", r.Census)
	case fate.Oscillator:
		return is + "an oscillator of period " + sim.Commas(f.Period) + "." + f.portrait() + census("Census:", r.Census)
	case fate.Spaceship:
		return fmt.Sprintf("%sa spaceship of period %s, which moves %s.", is, sim.Commas(f.Period), speed(r.Motion)) + f.portrait() + census("Census:", r.Census)
	case fate.Emits:
		return f.emits(when, cells) + census("Census:", r.Census)
	case fate.Grows:
		text := fmt.Sprintf("It grows for ever: %s %s every %s", sourcesAdd(r.Sources), cells, sim.Count(f.Period, "step"))
		if f.Settles > 0 {
			text += ", starting " + when
		}
		return text + "." + census("Each period adds:", r.Census)
	}
	why := "which is as far as I look"
	if errors.Is(r.Limit, context.DeadlineExceeded) || errors.Is(r.Limit, context.Canceled) {
		why = "when time ran out"
	} else if r.Limit != nil {
		why = "when it became too large to follow"
	}
	if r.Cells == 0 {
		return fmt.Sprintf("It dies out within %s. I was still looking for the exact step %s.", sim.Count(f.Settles, "step"), why)
	}
	text := fmt.Sprintf("Its fate is unknown. I looked %s ahead, %s. It then had %s.", sim.Count(f.Settles, "step"), why, cells)
	if f.whole {
		text += " In this rule I can recognise only a pattern that dies, or repeats as a whole."
	}
	return text
}

// portrait is a line with the bounding box and the apgcode, as far as they are known.
func (f Fate) portrait() string {
	if f.Width == 0 {
		return ""
	}
	text := fmt.Sprintf("\nBounding box: %s wide, %s high.", sim.Commas(f.Width), sim.Commas(f.Height))
	if f.Apgcode != "" {
		text += " Apgcode: `" + f.Apgcode + "`."
	}
	return text
}

func (f Fate) emits(when, cells string) string {
	var ships int64
	stays := ""
	for _, c := range f.result.Census {
		if c.Moves {
			ships += c.Number
		} else if stays = " What stays is still."; f.Period > 1 {
			stays = " What stays has period " + sim.Commas(f.Period) + "."
		}
	}
	escaping := sim.Count(ships, "spaceship")
	if f.Gliders == ships {
		escaping = sim.Count(ships, "glider")
	} else if f.Gliders > 0 {
		escaping = sim.Count(f.Gliders, "glider") + " and " + sim.Count(ships-f.Gliders, "other spaceship")
	}
	if f.Settles == 0 {
		return fmt.Sprintf("It has settled, with %s and %s escaping.%s", cells, escaping, stays)
	}
	return fmt.Sprintf("It settles %s, with %s and %s escaping.%s", when, cells, escaping, stays)
}

// sourcesAdd is the subject and verb of a sentence about growth.
func sourcesAdd(sources []fate.Motion) string {
	var guns, puffers int64
	for _, m := range sources {
		if m.Rows == 0 && m.Cols == 0 {
			guns++
		} else {
			puffers++
		}
	}
	switch {
	case guns > 0 && puffers > 0:
		return sim.Count(guns, "gun") + " and " + sim.Count(puffers, "puffer") + " add"
	case guns > 1:
		return sim.Count(guns, "gun") + " add"
	case puffers > 1:
		return sim.Count(puffers, "puffer") + " add"
	case puffers == 1:
		return "a puffer, which moves " + speed(sources[0]) + ", adds"
	}
	return "a gun adds"
}

// speed writes a motion as "1 down and 1 right each period (c/4 diagonal)".
func speed(m fate.Motion) string {
	var ways []string
	way := func(n int64, back, forth string) {
		if n < 0 {
			ways = append(ways, sim.Commas(-n)+back)
		} else if n > 0 {
			ways = append(ways, sim.Commas(n)+forth)
		}
	}
	way(m.Rows, " up", " down")
	way(m.Cols, " left", " right")
	return strings.Join(ways, " and ") + " each period (" + m.Velocity() + ")"
}

// census lists the commonest objects in a code block that suits a phone.
func census(title string, counts []fate.Count) string {
	const most = 20
	if len(counts) == 0 {
		return ""
	}
	var rest int64
	for _, c := range counts[min(len(counts), most):] {
		rest += c.Number
	}
	text, width := "\n"+title+"\n```\n", len(sim.Commas(max(counts[0].Number, rest)))
	for _, c := range counts[:min(len(counts), most)] {
		name := c.Name
		switch {
		case name != "":
		case c.Moves:
			name = fmt.Sprintf("%d-cell p%d spaceship", c.Cells, c.Period)
		case c.Period > 1:
			name = fmt.Sprintf("%d-cell p%d oscillator", c.Cells, c.Period)
		default:
			name = fmt.Sprintf("%d-cell still life", c.Cells)
		}
		text += fmt.Sprintf("%*s %s\n", width, sim.Commas(c.Number), name)
	}
	if rest > 0 {
		text += fmt.Sprintf("%*s others\n", width, sim.Commas(rest))
	}
	return text + "```"
}
