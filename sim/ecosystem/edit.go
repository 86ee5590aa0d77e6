package ecosystem

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"ecobot/sim"
	"ecobot/sim/internal/phrase"
)

func (w *world) Things() []string {
	return append(w.keys()[:len(w.species)+len(w.diseases)], wallsName)
}

// An edit is a [sim.Edit] whose thing has been found.
type edit struct {
	sim.Edit
	key string
	all bool
	// spare is set for `remove all but 4 snails`, whose count is of those that stay.
	spare    bool
	carriers []carrier
}

// count says how many the edit is for. A bare `remove` is for all that there are.
func (e edit) count(there int) int {
	some := phrase.Handful
	if e.Remove {
		some = there
	}
	switch {
	case e.all:
		return there
	case e.spare:
		return int(max(int64(there)-e.Count, 0))
	}
	return int(min(phrase.Count(e.Edit, []string{e.key}, int64(some)), maxStart))
}

func (w *world) Edit(_ context.Context, asked sim.Edit) (said string, err error) {
	e, err := w.readEdit(asked)
	if err != nil {
		return "", err
	}
	species, disease := w.speciesIndex(e.key), w.diseaseIndex(e.key)
	switch {
	case e.To != nil && e.key != wallsName:
		return "", phrase.OnlyWalls(e.Edit)
	case e.To != nil:
		said, err = w.editLine(e)
	case species >= 0 && e.Remove:
		said, err = w.removeSpecies(e, species)
	case species >= 0:
		said, err = w.addSpecies(e, species)
	case disease >= 0 && e.Remove:
		said, err = w.cure(e, disease)
	case disease >= 0:
		said, err = w.addCases(e, disease)
	default:
		said, err = w.editWalls(e)
	}
	w.edited = w.edited || err == nil
	return said, err
}

func (w *world) readEdit(asked sim.Edit) (e edit, err error) {
	e.Edit = asked
	if e.Remove && e.Count > 0 {
		e.What, e.spare = strings.CutPrefix(e.What, sim.AllBut)
	}
	var genotypes []sim.Setting
	e.What, e.all = phrase.Thing(e.Edit)
	e.What, genotypes = w.cutCarriers(e.What)
	if e.key, err = w.findThing(e.Edit); err != nil {
		return e, err
	}
	if e.spare && w.speciesIndex(e.key) < 0 {
		return e, sim.Errorf("`all but` is for a species. Say how many to remove, as in `remove %s 5`.", e.key)
	}
	if e.carriers, err = w.findCarriers(e.key, genotypes); err != nil {
		return e, err
	}
	return e, phrase.OnGrid(e.Edit, w.rows, w.cols)
}

// findThing returns the key of a thing, which may be typed in the singular.
func (w *world) findThing(e sim.Edit) (string, error) {
	things, hyphenated := w.Things(), strings.ReplaceAll(e.What, " ", "-")
	for _, ending := range []string{"", "s", "es"} {
		if slices.Contains(things, hyphenated+ending) {
			return hyphenated + ending, nil
		}
	}
	if i := w.geneIndex(hyphenated); i >= 0 {
		return "", sim.Errorf("%s is a gene, which comes and goes with its animals.%s", sim.Quote(e.What), w.adviseMigrants(&w.genes[i]))
	}
	advice := advise(hyphenated, things)
	if !e.Remove && sim.DidYouMean(hyphenated, things) == "" {
		advice += " Describe a new species as in `species NAME eats=plants`, or a disease as in `species NAME infects=animals`."
	}
	return "", sim.Errorf("This world has nothing called %s.%s", sim.Quote(e.What), advice)
}

func (w *world) removeSpecies(e edit, species int) (string, error) {
	s := &w.species[species]
	if w.counts[species] == 0 {
		return "", sim.ErrorForNow("There are no %s to remove. `add %s` brings some.", s.name, s.key)
	}
	there := slices.DeleteFunc(w.spotsOf(w.layerOf(s), contentOf(species)), func(c spot) bool { return !c.organism().carries(e.carriers) })
	asked, with := e.count(len(there)), w.withGenotypes(s, e.carriers)
	chosen := w.choose(there, asked, e.At)
	switch {
	case len(there) == 0:
		return "", sim.ErrorForNow("There are no %s%s to remove.", s.name, with)
	case len(chosen) == 0:
		return "", sim.ErrorForNow("That would remove none, since the world has only %s%s.", s.number(len(there)), with)
	}
	for _, c := range chosen {
		w.kill(c.layer, c.at, removed)
	}
	return w.report("Removed "+s.number(len(chosen))+with, chosen, e, asked, "there were no more"), nil
}

func (w *world) addSpecies(e edit, species int) (string, error) {
	s, asked := &w.species[species], e.count(0)
	chosen, displaced := w.settle(species, asked, e.At, e.carriers)
	if len(chosen) == 0 {
		return "", sim.ErrorForNow("There is no room for more %s. Make some first with `remove`.", s.name)
	}
	said := w.report("Added "+s.number(len(chosen))+w.withGenotypes(s, e.carriers), chosen, e, asked, "there was no room for more")
	if displaced > 0 {
		said += " The ground was full, so " + sim.Count(displaced, "other plant") + " made way."
	}
	return said, nil
}

