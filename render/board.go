// Package render turns what can be seen of a world into what people look at:
// a [sim.View] into a board, a picture or an animation, and a [sim.Series] or
// an experiment's result into a summary, a chart or CSV.
//
// This package chooses the words and what goes in each picture, and the packages
// under internal draw. It never sees a world.
package render

import (
	"strings"
	"unicode/utf8"

	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// A Board is the message that shows a world. Ask the world for a view of
// [Board.Window], and give that to [Board.Text].
type Board struct {
	Status sim.Status
	Run    *sim.Run    // the steps just taken, or nil
	Series *sim.Series // holds the run's populations, or is nil
	Lead   string      // lines above the title
	Notes  []string    // lines at the end
	At     *sim.Point  // the centre, or nil for the world's own
	Zoom   int64       // rounded up to a power of two; 0 chooses one
	Limit  int         // in code points; 0 for none
	// NoAdvice leaves out what to type next, for a reader who is not in a chat.
	NoAdvice bool
	Viewer   Viewer // whose own species is marked, if the board is for one person
}

// A Viewer is the [sim.Owner.ID] of the person who is looking, or "" for the whole
// channel. Of many species only the leaders are named and the rest are shown
// together, but the viewer's own is always named, and is marked.
type Viewer string

func (v Viewer) legend(st sim.Status) legend.Legend { return legend.New(st, string(v)) }

// The parts of a board, from the top.
const (
	partLead = iota
	partTitle
	partOptions
	partGrid
	partPlace
	partSummary
	partLegend
	partHistory
	partExtinction
	partDiets
	partQuestion
	partNotes
	partCount
)

type parts [partCount]string

// length counts the code points of the parts and the line ends between them.
func (p *parts) length() int {
	n := -1
	for _, part := range p {
		if part != "" {
			n += utf8.RuneCountInString(part) + 1
		}
	}
	return n
}

// Text writes the board. It is within a Limit of 2,000 or more, with its
// fences closed, so long as Lead and Notes together are within 900.
func (b Board) Text(v sim.View) string {
	l := b.Viewer.legend(b.Status)
	p := b.prose(l)
	p[partGrid], p[partPlace], p[partHistory] = grid(v, l), b.place(v), b.history(l)
	p[partLegend] = text.Lines(p[partLegend], stateKey(v))
	for _, part := range []int{partHistory, partDiets, partLegend, partOptions, partGrid} {
		if b.Limit <= 0 || p.length() <= b.Limit {
			break
		}
		if p[part] = ""; part == partGrid {
			p[partPlace] = "There is no room for the grid here. Type `show` to see it."
		}
	}
	return text.Lines(p[:]...)
}

// prose returns the parts that do not depend on the window and that the grid
// makes room for.
func (b Board) prose(l legend.Legend) parts {
	gone := extinction(b.Status, b.Series, func(i int) bool { return b.stepped() && b.Run.Before[i] > 0 })
	if gone != "" && !b.NoAdvice {
		gone += remedy(b.Status)
	}
	return parts{
		partLead:       strings.TrimRight(b.Lead, "\n"),
		partTitle:      title(b.Status),
		partOptions:    options(b.Status.Settings),
		partSummary:    text.Lines(b.summary(l), alleles(b.Status)),
		partLegend:     text.Lines(healthKey(b.Status, l), diseases(b.Status)),
		partExtinction: gone,
		partDiets:      diets(b.Status, l),
		partQuestion:   question(b.Status),
		partNotes:      text.Lines(b.Notes...),
	}
}

func question(st sim.Status) string {
	if st.Habitat == nil {
		return ""
	}
	return st.Habitat.Question
}
