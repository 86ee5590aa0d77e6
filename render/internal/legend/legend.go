// Package legend decides which of a world's species are named, and how each is
// drawn, so that the board, pictures, charts and the screen agree.
package legend

import (
	"cmp"
	"image/color"
	"slices"
	"strings"

	"ecobot/render/internal/canvas"
	"ecobot/sim"
)

// MostNamed is how many species can be told apart on a phone.
const MostNamed = 8

// A Legend lists species up the food chain, and then any groups of the rest.
type Legend []Entry

// An Entry is one species, or several that are shown together.
type Entry struct {
	// Species is a group's too, which has only a name, a glyph, a level and totals.
	sim.Species
	Members []int // indexes of the status's species
	Group   bool
	Mine    bool // the viewer owns it
	Plant   bool // it is drawn as a patch of ground
	Shape   canvas.Shape
	Hue     color.NRGBA // as the world has it
	Ink     color.NRGBA // the hue, dark enough for a light ground
}

// All returns a legend that names every species.
func All(st sim.Status) Legend {
	l := make(Legend, len(st.Species))
	for i, s := range st.Species {
		l[i] = Entry{Species: s, Members: []int{i}, Plant: st.Habitat != nil && s.Level == 0}
	}
	if st.Habitat == nil {
		l.styleByChain()
	} else {
		l.styleByIdentity()
	}
	for i := range l {
		l[i].Ink = canvas.ForLight(l[i].Hue)
	}
	return l
}

// New returns a legend that names at most [MostNamed] species: the leaders, and the
// one whose owner has the viewer's ID. The rest, and designs that have died out, make one
// group of plants and one of animals.
func New(st sim.Status, viewer string) Legend {
	all := All(st)
	for i := range all {
		all[i].Mine = viewer != "" && all[i].Owner.ID == viewer
	}
	if len(all) <= MostNamed {
		return all
	}
	var l, plants, animals Legend
	leaders := all.ranking()[:MostNamed]
	for i, e := range all {
		switch {
		case slices.Contains(leaders, i) && (e.Count > 0 || e.Mine || e.Owner.ID == ""):
			l = append(l, e)
		case e.Plant:
			plants = append(plants, e)
		default:
			animals = append(animals, e)
		}
	}
	return l.withGroup(plants, "other plant", canvas.Green).withGroup(animals, "other", canvas.Grey)
}

// ranking orders the species by their claim to be named: the viewer's, then the
// living. Each level of the food web takes turns to offer its best, since by numbers
// alone no hunter would ever be named. Members' designs count as one level, in which
// the score decides, so that the leaders are those of the standings.
func (l Legend) ranking() []int {
	const designs = -1
	order := make([]int, len(l))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(l[b].Score, l[a].Score), cmp.Compare(l[b].Count, l[a].Count))
	})
	turn, offered := make([]int, len(l)), map[int]int{}
	for _, i := range order {
		level := l[i].Level
		if l[i].Owner.ID != "" {
			level = designs
		}
		turn[i] = offered[level]
		offered[level]++
		if l[i].Mine {
			turn[i] = -1
		} else if l[i].Count == 0 {
			turn[i] += len(l)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(turn[a], turn[b]) })
	return order
}

// withGroup adds one entry for some species, if there are any.
func (l Legend) withGroup(members Legend, noun string, ink color.NRGBA) Legend {
	if len(members) == 0 {
		return l
	}
	g := Entry{Group: true, Plant: members[0].Plant, Shape: canvas.Circle, Hue: ink, Ink: canvas.ForLight(ink)}
	if g.Plant {
		g.Shape = canvas.Tile
	}
	g.Name, g.Level, g.Shade = sim.Count(len(members), noun), members[0].Level, sim.MidShade
	for _, m := range members {
		g.Members, g.Count, g.Ill = append(g.Members, m.Members...), g.Count+m.Count, g.Ill+m.Ill
		g.Level = min(g.Level, m.Level)
	}
	// There are more of these than a legend has other entries, so one is free.
	for _, glyph := range "+:?=%&/!$^-" {
		g.Glyphs = string(glyph)
		if !slices.ContainsFunc(l, func(e Entry) bool { return strings.Contains(e.Glyphs, g.Glyphs) }) {
			break
		}
	}
	return append(l, g)
}

// Named returns the entries that are not groups.
func (l Legend) Named() Legend {
	return slices.DeleteFunc(slices.Clone(l), func(e Entry) bool { return e.Group })
}

// Printable returns the legend with names that a picture can print.
func (l Legend) Printable() Legend {
	l = slices.Clone(l)
	for i := range l {
		l[i].Name = l[i].printableName()
	}
	return l
}

// Indexes returns, for each of the status's species, the index of its entry.
func (l Legend) Indexes() []int {
	var indexes []int
	for i, e := range l {
		for _, m := range e.Members {
			indexes = append(indexes, make([]int, max(m+1-len(indexes), 0))...)
			indexes[m] = i
		}
	}
	return indexes
}

// Sum adds up the entry's share of values, which are parallel to the status's species.
func (e Entry) Sum(values []int64) (sum int64) {
	for _, m := range e.Members {
		sum += values[m]
	}
	return sum
}

// CountIn returns the entry's population in another status of the same world.
func (e Entry) CountIn(st sim.Status) (count int64) {
	for _, m := range e.Members {
		count += st.Species[m].Count
	}
	return count
}

// History returns the entry's population at each step of a series. The slice may be
// the series' own.
func (e Entry) History(s *sim.Series) []int64 {
	if !e.Group {
		return s.Counts[e.Members[0]]
	}
	counts := make([]int64, len(s.Steps))
	for _, m := range e.Members {
		for i, n := range s.Counts[m] {
			counts[i] += n
		}
	}
	return counts
}

// HasHealth reports whether the species lives by its health.
func (e Entry) HasHealth() bool { return len(e.Glyphs) > 1 }

// Title returns the entry's name, and says if it is the viewer's.
func (e Entry) Title() string {
	if e.Mine {
		return e.Name + " (yours)"
	}
	return e.Name
}

// Label is [Entry.Title] as a picture can print it.
func (e Entry) Label() string {
	e.Name = e.printableName()
	return e.Title()
}

// printableName lets a name in a script that the typeface lacks give way to the species'
// glyph, which the board explains.
func (e Entry) printableName() string {
	return cmp.Or(canvas.Printable(e.Name, 20), "Species "+e.Glyphs)
}

// Key returns the entry for a chart's key.
func (e Entry) Key() canvas.Entry {
	return canvas.Entry{Look: canvas.Solid(e.Shape, e.Ink), Text: e.Label()}
}