// settle places up to n founders in a running world. Ungrazed plants soon cover the
// ground, so when it is full a plant takes the place of another species.
func (w *world) settle(species, n int, near *sim.Point, asked []carrier) (chosen []spot, displaced int) {
	l := w.layerOf(&w.species[species])
	chosen = w.choose(w.spotsOf(l, sim.Nothing), n, near)
	if l == &w.plants && len(chosen) < n {
		others := w.choose(w.spots(func(in *layer, at place) bool {
			return in == l && l.contents[at] >= sim.FirstSpecies && l.contents[at] != contentOf(species)
		}), n-len(chosen), near)
		for _, c := range others {
			w.kill(l, c.at, removed)
		}
		chosen, displaced = append(chosen, others...), len(others)
	}
	for _, c := range chosen {
		w.found(species, c.at)
	}
	w.endow(&w.species[species], chosen, asked)
	return chosen, displaced
}

func (w *world) addCases(e edit, disease int) (string, error) {
	x, asked := &w.diseases[disease], e.count(0)
	chosen := w.choose(w.susceptible(disease), asked, e.At)
	if len(chosen) == 0 {
		return "", sim.ErrorForNow("Nothing can catch %s now: all that it infects are ill, immune or gone.", x.name)
	}
	for _, c := range chosen {
		w.infect(c.organism(), disease)
	}
	return w.report("Infected "+sim.Commas(int64(len(chosen)))+" with "+x.name, chosen, e, asked, "no more can catch it"), nil
}

// cure makes the ill well again, but not immune.
func (w *world) cure(e edit, disease int) (string, error) {
	x := &w.diseases[disease]
	ill := w.spots(func(l *layer, at place) bool { return l.organisms[at].has(disease) })
	if len(ill) == 0 {
		return "", sim.ErrorForNow("Nothing is ill with %s. `add %s` infects some.", x.name, x.key)
	}
	asked := e.count(len(ill))
	chosen := w.choose(ill, asked, e.At)
	for _, c := range chosen {
		c.organism().illness, c.organism().illFor = 0, 0
	}
	return w.report("Cured "+sim.Commas(int64(len(chosen)))+" of "+x.name, chosen, e, asked, "no more were ill"), nil
}

// editWalls builds walls where no animal stands, or takes some down.
func (w *world) editWalls(e edit) (string, error) {
	verb, content, shortage := "Added ", sim.Nothing, "there was no room for more"
	if e.Remove {
		verb, content, shortage = "Removed ", sim.Wall, "there were no more"
	}
	asked := e.count(w.walls)
	chosen := w.choose(w.spotsOf(&w.animals, content), asked, e.At)
	switch {
	case len(chosen) == 0 && e.Remove:
		return "", sim.ErrorForNow("There are no walls to remove. `add walls` brings some.")
	case len(chosen) == 0:
		return "", sim.ErrorForNow("There is no room for more walls. Make some first with `remove`.")
	}
	for _, c := range chosen {
		if e.Remove {
			w.clearWall(c.at)
		} else {
			w.buildWall(c.at)
		}
	}
	return w.report(verb+sim.Count(len(chosen), "wall"), chosen, e, asked, shortage), nil
}

func (w *world) editLine(e edit) (string, error) {
	changed, killed := 0, 0
	for p := range phrase.Line(*e.At, *e.To) {
		switch at := w.place(int(p.Row), int(p.Col)); {
		case e.Remove && w.isWall(at):
			w.clearWall(at)
			changed++
		case !e.Remove && !w.isWall(at):
			killed += w.buildWall(at)
			changed++
		}
	}
	return phrase.LineReport(e.Edit, changed, killed)
}

// buildWall returns how many living things the wall replaced.
func (w *world) buildWall(at place) (killed int) {
	for _, l := range w.layers() {
		if l.contents[at] >= sim.FirstSpecies {
			w.kill(l, at, removed)
			killed++
		}
		l.contents[at] = sim.Wall
	}
	w.walls++
	return killed
}

func (w *world) clearWall(at place) {
	w.plants.contents[at], w.animals.contents[at] = sim.Nothing, sim.Nothing
	w.walls--
}

func (w *world) spotsOf(l *layer, c sim.Content) []spot {
	return w.spots(func(in *layer, at place) bool { return in == l && l.contents[at] == c })
}

// choose returns up to n spots: the nearest to a point or, with no point, any.
func (w *world) choose(spots []spot, n int, near *sim.Point) []spot {
	n = min(n, len(spots))
	if near == nil {
		for i := range n {
			j := i + w.dice.Below(len(spots)-i)
			spots[i], spots[j] = spots[j], spots[i]
		}
		return spots[:n]
	}
	distance := func(s spot) int {
		row, col := w.position(s.at)
		down, across := row-int(near.Row), col-int(near.Col)
		return down*down + across*across
	}
	slices.SortStableFunc(spots, func(a, b spot) int { return cmp.Compare(distance(a), distance(b)) })
	return spots[:n]
}

// report finishes the sentence about an edit with where it fell, and with why it did
// less than was asked.
func (w *world) report(did string, chosen []spot, e edit, asked int, shortage string) string {
	row, col := w.position(chosen[0].at)
	did += phrase.Where(len(chosen), sim.Point{Row: int64(row), Col: int64(col)}, e.At)
	if len(chosen) < asked {
		did += fmt.Sprintf(", not %s: %s", sim.Commas(max(e.Count, int64(asked))), shortage)
	}
	return did + "."
}
