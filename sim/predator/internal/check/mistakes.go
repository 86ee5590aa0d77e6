package check

// A mistake is a way in which programs often go wrong.
type mistake struct{ name, advice string }

var (
	movesTwice   = &mistake{"moves twice in a step", "Critters seem to move more than once in a step. A scan meets one again after it goes down or right, so mark each as moved, or list them all before any moves."}
	usesDiagonal = &mistake{"uses diagonal neighbours", "Critters seem to move or breed diagonally. A cell has only four neighbours."}
	wrapsRound   = &mistake{"wraps round at the edges", "Critters seem to leave by one edge and come in at the other. The edge is a wall: a critter that picks it stays where it is."}
	zoomiesFirst = &mistake{"Zoomies move first", "Your Zoomies seem to move before the Swoopies. Let every Swoopie move before any Zoomie does."}
	doesNotHunt  = &mistake{"Swoopies do not hunt", "Your Swoopies seem to move without looking for food. Look at all four neighbours first, and pick a random direction only if none is a Zoomie."}
	neverStarves = &mistake{"Swoopies never starve", "No Swoopie of yours seems to starve. Count its steps since its last meal, and remove it when they reach 3."}
	starvesLate  = &mistake{"Swoopies starve a step late", "Your Swoopies seem to starve after 4 steps without food, not 3. Look for a `>` that should be `>=`."}
	starvesEarly = &mistake{"Swoopies starve a step early", "Your Swoopies seem to starve after 2 steps without food, not 3. Start the count at 0, and add to it once a step."}
	breedsLate   = &mistake{"breeds a step late", "Breeding seems to come a step late. The first Zoomies are born in step 3 and the first Swoopies in step 8. Look for a `>` that should be `>=`."}
	neverBreeds  = &mistake{"Swoopies never breed", "No Swoopie of yours seems to breed. Count its steps since its birth or its last offspring, and add one beside it when they reach 8."}
	breedsEarly  = &mistake{"breeds a step early", "Breeding seems to come a step early. The first Zoomies are born in step 3 and the first Swoopies in step 8. Start the count at 0, and add to it once a step."}
)

// suspects are the assignment's rules with a mistake in the order or the timing.
var suspects = []struct {
	*mistake
	rules
}{
	{zoomiesFirst, rules{walled, huntsLast, 3, 8, 3}},
	{doesNotHunt, rules{walled, wanders, 3, 8, 3}},
	{neverStarves, rules{walled, huntsFirst, 3, 8, 0}},
	{starvesLate, rules{walled, huntsFirst, 3, 8, 4}},
	{starvesEarly, rules{walled, huntsFirst, 3, 8, 2}},
	{breedsLate, rules{walled, huntsFirst, 4, 8, 3}},
	{breedsLate, rules{walled, huntsFirst, 3, 9, 3}},
	{breedsLate, rules{walled, huntsFirst, 4, 9, 3}},
	{breedsLate, rules{walled, huntsFirst, 4, 9, 4}},
	{neverBreeds, rules{walled, huntsFirst, 3, 0, 3}},
	{breedsEarly, rules{walled, huntsFirst, 2, 8, 3}},
	{breedsEarly, rules{walled, huntsFirst, 3, 7, 3}},
	{breedsEarly, rules{walled, huntsFirst, 2, 7, 3}},
}

// diagnose returns the mistake behind a run that the assignment's rules follow only as
// far as best, or nil if it cannot be sure. A mistake may show that the first board
// was printed after another number of steps than best took it to be, so that is returned too.
func (r *run) diagnose(best attempt) (found *mistake, start int) {
	start = best.start
	for _, s := range suspects {
		if s.mistake == found {
			continue
		}
		if a := r.bestAttempt(s.rules, len(r.boards)); a.reached == len(r.boards) {
			if found != nil {
				return nil, best.start
			}
			found, start = s.mistake, a.start
		}
	}
	if found != nil {
		return found, start
	}
	return r.diagnoseMovement(best), best.start
}

// diagnoseMovement asks how far critters must be allowed to go to explain the boards.
func (r *run) diagnoseMovement(best attempt) *mistake {
	// Lax rules explain any crowded board, so there is no use in going far.
	boards := min(best.reached+4, len(r.boards))
	// A critter that moves twice often ages twice, so the second pass lets any breed.
	for _, lax := range []rules{{nil, killsAnywhere, 3, 8, 0}, {nil, killsNearby, 1, 1, 0}} {
		explains := func(movement func() *geometry) bool {
			lax.movement = movement
			return r.attempt(lax, best.start, boards).reached == boards
		}
		if explains(walled) {
			return nil
		}
		onlySwoopiesStray := r.tracker.species == swoopie && r.tracker.match(zoomie, r.tracker.zoomieFate)
		var found *mistake
		switch {
		case explains(wrapped):
			found = wrapsRound
		case explains(diagonal):
			found = usesDiagonal
		case explains(rescanned):
			return movesTwice
		default:
			continue
		}
		// The Swoopies are so few that their second moves can pass for either of those.
		if onlySwoopiesStray && explains(rescanned) {
			return nil
		}
		return found
	}
	return nil
}
