package grid

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"ecobot/sim"
	"ecobot/sim/internal/phrase"
)

func (w *world[C]) Edit(_ context.Context, e sim.Edit) (string, error) {
	what, all := phrase.Thing(e)
	content, thing, err := w.rules.thing(what)
	if err != nil {
		return "", err
	}
	if e.What = what; all {
		e.Count = int64(w.Count(content))
	}
	if err := phrase.OnGrid(e, w.rows, w.cols); err != nil {
		return "", err
	}
	switch {
	case e.To != nil:
		return w.editLine(e, content)
	case e.Remove:
		return w.remove(e, content, thing)
	default:
		return w.add(e, content, thing)
	}
}

// editLine builds or clears a line of walls. A new wall replaces whatever lived in
// its place, since a wall with gaps in it would divide nothing.
func (w *world[C]) editLine(e sim.Edit, content sim.Content) (string, error) {
	if content != sim.Wall {
		return "", phrase.OnlyWalls(e)
	}
	changed, killed := 0, 0
	for p := range phrase.Line(*e.At, *e.To) {
		at := w.place(int(p.Row), int(p.Col))
		switch was := w.Cells[at]; {
		case e.Remove && was == Wall:
			w.Put(at, Empty)
			changed++
		case !e.Remove && was != Wall:
			w.Put(at, Wall)
			changed, killed = changed+1, killed+One(was != Empty)
		}
	}
	w.edited = w.edited || changed > 0
	return phrase.LineReport(e, changed, killed)
}

func (w *world[C]) remove(e sim.Edit, content sim.Content, thing Thing) (string, error) {
	if w.Count(content) == 0 {
		return "", sim.ErrorForNow("There are no %s to remove. `add %s` brings some.", thing.Many, thing.key())
	}
	asked := phrase.Count(e, thing.names(), int64(w.Count(content)))
	places := w.replace(content, Empty, asked, e.At)
	said := "Removed " + thing.number(len(places)) + w.where(places, e.At)
	if int64(len(places)) < asked {
		said += ", not " + sim.Commas(asked) + ": there were no more"
	}
	return said + ".", nil
}

func (w *world[C]) add(e sim.Edit, content sim.Content, thing Thing) (string, error) {
	onto := w.landing(content)
	if w.Count(onto) == 0 {
		return "", sim.ErrorForNow("The grid is full. Make room first, as with `remove %s 10`.", w.rules.thingOf(w.commonest()).key())
	}
	asked := phrase.Count(e, thing.names(), int64(min(phrase.Handful, w.Count(onto))))
	places := w.replace(onto, thing.cell(content, len(thing.Glyphs)-1), asked, e.At)
	said := "Added " + thing.number(len(places)) + w.where(places, e.At)
	if int64(len(places)) < asked {
		said += ", not " + sim.Commas(asked) + ": there was no room for more"
	}
	if onto != sim.Nothing {
		said += ". The grid was full, so " + w.rules.thingOf(onto).number(len(places)) + " made way"
	}
	return said + ".", nil
}

// landing says what a released thing takes the place of. With nothing to eat
// them, prey soon fill the grid, and that is just when a class wants predators
// back. So on a full grid a species lands on its food, and one that has died
// out lands on something, so that it can always be brought back.
func (w *world[C]) landing(content sim.Content) sim.Content {
	if w.Count(sim.Nothing) > 0 || content == sim.Wall {
		return sim.Nothing
	}
	for food := content - 1; food >= sim.FirstSpecies; food-- {
		if w.Count(food) > 0 {
			return food
		}
	}
	if w.Count(content) == 0 {
		return w.commonest()
	}
	return sim.Nothing
}

// replace puts a cell on up to n places that hold some content, and returns them.
func (w *world[C]) replace(content sim.Content, with Cell, n int64, near *sim.Point) []Place {
	places := w.holding(content)
	places = w.choose(places, int(min(n, int64(len(places)))), near)
	for _, at := range places {
		w.Put(at, with)
	}
	w.edited = true
	return places
}

// choose returns the n places nearest to a point, or with no point any n.
func (g *Grid) choose(places []Place, n int, near *sim.Point) []Place {
	if near == nil {
		return g.Dice.Pick(places, n)
	}
	distance := func(at Place) int {
		row, col := g.position(at)
		down, across := row-int(near.Row), col-int(near.Col)
		return down*down + across*across
	}
	slices.SortFunc(places, func(a, b Place) int {
		return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(a, b))
	})
	return places[:n]
}

func (g *Grid) where(places []Place, near *sim.Point) string {
	row, col := g.position(places[0])
	return phrase.Where(len(places), sim.Point{Row: int64(row), Col: int64(col)}, near)
}

func (w *world[C]) commonest() (commonest sim.Content) {
	most := -1
	for content := range w.rules.things {
		if w.Count(content) > most {
			commonest, most = content, w.Count(content)
		}
	}
	return commonest
}

// thingOf returns the thing that a cell holds, which must not be empty.
func (r *Rules[C]) thingOf(content sim.Content) Thing {
	if content == sim.Wall {
		return walls
	}
	return r.Species[content-sim.FirstSpecies]
}

// thing finds a thing by any of its names, singular or plural.
func (r *Rules[C]) thing(name string) (sim.Content, Thing, error) {
	var names []string
	for content, thing := range r.things {
		own := thing.names()
		if slices.Contains(own, name) || slices.Contains(own, name+"s") {
			return content, thing, nil
		}
		names = append(names, own...)
	}
	advice := sim.DidYouMean(name, names)
	if advice == "" {
		advice = " It has " + list(r.Kind.Things) + "."
	}
	return 0, Thing{}, sim.Errorf("A %s world has nothing called %s.%s", r.Kind.Name, sim.Quote(name), advice)
}

// key is the thing's name as it is typed.
func (t Thing) key() string { return strings.ToLower(t.Many) }

// names are all that may be typed for many of the thing.
func (t Thing) names() []string { return append([]string{t.key()}, t.Aliases...) }

func (t Thing) number(n int) string {
	if n == 1 {
		return "1 " + t.One
	}
	return sim.Commas(int64(n)) + " " + t.Many
}

// list writes two or more words as "`a`, `b` and `c`".
func list(words []string) string {
	last := len(words) - 1
	return "`" + strings.Join(words[:last], "`, `") + "` and `" + words[last] + "`"
}
