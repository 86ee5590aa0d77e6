package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ecobot/render/graph"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// aWorld returns "a Predator world" or "an Ecosystem world".
func aWorld(st sim.Status) string {
	if strings.IndexAny(st.Kind.Title, "AEIOU") == 0 {
		return "an " + st.Kind.Title + " world"
	}
	return "a " + st.Kind.Title + " world"
}

// census lists a world's populations for a sentence.
func census(st sim.Status, l legend.Legend) string {
	var counts []string
	for _, e := range l {
		counts = append(counts, e.Name+" "+sim.Commas(e.CountIn(st)))
	}
	return strings.Join(counts, ", ")
}

// describe gives a view in words: what lives there, and where most of it is.
func describe(v sim.View, l legend.Legend) string {
	st := v.Status
	sentences := []string{fmt.Sprintf("%s world at step %s: %s.", st.Kind.Title, sim.Commas(st.Step), census(st, l))}
	for _, e := range l.Named() {
		if where := whereabouts(v, sim.FirstSpecies+sim.Content(e.Members[0])); where != "" {
			sentences = append(sentences, e.Name+": "+where+".")
		}
	}
	if ill := diseases(st); ill != "" {
		sentences = append(sentences, ill+".")
	}
	return strings.Join(append(sentences, viewNotes(v)...), " ")
}

// whereabouts names the ninth of a view that has a clear lead in some content,
// or returns "" if the view has none.
func whereabouts(v sim.View, content sim.Content) string {
	ninths := []string{"top left", "top", "top right", "left", "centre", "right", "bottom left", "bottom", "bottom right"}
	counts, total := make([]int, len(ninths)), 0
	for i, c := range v.Cells {
		if c.Content == content {
			counts[i/v.Window.Cols*3/v.Window.Rows*3+i%v.Window.Cols*3/v.Window.Cols]++
			total++
		}
	}
	switch most := slices.Max(counts); {
	case total == 0:
		return ""
	case most*4 > total:
		return "thickest at the " + ninths[slices.Index(counts, most)]
	default:
		return "spread out"
	}
}

// describeGraphs gives graphs in words.
func describeGraphs(graphs []graph.Graph) string {
	var said []string
	for i, g := range graphs {
		said = append(said, g.Title+": "+g.Y.Name+" by "+g.X.Name+".")
		for _, s := range slices.Concat(g.Lines, g.Points, g.Bars) {
			if len(s.Y) > 0 && !s.Thin {
				said = append(said, describeTrace(g, s))
			}
		}
		for _, level := range g.Levels {
			said = append(said, "A line at "+text.Number(level.At)+": "+level.Label+".")
		}
		if i > 0 && slices.Equal(g.Marks, graphs[i-1].Marks) {
			continue
		}
		const mostMarks = 3
		for _, m := range g.Marks[max(len(g.Marks)-mostMarks, 0):] {
			said = append(said, "Marked at "+text.Number(m.At)+": "+m.Label+".")
		}
	}
	return text.Sentences(said...)
}

func describeTrace(g graph.Graph, s graph.Trace) string {
	name, lowest, highest := cmp.Or(s.Name, "Values"), slices.Min(s.Y), slices.Max(s.Y)
	if g.Lines != nil {
		return fmt.Sprintf("%s: from %s to %s, lowest %s, highest %s.", name, text.Number(s.Y[0]), text.Number(s.Y[len(s.Y)-1]), text.Number(lowest), text.Number(highest))
	}
	return fmt.Sprintf("%s: highest %s, at %s.", name, text.Number(highest), text.Number(s.X[slices.Index(s.Y, highest)]))
}
