package check

// rules are what a program is held to: the assignment's, or those with a mistake.
type rules struct {
	movement                movement
	hunting                 hunting
	zoomieWait, swoopieWait int // the steps between offspring, or 0
	starve                  int // the steps without food that kill, or 0
	mealHunger              int // what a Swoopie has at the end of a step in which it eats
	// untimed lets a critter breed, and a hungry Swoopie die, in any step or in none.
	untimed bool
}

// hunting says how Swoopies come by their meals.
type hunting int

const (
	// A Swoopie moves before the Zoomies do, and eats if it can.
	huntsFirst hunting = iota
	// A Swoopie moves after the Zoomies do, and eats if it can.
	huntsLast
	// A Swoopie moves before the Zoomies do, and may pass up a meal.
	wanders

	// The last three serve to judge how critters move, whatever else is wrong. Nobody
	// has to move, eat, breed or starve, and a Swoopie may die at any time.

	// A Zoomie may vanish within two cells of a Swoopie.
	killsNearby
	// Any Zoomie may vanish.
	killsAnywhere
	// The same, and a Swoopie may turn up anywhere, as one can that a scan keeps meeting.
	chases
)

func (h hunting) isLax() bool { return h >= killsNearby }
