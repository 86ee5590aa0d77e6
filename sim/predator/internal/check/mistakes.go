package check

import "fmt"

// A mistake is a way in which programs often go wrong.
type mistake struct{ name, advice string }

var (
	movesTwice   = mistake{"moves twice in a step", "Critters seem to move more than once in a step. A scan meets one again after it goes down or right, so mark each as moved, or list them all before any moves."}
	usesDiagonal = mistake{"uses diagonal neighbours", "Critters seem to move or breed diagonally. A cell has only four neighbours."}
	wrapsRound   = mistake{"wraps round at the edges", "Critters seem to leave by one edge and come in at the other. The edge is a wall: a critter that picks it stays where it is."}
	zoomiesFirst = mistake{"Zoomies move first", "Your Zoomies seem to move before the Swoopies. Let every Swoopie move before any Zoomie does."}
	doesNotHunt  = mistake{"Swoopies do not hunt", "Your Swoopies seem to move without looking for food. Look at all four neighbours first, and pick a random direction only if none is a Zoomie."}
)

// The names of the mistakes whose advice depends on the task.
const (
	neverStarves  = "Swoopies never starve"
	starvesLate   = "Swoopies starve a step late"
	starvesEarly  = "Swoopies starve a step early"
	neverBreeds   = "Swoopies never breed"
	breedsLate    = "breeds a step late"
	breedsEarly   = "breeds a step early"
	swoopiesLate  = "Swoopies breed a step late"
	swoopiesEarly = "Swoopies breed a step early"
)

// A suspect is the task's rules with a mistake in them.
type suspect struct {
	mistake
	rules
}

// timingSuspects lists the rules with a count that is off. Those with no name are further
// off, and are there to keep a name from being given where the boards leave it open.
func (t Task) timingSuspects() (all []suspect) {
	add := func(m mistake, zoomies, swoopies, starve int) {
		r := rules{zoomieWait: t.ZoomieBreed + zoomies, swoopieWait: t.SwoopieBreed + swoopies, starve: t.Starve + starve}
		if min(r.zoomieWait, r.swoopieWait, r.starve) > 0 {
			all = append(all, suspect{m, r})
		}
	}
	const late, early = " Look for a `>` that should be `>=`.", " Start the count at 0, and add to it once a step."
	starving := func(name string, by int, remedy string) mistake {
		return mistake{name, fmt.Sprintf("Your Swoopies seem to starve when their steps without food reach %d, not %d.%s", t.Starve+by, t.Starve, remedy)}
	}
	add(starving(starvesLate, 1, late), 0, 0, 1)
	add(starving(starvesEarly, -1, early), 0, 0, -1)
	for _, off := range []struct {
		by                    int
		all, swoopies, remedy string
	}{{1, breedsLate, swoopiesLate, late}, {-1, breedsEarly, swoopiesEarly, early}} {
		const advice = "Your %s seem to breed when their count of steps reaches %d, not %d.%s"
		zoomies := mistake{off.all, fmt.Sprintf(advice+" The Swoopies' count may have the same fault.", "Zoomies", t.ZoomieBreed+off.by, t.ZoomieBreed, off.remedy)}
		add(zoomies, off.by, 0, 0)
		add(zoomies, off.by, off.by, 0)
		add(zoomies, off.by, off.by, off.by)
		add(mistake{off.swoopies, fmt.Sprintf(advice, "Swoopies", t.SwoopieBreed+off.by, t.SwoopieBreed, off.remedy)}, 0, off.by, 0)
		add(mistake{}, 0, 2*off.by, 0)
	}
	add(mistake{}, 0, 0, 2)
	immortal, barren, hungry := t.rules(), t.rules(), t.rules()
	if immortal.starve, barren.swoopieWait, hungry.mealHunger = 0, 0, 1; t.Starve > 1 {
		all = append(all, suspect{mistake{starvesEarly, "Your Swoopies seem to starve a step early after a meal. Do not count the step in which one eats as a step without food."}, hungry})
	}
	return append(all,
		suspect{mistake{neverStarves, fmt.Sprintf("No Swoopie of yours seems to starve. Count its steps since its last meal, and remove it when they reach %d.", t.Starve)}, immortal},
		suspect{mistake{neverBreeds, fmt.Sprintf("No Swoopie of yours seems to breed. Count its steps since its birth or its last offspring, and add one beside it when they reach %d.", t.SwoopieBreed)}, barren})
}

// huntingSuspects lists the rules with a mistake in how Swoopies come by their meals.
func (t Task) huntingSuspects() []suspect {
	last, blind := t.rules(), t.rules()
	last.hunting, blind.hunting = huntsLast, wanders
	return []suspect{{zoomiesFirst, last}, {doesNotHunt, blind}}
}

// diagnose returns the one mistake that explains the whole of a run, which the task's rules
// follow only as far as best, or else the zero mistake. It may show that the first board was
// printed after another number of steps than best took it to be, so that is returned too.
func (r *run) diagnose(best attempt) (found mistake, start int) {
	// A mistake in the hunting leaves so much open that it can pass for one in the timing.
	// So it is suspected only if no timing at all would explain the boards, as is the movement.
	suspects := r.huntingSuspects()
	isTiming := r.bestAttempt(rules{zoomieWait: 1, swoopieWait: 1, untimed: true}).reached == len(r.boards)
	if isTiming {
		suspects = r.timingSuspects()
	}
	for _, s := range suspects {
		if s.name != "" && s.name == found.name {
			continue
		}
		if a := r.bestAttempt(s.rules); a.reached == len(r.boards) {
			if s.name == "" || found.name != "" {
				return mistake{}, best.start
			}
			found, start = s.mistake, a.start
		}
	}
	switch {
	case found.name != "":
		return found, start
	case isTiming:
		return mistake{}, best.start
	}
	return r.diagnoseMovement(best), best.start
}

// diagnoseMovement asks how far critters must be allowed to go to explain the boards.
func (r *run) diagnoseMovement(best attempt) mistake {
	// A critter that moves twice often ages twice, so the second pass lets any breed.
	for _, lax := range []rules{
		{hunting: killsAnywhere, zoomieWait: r.ZoomieBreed, swoopieWait: r.SwoopieBreed},
		{hunting: killsNearby, zoomieWait: 1, swoopieWait: 1},
	} {
		// Lax rules explain any crowded board, so it is the first boards that tell movements apart.
		explains := func(m movement) bool {
			lax.movement = m
			first := r.boards[:min(best.reached+4, len(r.boards))]
			return r.attempt(lax, best.start, first).reached == len(first)
		}
		// The later ones can still show that something else is wrong too.
		ifItLasts := func(m movement, found mistake) mistake {
			if lax.movement, lax.hunting = m, killsAnywhere; m == rescanned {
				lax.hunting = chases
			}
			if r.attempt(lax, best.start, r.boards).reached < len(r.boards) {
				return mistake{}
			}
			return found
		}
		if explains(walled) {
			return mistake{}
		}
		onlySwoopiesStray := r.tracker.species == swoopie && r.tracker.match(zoomie, r.tracker.zoomieFate)
		found, how := wrapsRound, wrapped
		switch {
		case explains(wrapped):
		case explains(diagonal):
			found, how = usesDiagonal, diagonal
		case explains(rescanned):
			return ifItLasts(rescanned, movesTwice)
		default:
			continue
		}
		// The Swoopies are so few that their second moves can pass for either of those.
		if onlySwoopiesStray && explains(rescanned) {
			return mistake{}
		}
		return ifItLasts(how, found)
	}
	return mistake{}
}
