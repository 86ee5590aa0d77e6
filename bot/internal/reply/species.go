package reply

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/sim"
)

// DesignExample is a command that releases a species, or enters it in a contest.
const DesignExample = "`/eco species design Fluffles eats=plants speed=2`"

// DesignButton opens the form for a species: for a contest, or for the world as it is if that is 0.
func DesignButton(contest uint64) chat.Button { return Button("Design", DesignVerb, contest) }

// SpeciesButtons go under what is said of members' species.
func SpeciesButtons() []chat.Button { return []chat.Button{DesignButton(0), Button("Mine", MineVerb)} }

// SpeciesName names a species, and its owner if it has one.
func SpeciesName(s sim.Species) string {
	if s.Owner.ID == "" || s.Owner.Name == "" {
		return sim.Quote(s.Name)
	}
	return sim.Quote(s.Name) + " by " + sim.Quote(s.Owner.Name)
}

// StandingLine is a species' line in a list of them, at a step of its world.
func StandingLine(s sim.Standing, step int64) string {
	line := SpeciesName(s.Species) + " · " + Fate(s)
	if s.Species.Count > 0 {
		line += " · age " + sim.Commas(step-s.Species.Since)
	}
	if s.Rank == 0 {
		return "Plant: " + line
	}
	return fmt.Sprint(s.Rank, ") ", line)
}

// ScoreNote explains the scores in a list of standings. It is empty if [Fate] gives none.
func ScoreNote(standings []sim.Standing) string {
	if !slices.ContainsFunc(standings, showsScore) {
		return ""
	}
	return " A score adds up the animals' sizes, and counts a hunter's many times over."
}

func showsScore(s sim.Standing) bool {
	return s.Rank > 0 && s.Species.Count > 0 && s.Score != s.Species.Count
}

// Fate says how many of a species live, or when the last died. It gives the score too
// where that differs, since the order would otherwise look wrong.
func Fate(s sim.Standing) string {
	switch alive := sim.Commas(s.Species.Count) + " alive"; {
	case s.Species.Count == 0:
		return "died out at step " + sim.Commas(s.DiedOut)
	case !showsScore(s):
		return alive
	default:
		return alive + ", score " + sim.Commas(s.Score)
	}
}

// Report says how one of a world's species is doing, and why.
func Report(standings []sim.Standing, i int, step int64) string {
	s := standings[i]
	first := SpeciesName(s.Species) + ": " + Fate(s)
	if s.Species.Count > 0 {
		first += ", after " + sim.Count(step-s.Species.Since, "step")
	}
	if first += "."; s.Rank > 0 {
		animals := len(slices.DeleteFunc(slices.Clone(standings), func(s sim.Standing) bool { return s.Rank == 0 }))
		first += fmt.Sprintf(" Rank %d of %d.", s.Rank, animals)
	}
	return strings.Join([]string{first, "Design: " + LongQuote(s.Species.Design), deaths(s)}, "\n")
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

// Extinctions gives the cause for each species that died out in a scene's run of
// steps, if its world keeps causes. Members' species come first.
func Extinctions(s *Scene) []string {
	const most = 4
	w, ok := s.World.(sim.Designable)
	if !ok || s.Run == nil || !slices.Contains(w.Populations(), 0) {
		return nil
	}
	var owned, others []string
	for _, standing := range w.Standings() {
		if standing.Species.Count > 0 || standing.DiedOut <= s.Run.From {
			continue
		}
		line := "Why " + SpeciesName(standing.Species) + " died out: " + standing.Cause + "."
		if standing.Species.Owner.ID != "" {
			owned = append(owned, line)
		} else {
			others = append(others, line)
		}
	}
	lines := slices.Concat(owned, others)
	if len(lines) > most {
		lines = append(lines[:most-1], fmt.Sprintf("%d more died out. `/eco species mine` says why yours did.", len(lines)-most+1))
	}
	return lines
}
