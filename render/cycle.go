package render

import (
	"fmt"
	"slices"

	"ecobot/render/internal/legend"
	"ecobot/render/internal/text"
	"ecobot/sim"
	"ecobot/sim/experiment"
)

// A link is a hunter and what it eats.
type link struct{ prey, hunters legend.Entry }

// links returns the links between named species that are alive at some step of a
// series. The viewer's come first, and then those from the top of the food chain down.
func links(st sim.Status, l legend.Legend, s *sim.Series) []link {
	seen := slices.DeleteFunc(l.Named(), func(e legend.Entry) bool { return slices.Max(s.Counts[e.Members[0]]) == 0 })
	var mine, others []link
	for _, hunters := range slices.Backward(seen) {
		for _, prey := range slices.Backward(seen) {
			eats := feedsOn(st, hunters, prey) && prey.Members[0] != hunters.Members[0]
			if eats && (hunters.Mine || prey.Mine) {
				mine = append(mine, link{prey, hunters})
			} else if eats {
				others = append(others, link{prey, hunters})
			}
		}
	}
	return append(mine, others...)
}

// feedsOn reports whether one species eats another. Without a habitat, each eats the one before it.
func feedsOn(st sim.Status, eater, food legend.Entry) bool {
	if st.Habitat == nil {
		return food.Members[0] == eater.Members[0]-1
	}
	return eater.Eats.Has(food.Members[0])
}

// diets says who eats whom, from the top down, on a world's first board. A web that needs
// more than a few lines is left to its chart.
func diets(st sim.Status, l legend.Legend) string {
	const longest = 160
	if st.Step > 0 {
		return ""
	}
	var menus []string
	eaters := map[string][]string{} // by menu
	for _, eater := range slices.Backward(l) {
		var foods []string
		for _, food := range l.Named() {
			if feedsOn(st, eater, food) {
				foods = append(foods, food.Name)
			}
		}
		menu := text.List(foods, len(foods))
		if foods != nil && eaters[menu] == nil {
			menus = append(menus, menu)
		}
		eaters[menu] = slices.Insert(eaters[menu], 0, eater.Name)
	}
	var clauses []string
	for _, menu := range menus {
		clauses = append(clauses, text.List(eaters[menu], len(eaters[menu]))+" eat "+menu+".")
	}
	if said := text.Sentences(clauses...); text.Width(said) <= longest && len(st.Species) <= legend.MostNamed {
		return said
	}
	return "`stats web` shows who eats whom."
}

// cycleNote gives the cycle of the highest predator that has one, or says why none does.
// It is empty if nothing has ever hunted anything.
func cycleNote(st sim.Status, l legend.Legend, s *sim.Series) string {
	const enoughSteps = 300 // for several turns of a default world's cycle
	pairs := links(st, l, s)
	if len(pairs) == 0 && st.Kind.Identify != nil {
		return "To learn whether it settles or repeats, type `identify`."
	} else if len(pairs) == 0 {
		return ""
	}
	// An intervention breaks the rhythm, so what came after it is tried first.
	starts := []int{s.Exact()}
	if len(s.Marks) > 0 {
		if i, _ := slices.BinarySearch(s.Steps, s.Marks[len(s.Marks)-1].Step); i > starts[0] {
			starts = []int{i, starts[0]}
		}
	}
	for _, pair := range pairs[:min(len(pairs), legend.MostNamed)] {
		for _, from := range starts {
			if c, ok := experiment.FindCycle(pair.prey.History(s)[from:], pair.hunters.History(s)[from:]); ok {
				return fmt.Sprintf("The cycle's period is about %s, and the %s lag the %s by about %s (from %s).",
					sim.Count(c.Period, "step"), pair.hunters.Name, pair.prey.Name, sim.Count(c.Lag, "step"), text.StepRange(s.Steps[from:]))
			}
		}
	}
	recent := s.Steps[starts[0]:]
	if recent[len(recent)-1] < st.Step {
		return "There is no cycle to report in " + text.StepRange(recent) + ". It takes three whole turns to tell, with no step missing."
	}
	if gone := extinction(st, s, func(i int) bool { return slices.Max(s.Counts[i]) > 0 }); gone != "" {
		return "There is no cycle to report. " + gone + remedy(st)
	}
	if len(recent) <= enoughSteps {
		return fmt.Sprintf("There is no cycle to report yet: it is too early to tell. Try `step %d`, then `stats` again.", enoughSteps)
	}
	return "There is no cycle to report: " + text.StepRange(recent) + " show no regular rise and fall."
}
