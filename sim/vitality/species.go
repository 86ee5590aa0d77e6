package vitality

import (
	"slices"
	"strconv"

	"ecobot/sim"
	"ecobot/sim/internal/grid"
	"ecobot/sim/option"
)

const (
	plant = sim.FirstSpecies + iota
	animal
	carnivore
)

// A species is a row of the table that one shared behaviour reads.
type species struct {
	grid.Thing
	movesOnto sim.Content
	eats      sim.Content
	defaults  traits
}

// traits are a species' numbers. Each is an option, unless it is zero by
// default, which means that the species does not do that at all.
type traits struct {
	start       option.Chance
	startHealth int
	upkeep      int

	gainChance, lossChance option.Chance
	gain, loss             int

	breed, move  activity
	birthHealth  int
	animalChance option.Chance

	eatChance, bite, killChance option.Chance

	sowChance      option.Chance
	seedlingHealth int
}

// An activity is something that only the healthy do, and that costs them health.
type activity struct {
	above  int
	chance option.Chance
	cost   int
}

const percent = option.Certain / 100

// table lists the species up the food chain. docs/vitality.md says which
// numbers are the assignment's, and why the others are what they are.
var table = [...]species{{
	Thing:     grid.Thing{One: "plant", Many: "plants", Glyphs: ",pP", Spacing: 18},
	movesOnto: sim.Nothing,
	defaults: traits{
		start: 2 * percent, startHealth: 90, upkeep: 1,
		gainChance: 40 * percent, gain: 40, lossChance: 20 * percent, loss: 8,
		breed: activity{above: 57, chance: 6 * percent, cost: 25}, birthHealth: 16,
		move: activity{above: 60, chance: 1 * percent, cost: 2},
	},
}, {
	Thing:     grid.Thing{One: "animal", Many: "animals", Aliases: []string{"herbivores", "prey"}, Glyphs: "~aA", Spacing: 45},
	movesOnto: sim.Nothing,
	eats:      plant,
	defaults: traits{
		start: 2 * percent, startHealth: 90, upkeep: 1,
		breed: activity{above: 62, chance: 50 * percent, cost: 8}, birthHealth: 7,
		move:      activity{above: 62, chance: 75 * percent, cost: 2},
		eatChance: 90 * percent, bite: 93 * percent,
		sowChance: 7 * percent, seedlingHealth: 20,
	},
}, {
	Thing:     grid.Thing{One: "carnivore", Many: "carnivores", Aliases: []string{"predators"}, Glyphs: "^cC", Spacing: 45},
	movesOnto: sim.Nothing,
	eats:      animal,
	defaults: traits{
		start: 2 * percent, startHealth: 100, upkeep: 1,
		breed: activity{above: 62, chance: 3 * percent, cost: 20}, birthHealth: 12, animalChance: 48 * percent,
		move:      activity{above: 62, chance: 50 * percent, cost: 2},
		eatChance: 28 * percent, bite: 50 * percent, killChance: 80 * percent,
		sowChance: 7 * percent, seedlingHealth: 2,
	},
}}

// options returns the options of the table's ith species.
func options(i int) option.Table[config] {
	describe := func(name, help string) sim.Option {
		return sim.Option{Name: table[i].One + "-" + name, Help: help, Of: table[i].One, Fixed: name == "start" || name == "start-health"}
	}
	health := func(name string, least int64, help string, field func(*traits) *int) option.Row[config] {
		o := describe(name, help)
		o.Min, o.Max, o.Default = least, fullHealth, strconv.Itoa(*field(&table[i].defaults))
		return option.Whole(o, func(c *config) *int { return field(&c.traits[i]) })
	}
	chance := func(name, help string, field func(*traits) *option.Chance) option.Row[config] {
		o := describe(name, help)
		o.Default = field(&table[i].defaults).String()
		return option.Probability(o, func(c *config) *option.Chance { return field(&c.traits[i]) })
	}
	return slices.DeleteFunc(option.Table[config]{
		chance("start", "chance that a cell starts as one", func(t *traits) *option.Chance { return &t.start }),
		health("start-health", 1, "health at the start", func(t *traits) *int { return &t.startHealth }),
		health("upkeep", 0, "health lost every step", func(t *traits) *int { return &t.upkeep }),
		chance("gain-chance", "chance to gain health", func(t *traits) *option.Chance { return &t.gainChance }),
		health("gain", 0, "health gained by chance", func(t *traits) *int { return &t.gain }),
		chance("loss-chance", "chance to lose health, if it gains none", func(t *traits) *option.Chance { return &t.lossChance }),
		health("loss", 0, "health lost by chance", func(t *traits) *int { return &t.loss }),
		health("breed-above", 0, "breeds only above this health", func(t *traits) *int { return &t.breed.above }),
		chance("breed-chance", "chance to breed", func(t *traits) *option.Chance { return &t.breed.chance }),
		health("breed-cost", 0, "health spent on breeding", func(t *traits) *int { return &t.breed.cost }),
		health("birth-health", 1, "health of its offspring", func(t *traits) *int { return &t.birthHealth }),
		chance("animal-chance", "chance that its offspring is an animal", func(t *traits) *option.Chance { return &t.animalChance }),
		health("move-above", 0, "moves only above this health", func(t *traits) *int { return &t.move.above }),
		chance("move-chance", "chance to move", func(t *traits) *option.Chance { return &t.move.chance }),
		health("move-cost", 0, "health spent on moving", func(t *traits) *int { return &t.move.cost }),
		chance("eat-chance", "chance to eat a neighbour", func(t *traits) *option.Chance { return &t.eatChance }),
		chance("bite", "share of its food's health that it takes", func(t *traits) *option.Chance { return &t.bite }),
		chance("kill-chance", "chance that a bite takes all", func(t *traits) *option.Chance { return &t.killChance }),
		chance("sow-chance", "chance to plant a seedling", func(t *traits) *option.Chance { return &t.sowChance }),
		health("seedling-health", 1, "health of a seedling that it plants", func(t *traits) *int { return &t.seedlingHealth }),
	}, func(row option.Row[config]) bool { return row.Default == "0" })
}
