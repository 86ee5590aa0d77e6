package species

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ecobot/bot/internal/design"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// standingLine is a species' line in a list of them, at a step of its world.
func standingLine(s sim.Standing, step int64) string {
	line := reply.NamedBy(s.Species.Name, s.Species.Owner.Name) + " · " + design.Fate(s)
	if s.Species.Count > 0 {
		line += " · age " + sim.Commas(step-s.Species.Since)
	}
	if s.Rank == 0 {
		return "Plant: " + line
	}
	return fmt.Sprint(s.Rank, ") ", line)
}

// report says how one of a world's species is doing, and why.
func report(standings []sim.Standing, i int, step int64) string {
	s := standings[i]
	first := reply.NamedBy(s.Species.Name, s.Species.Owner.Name) + ": " + design.Fate(s)
	if s.Species.Count > 0 {
		first += ", after " + sim.Count(step-s.Species.Since, "step")
	}
	if first += "."; s.Rank > 0 && s.Species.Owner != (sim.Owner{}) {
		animals := len(slices.DeleteFunc(slices.Clone(standings), func(s sim.Standing) bool { return s.Rank == 0 }))
		first += fmt.Sprintf(" Rank %d of %d.", s.Rank, animals)
	}
	return strings.Join([]string{first, "Design: " + reply.LongQuote(s.Species.Design), deaths(s)}, "\n")
}

// deaths gives the share of each cause of death, and what would help against the greatest.
func deaths(s sim.Standing) string {
	type cause struct {
		n           int64
		how, remedy string
	}
	causes := []cause{
		{s.Starved, "starved", "Speed, sight and size all cost energy, and so does sharing a food with many others."},
		{s.Eaten, "were eaten" + eaters(s), "More sight or speed helps to flee, and a shade like the ground's helps to hide."},
		{s.Diseased, "died of disease", ""},
		{s.Aged, "died of old age", ""},
		{s.Removed, "were removed", ""},
	}
	slices.SortStableFunc(causes, func(a, b cause) int { return cmp.Compare(b.n, a.n) })
	var total int64
	for _, c := range causes {
		total += c.n
	}
	if total == 0 {
		return sim.Commas(s.Born) + " born, and none has died."
	}
	lines := []string{fmt.Sprintf("%s born and %s dead, of which:", sim.Commas(s.Born), sim.Commas(total))}
	for _, c := range causes {
		if c.n > 0 {
			lines = append(lines, share(c.n, total)+" "+c.how)
		}
	}
	if s.Rank > 0 && causes[0].remedy != "" {
		lines = append(lines, causes[0].remedy)
	}
	return strings.Join(lines, "\n")
}

func eaters(s sim.Standing) string {
	const most = 3
	var named []string
	for _, e := range s.EatenBy[:min(len(s.EatenBy), most)] {
		named = append(named, sim.Commas(e.Count)+" by "+sim.Quote(e.Name))
	}
	if len(named) == 0 {
		return ""
	}
	return " (" + strings.Join(named, ", ") + ")"
}

func share(n, total int64) string {
	if percent := (200*n + total) / (2 * total); percent > 0 {
		return fmt.Sprint(percent, "%")
	}
	return "Under 1%"
}
