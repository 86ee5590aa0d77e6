package vitality

import (
	"ecobot/sim"
	"ecobot/sim/internal/grid"
	"ecobot/sim/option"
)

// A living cell's state is its health. During a step, the constant waiting is added
// to it until the creature has had its turn. That way no turn goes to a newborn, and
// none goes twice to a creature that has moved to where another died.
const (
	fullHealth = 100
	waiting    = 128
)

// step gives every living thing one turn, in random order. The order of its
// draws is part of every seed's history, so it must never change.
func step(g *grid.Grid, c *config) {
	living := 0
	for at, cell := range g.Cells {
		alive := grid.One(cell.Content() >= plant)
		g.Cells[at] = cell.Plus(alive * waiting)
		g.Scratch[living] = grid.Place(at)
		living += alive
	}
	for _, at := range g.Dice.Shuffled(g.Scratch[:living]) {
		if cell := g.Cells[at]; cell.State() >= waiting {
			i := cell.Content() - plant
			actor := creature{g, &table[i], &c.traits[i], cell.Content(), at, cell.State() - waiting}
			actor.live()
		}
	}
}

// A creature is a living thing during its turn.
type creature struct {
	*grid.Grid
	*species
	*traits
	content sim.Content
	at      grid.Place
	health  int
}

// live is the one behaviour of every species. It stops as soon as it is dead.
func (c *creature) live() {
	c.health -= c.upkeep
	if c.health > 0 {
		c.weather()
	}
	if c.able(c.breed) {
		c.reproduce()
	}
	if c.able(c.move) {
		c.roam()
	}
	if c.tries(c.eatChance) {
		c.eat()
	}
	if c.tries(c.sowChance) {
		c.sow()
	}
	if c.health > 0 {
		c.Cells[c.at] = grid.NewCell(c.content, c.health)
	} else {
		c.Put(c.at, grid.Empty)
		c.Events[withered]++
	}
}

func (c *creature) able(a activity) bool { return c.health > a.above && c.Dice.Happens(a.chance) }

func (c *creature) tries(chance option.Chance) bool { return c.health > 0 && c.Dice.Happens(chance) }

func (c *creature) beside(content sim.Content) (grid.Place, bool) {
	return c.Beside(c.at, c.Ways[:], content)
}

func (c *creature) weather() {
	if c.Dice.Happens(c.gainChance) {
		c.health = min(c.health+c.gain, fullHealth)
	} else if c.Dice.Happens(c.lossChance) {
		c.health -= c.loss
	}
}

func (c *creature) reproduce() {
	if nest, ok := c.beside(sim.Nothing); ok {
		offspring := c.content
		if c.Dice.Happens(c.animalChance) {
			offspring = animal
		}
		c.Put(nest, grid.NewCell(offspring, c.birthHealth))
		c.Events[born]++
		c.health -= c.breed.cost
	}
}

func (c *creature) roam() {
	if to, ok := c.beside(c.movesOnto); ok {
		c.Put(to, c.Cells[c.at])
		c.Put(c.at, grid.Empty)
		c.at = to
		c.health -= c.move.cost
	}
}

// eat takes a share of a neighbour's health, rounded up, or all of it.
func (c *creature) eat() {
	food, ok := c.beside(c.eats)
	if !ok {
		return
	}
	all := c.Cells[food].State() % waiting
	taken := (all*int(c.bite) + int(option.Certain) - 1) / int(option.Certain)
	if c.Dice.Happens(c.killChance) {
		taken = all
	}
	c.health = min(c.health+taken, fullHealth)
	if taken < all {
		c.Cells[food] = c.Cells[food].Plus(-taken)
	} else {
		c.Put(food, grid.Empty)
		c.Events[eaten]++
	}
}

func (c *creature) sow() {
	if bed, ok := c.beside(sim.Nothing); ok {
		c.Put(bed, grid.NewCell(plant, c.seedlingHealth))
		c.Events[sown]++
	}
}
