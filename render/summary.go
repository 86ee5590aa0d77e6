package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

func (b Board) stepped() bool { return b.Run != nil && b.Run.To > b.Run.From }

// summary gives each population, and what happened in the run.
func (b Board) summary(l legend.Legend) string {
	var items []string
	for _, e := range l {
		item := e.Name + " (" + inSentence(e.Glyphs[len(e.Glyphs)/2]) + ") " + text.Digits(e.Count)
		if b.Status.States != nil { // The key to the states gives the glyphs.
			item = e.Name + " " + text.Digits(e.Count)
		}
		if b.stepped() {
			item += fmt.Sprintf(" (%+d)", e.Count-e.Sum(b.Run.Before))
		}
		if e.HasHealth() && e.Count > 0 {
			item += ", health " + strconv.Itoa(e.Health)
		}
		if e.Mine {
			item += " ← yours"
		}
		items = append(items, item)
	}
	if b.stepped() {
		var events []string
		for _, e := range b.Run.Events {
			// A habitat counts many things, most of which never happen in one world.
			if e.Count > 0 || b.Status.Habitat == nil {
				events = append(events, e.Name+" "+text.Digits(e.Count))
			}
		}
		if len(events) > 0 {
			items = append(items, strings.Join(events, ", "))
		}
	}
	return strings.Join(items, " · ")
}

// inSentence writes a glyph so that it cannot be taken for markup.
func inSentence(glyph byte) string {
	if strings.IndexByte("*_~|\\<>@:", glyph) >= 0 {
		return sim.Quote(string(glyph))
	}
	return string(glyph)
}

// healthKey explains the glyphs of the bands of health, if the world has them.
func healthKey(st sim.Status, l legend.Legend) string {
	if !slices.ContainsFunc(l, legend.Entry.HasHealth) {
		return ""
	}
	band := func(v sim.Vitality) string {
		var glyphs []string
		for _, e := range l {
			if e.HasHealth() {
				glyphs = append(glyphs, e.Glyphs[v:v+1])
			}
		}
		return "`" + strings.Join(glyphs, " ") + "`"
	}
	key := "Vibrant " + band(sim.Vibrant) + " · well " + band(sim.Well) + " · sickly " + band(sim.Sickly)
	if st.Wall != 0 {
		key += " · wall `" + string(st.Wall) + "`"
	}
	return key
}

// stateKey explains the glyphs of the first few states that a view has.
func stateKey(v sim.View) string {
	var items []string
	for i, state := range v.Status.States {
		has := func(c sim.Cell) bool { return c.Content >= sim.FirstSpecies && int(c.State) == i }
		if len(items) == legend.MostNamed || !slices.ContainsFunc(v.Cells, has) {
			continue
		}
		name := "state " + strconv.Itoa(i)
		if state.Name != "" {
			name = sim.Quote(state.Name)
		}
		if item := name + " (" + inSentence(state.Glyph) + ")"; !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return strings.Join(items, " · ")
}

// diseases says how the first few diseases that have infected anybody stand.
func diseases(st sim.Status) string {
	const most = 3
	if st.Habitat == nil {
		return ""
	}
	var items []string
	for _, d := range st.Habitat.Diseases {
		if d.Ill+d.Immune+d.Dead > 0 {
			items = append(items, fmt.Sprintf("%s: %d ill, %d immune, %d dead", d.Name, d.Ill, d.Immune, d.Dead))
		}
	}
	if len(items) > most {
		items = append(items[:most], sim.Count(len(items)-most, "more disease"))
	}
	return strings.Join(items, " · ")
}

// extinction announces the species that are gone. It leaves out one that the series
// never saw alive, since whoever started a world without it does not miss it.
func extinction(st sim.Status, series *sim.Series, isNews func(species int) bool) string {
	const mostDated = 3
	var dated, news, old []string
	for i, s := range st.Species {
		switch {
		case s.Count > 0:
		case len(st.Species) == 1 && isNews(i):
			return "Everything died out" + diedWhen(series, i) + "."
		case len(st.Species) == 1:
			return "Nothing is alive."
		case isNews(i):
			dated, news = append(dated, "The "+s.Name+" died out"+diedWhen(series, i)+"."), append(news, s.Name)
		case s.Owner == sim.Owner{} && everLived(series, i):
			old = append(old, s.Name)
		}
	}
	if len(dated) > mostDated {
		dated = []string{"The " + text.List(news, mostDated) + " died out."}
	}
	if len(old) > mostDated {
		return strings.Join(append(dated, "The "+text.List(old, mostDated)+" are gone."), " ")
	}
	for _, name := range old {
		dated = append(dated, "There are no "+name+".")
	}
	return strings.Join(dated, " ")
}

// everLived reports whether a series may have had a species. A cull before the first
// step leaves no count behind, only its mark.
func everLived(s *sim.Series, species int) bool {
	if s == nil || len(s.Steps) == 0 {
		return false
	}
	culledAtOnce := func(m sim.Mark) bool { return m.Step == s.Steps[0] && strings.HasPrefix(m.Label, "remove ") }
	return slices.Max(s.Counts[species]) > 0 || slices.ContainsFunc(s.Marks, culledAtOnce)
}

// remedy is a sentence to follow an extinction. A member's species is for them to bring back.
func remedy(st sim.Status) string {
	missed := slices.ContainsFunc(st.Species, func(s sim.Species) bool { return s.Count == 0 && s.Owner == sim.Owner{} })
	if missed && st.Kind.Ideas != nil {
		if ideas := st.Kind.Ideas(st); len(ideas) > 0 {
			return " Try `" + ideas[0] + "`."
		}
	}
	return ""
}

// diedWhen returns " at step 9" for a species that a series ends without, " by
// step 9" if the step before is not on record, or "" if it never lived.
func diedWhen(s *sim.Series, species int) string {
	if s == nil || len(s.Steps) == 0 {
		return ""
	}
	i := len(s.Steps)
	for i > 0 && s.Counts[species][i-1] == 0 {
		i--
	}
	switch {
	case i == 0 || i == len(s.Steps):
		return ""
	case s.Steps[i-1] == s.Steps[i]-1:
		return " at step " + sim.Commas(s.Steps[i])
	default:
		return " by step " + sim.Commas(s.Steps[i])
	}
}
