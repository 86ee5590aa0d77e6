package round

import (
	"math/rand/v2"
	"strconv"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/sim"
)

// Places is how many score: 3 points, 2 and 1.
const Places = 3

// PointsFor returns the points for a place in a round. Only a host's round scores:
// otherwise a member could earn marks by answering rounds of their own.
func PointsFor(r *record.Round, place int) int {
	if !r.Hosted {
		return 0
	}
	return max(Places+1-place, 0)
}

// credit records who took part in the open round. A member's counts only if two did.
func (k *Kind[S, A]) credit(ch *record.Channel, answers []Answer[A], points map[chat.UserID]int) error {
	if !ch.Round.Hosted && len(answers) < 2 {
		return nil
	}
	for _, a := range answers {
		if err := ch.Credit(a.Person, k.Tally, points[chat.UserID(a.ID)]); err != nil {
			return err
		}
	}
	return nil
}

// FreshSeed draws a seed that nobody can have tried, and that is short enough to type again.
func FreshSeed() sim.Setting {
	return sim.Setting{Key: "seed", Value: strconv.Itoa(10_000 + rand.IntN(90_000))}
}
