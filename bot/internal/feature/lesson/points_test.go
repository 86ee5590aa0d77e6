package lesson_test

import (
	"ecobot/sim"
	"math"
	"slices"
	"strings"
)

// points say, of each built-in lesson, whether a class saw what the lesson is meant to show.
var points = map[string]func(telling) bool{
	"try": func(tl telling) bool { // The sun matters, and the ground does not.
		return strings.Contains(tl.after("lab", 1).text, "higher with more") && strings.Contains(tl.after("lab", 2).text, "no effect")
	},
	"quadrats": func(tl telling) bool { // A few squares bound the whole field.
		return strings.Contains(tl.after("lab", 1).text+tl.after("lab", 2).text, "Yours holds it")
	},
	"recapture": func(tl telling) bool { // A long wait makes the estimate too high.
		ratio := func(m moment) float64 { return m.figure("estimate is #") / m.figure("true number is #") }
		return ratio(tl.after("lab", 2)) > max(ratio(tl.after("lab", 1)), 1.25)
	},
	"hunt": func(tl telling) bool { return tl.after("lab", 1).figure("which is # nearer") >= 15 },
	"harvest": func(tl telling) bool { // A quota catches more.
		return tl.after("lab", 2).figure("the class caught # in all") > tl.after("lab", 1).figure("the class caught # in all")
	},
	"cycles": func(tl telling) bool { // There is a cycle, in which the hunters peak later.
		return tl.after("stats", 1).figure("the Swoopies lag the Zoomies by about #") > 0
	},
	"life": func(tl telling) bool { // Five cells become many, and a gun grows for ever.
		return tl.after("predict", 1).status.Species[0].Count == 116 && tl.after("step", 1).status.Species[0].Count > 100_000
	},
	"vitality": func(tl telling) bool { // Without carnivores, most of the plants go.
		return 2*tl.after("predict", 1).count("plants") < tl.after("remove", 1).count("plants")
	},
	"meadow": func(tl telling) bool { // Under a tenth of the energy reaches the foxes, and they need the sun.
		return tl.after("stats", 1).figure("#% to the hunters") < 10 && tl.after("step", 2).count("foxes") == 0
	},
	"capacity": func(tl telling) bool { // Growth slows, and half the light feeds under half as many.
		limpets := func(nth int) int64 { return tl.after("step", nth).count("limpets") }
		return limpets(3)*limpets(1) < limpets(2)*limpets(2) && 2*limpets(4) < limpets(3)
	},
	"otters": func(tl telling) bool { // The kelp goes with the otters, and comes back with them.
		kelp := func(nth int) int64 { return tl.after("step", nth).count("kelp") }
		return 3*kelp(2) < 2*kelp(1) && 3*kelp(2) < 2*kelp(3)
	},
	"rivals": func(tl telling) bool { // The hares last only on a food of their own.
		shared, apart := tl.after("step", 1), tl.after("step", 2)
		return shared.count("hares") == 0 && shared.count("rabbits") > 0 && apart.count("hares") > 0 && apart.count("rabbits") > 0
	},
	"invasion": func(tl telling) bool { // The toads displace the voles, and so the owls.
		end := tl.after("step", 2)
		return end.count("toads") > 0 && end.count("voles") == 0 && end.count("owls") == 0
	},
	"moths": func(tl telling) bool { // The moths darken.
		stats := tl.after("stats", 1)
		return stats.figure("the mean went from … to #") > stats.figure("the mean went from #")+20
	},
	"drift": func(tl telling) bool { // The island loses its variety.
		stats := tl.after("stats", 1)
		return 4*stats.figure("Islanders…the spread from … to #") < stats.figure("Islanders…the spread from #")
	},
	"hardy-weinberg": func(tl telling) bool { // The law holds, but not just after migration, nor where mates are neighbours.
		fits := func(m moment) bool {
			pool := m.pool()
			return float64(pool[sim.OneA]) > 0.85*pool.Expected()[sim.OneA]
		}
		free := tl.after("step", 1)
		return math.Abs(free.pool().P()-0.5) < 0.1 && fits(free) && !fits(tl.after("add", 1)) && fits(tl.after("step", 2)) && !fits(tl.after("step", 3))
	},
	"bottleneck": func(tl telling) bool { // The numbers come back and some allele does not. With no storm, all stay.
		hasLost := func(m moment) bool {
			return slices.ContainsFunc(sim.GenesOf(m.status), func(g sim.Gene) bool { return g.Pool.P() == 0 || g.Pool.P() == 1 })
		}
		calm, after := tl.after("step", 1), tl.after("step", 2)
		return !hasLost(calm) && hasLost(after) && 10*after.count("snails") > 9*calm.count("snails")
	},
	"peppered": func(tl telling) bool { // The dark allele sweeps only if there are birds, and the pale one hides in Aa.
		hunted := tl.after("predict", 1).pool()
		return hunted.P() > 0.6 && hunted[sim.OneA] > 2*hunted[sim.NoA] && tl.after("step", 1).pool().P() < 0.3
	},
	"sickle": func(tl telling) bool { // A lethal allele rises while there is malaria, and falls below its start without.
		return tl.after("predict", 1).pool().P() > 0.15 && tl.after("step", 1).pool().P() < 0.1
	},
	"outbreak": func(tl telling) bool { // Vaccination spares most of those who would have died.
		return 2*tl.after("step 62", 1).figure("# dead") < tl.after("step 50", 1).figure("# dead")
	},
	"roads": func(tl telling) bool { // The hunters die out first.
		end := tl.after("step", 1)
		return end.count("foxes") == 0 && end.count("rabbits") > 0
	},
	"contest": func(tl telling) bool { // Every design gets a place, in both contests.
		placed := func(m moment) bool { return strings.Count(m.text, " by `student") >= 3 }
		return placed(tl.after("species contest", 1)) && placed(tl.after("species contest", 2))
	},
}

// pool counts the genotypes of the world's first gene.
func (m moment) pool() sim.GenePool { return sim.GenesOf(m.status)[0].Pool }
