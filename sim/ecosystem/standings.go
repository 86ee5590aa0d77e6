package ecosystem

import (
	"cmp"
	"fmt"
	"slices"

	"ecobot/sim"
	"ecobot/sim/internal/grid"
)

func (w *world) Standings() []sim.Standing {
	var standings []sim.Standing
	for i, s := range w.Status().Species {
		r := &w.records[i]
		standing := sim.Standing{
			Species: s, Score: s.Score, EatenBy: w.eaters(r),
			Born: r.fates[born], Starved: r.fates[starved], Eaten: r.fates[eaten],
			Diseased: r.fates[diseased], Aged: r.fates[aged], Removed: r.fates[removed],
		}
		if s.Count == 0 {
			standing.DiedOut, standing.Cause = r.diedOut, r.cause(standing.EatenBy)
		}
		standings = append(standings, standing)
	}
	slices.SortStableFunc(standings, compareStandings)
	for i := range standings {
		switch s := &standings[i]; {
		case s.Species.Level == 0:
		case i > 0 && compareStandings(standings[i-1], *s) == 0:
			s.Rank = standings[i-1].Rank
		default:
			s.Rank = i + 1
		}
	}
	return standings
}

// score adds up the sizes of a species' animals. A hunter counts for more, and an
// omnivore does so as far as it has lived on meat.
func (w *world) score(species int, sizes int64) int64 {
	if w.species[species].level > 0 && !w.hasOwners() {
		return w.counts[species]
	}
	s, r := &w.species[species], &w.records[species]
	weight := int64(100)
	switch {
	case s.hunts && !s.grazes:
		weight *= sim.HunterWorth
	case s.hunts:
		weight += (sim.HunterWorth - 1) * min(r.meat/(r.intake/100+1), 100)
	}
	return sizes * weight / (100 * hundredths)
}

func (d *description) hasOwners() bool {
	for i := range d.species {
		if d.species[i].owner != (sim.Owner{}) {
			return true
		}
	}
	return false
}

// compareStandings puts animals before plants, the living before the extinct, and
// of the extinct first those that lasted longer.
func compareStandings(a, b sim.Standing) int {
	lasted := func(s sim.Standing) int64 {
		if s.Species.Count > 0 {
			return 0
		}
		return s.DiedOut - s.Species.Since
	}
	return cmp.Or(
		cmp.Compare(grid.One(a.Species.Level == 0), grid.One(b.Species.Level == 0)),
		cmp.Compare(b.Score, a.Score),
		cmp.Compare(grid.One(a.Species.Count == 0), grid.One(b.Species.Count == 0)),
		cmp.Compare(lasted(b), lasted(a)),
	)
}

func (w *world) eaters(r *record) []sim.Event {
	var eaters []sim.Event
	for i := range w.species {
		if n := r.eatenBy[i]; n > 0 {
			eaters = append(eaters, sim.Event{Name: w.species[i].title(), Count: n})
		}
	}
	slices.SortStableFunc(eaters, func(a, b sim.Event) int { return cmp.Compare(b.Count, a.Count) })
	return eaters
}

// cause says in a clause what killed more of the last of a species than anything else
// did. Earlier deaths say how it lived, and not why it died out.
func (r *record) cause(eaters []sim.Event) string {
	worst, n, kept, ever := eaten, 0, 0, int64(0)
	for f := eaten; f < fateCount; f++ {
		count := r.latest.count(f)
		if kept, ever = kept+count, ever+r.fates[f]; count > n {
			worst, n = f, count
		}
	}
	how := fateNames[worst]
	if worst == eaten || worst == removed {
		how = "were " + how
	}
	if worst == eaten && len(eaters) > 0 {
		if eaters[0].Count == r.fates[eaten] {
			how += " by " + eaters[0].Name
		} else {
			how += ", above all by " + eaters[0].Name
		}
	}
	if ever > deathsKept {
		how = fmt.Sprint("of the last ", deathsKept, " ", how)
	}
	switch {
	case kept == 0:
		return "there never were any"
	case n == kept:
		return "all " + how
	case 2*n > kept:
		return "most " + how
	default:
		return "many " + how
	}
}
