// Package student plays the programs that students write for the predator assignment,
// right ones and wrong ones, for the checker's tests. It is built as theirs are, on a
// grid of pointers, and shares no code with the checker or with eco's own world.
package student

import (
	"cmp"
	"math/rand/v2"
)

// A Setup is the numbers that an assignment gives.
type Setup struct{ Rows, Cols, Prey, Predators, PreyBreed, PredatorBreed, StarveAfter int }

// Usual returns the usual numbers, on a board of any size.
func Usual(rows, cols int) Setup { return Setup{rows, cols, 100, 5, 3, 8, 3} }

// A Program is one reading of the assignment, with any mistakes.
type Program struct {
	Setup // It is zero for the usual numbers on 30×30.
	Reading
	Mistakes
}

// A Reading settles what the assignment leaves open. Every Reading is right.
type Reading struct {
	Order          Order
	FirstPrey      bool // A Swoopie eats the first Zoomie that it sees, not a random one.
	FirstNest      bool // An offspring goes on the first empty cell, not a random one.
	TriesOtherWays bool // A critter picks among the directions that are free.
	Starving       Moment
	SwoopieBirths  Moment
	ZoomiesAtOnce  bool // Each Zoomie breeds right after its own move.
	BreedsThenDies bool // If both fall at one moment, breeding comes before starving.
	Blocked        Blocked
	SkipsStart     bool // The first board is printed after the first step.
}

// An Order is the order in which critters take their turns.
type Order int

// The orders.
const (
	ByRows Order = iota
	ByColumns
	Shuffled
)

// A Moment is a point in a step.
type Moment int

// The moments.
const (
	AfterOwnMove Moment = iota
	BeforeZoomiesMove
	AfterZoomiesMove
	AfterZoomiesBreed
)

// Blocked says when a breeder with no room tries again.
type Blocked int

// What a blocked breeder does.
const (
	NextStep Blocked = iota
	InThreeSteps
	AfterWholeWait
)

// A Species is a set of the two species.
type Species int

// The species. They are also the values of a [Board]'s cells.
const (
	Zoomies Species = 1 << iota
	Swoopies
	Both = Zoomies | Swoopies
)

// Mistakes are what a program gets wrong, and for which species.
type Mistakes struct {
	MovesTwice   Species // A scan moves whoever it finds, even if they have moved.
	AgesPerMove  bool    // With MovesTwice, every move counts as a step.
	Diagonal     Species
	Wraps        Species
	Still        Species // They never wander.
	Tramples     bool    // A Zoomie moves on to another, which is lost.
	ZoomiesFirst bool
	Blind        bool // A Swoopie picks a direction, and eats what happens to be there.
	NeverEats    bool
	HungryMeal   bool // The step in which a Swoopie eats counts as one without food.
	Unseen       bool // A Swoopie is drawn as an empty cell.
	Overlaps     bool // The first critters are placed without looking.

	// These are added to the steps that the assignment gives.
	ZoomieWait, SwoopieWait, Starve int
}

// RandomReading draws one of the readings.
func RandomReading(r *rand.Rand) Reading {
	flip := func() bool { return r.IntN(2) == 0 }
	return Reading{
		Order: Order(r.IntN(3)), FirstPrey: flip(), FirstNest: flip(), TriesOtherWays: r.IntN(4) == 0,
		Starving: Moment(r.IntN(4)), SwoopieBirths: Moment(r.IntN(4)), ZoomiesAtOnce: flip(), BreedsThenDies: flip(),
		Blocked: Blocked(r.IntN(3)), SkipsStart: flip(),
	}
}

// A Board says which species is on each cell, or 0 for none.
type Board [][]Species

// Run returns the boards that the program prints in so many steps.
func (p Program) Run(r *rand.Rand, steps int) []Board {
	p.Setup = cmp.Or(p.Setup, Usual(30, 30))
	w := &world{Program: p, random: r, grid: make([]*critter, p.Rows*p.Cols)}
	w.scatter(Swoopies, p.Predators)
	w.scatter(Zoomies, p.Prey)
	var boards []Board
	if !p.SkipsStart {
		boards = append(boards, w.board())
	}
	for range steps {
		w.step()
		boards = append(boards, w.board())
	}
	return boards
}
