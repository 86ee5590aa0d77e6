package round

import "ecobot/bot/internal/channel/record"

// places is how many score: 3 points, 2 and 1.
const places = 3

// rank gives a place, from 1, to each of some answers that are in order of merit.
// Those that tie share the higher place.
func rank(answers int, tiesWithPrevious func(i int) bool) []int {
	ranks := make([]int, answers)
	for i := range ranks {
		if ranks[i] = i + 1; i > 0 && tiesWithPrevious(i) {
			ranks[i] = ranks[i-1]
		}
	}
	return ranks
}

func pointsFor(place int) int { return max(places+1-place, 0) }

// credit records who took part in the open round, and adds the points of the first
// answers. Only a host's round scores, and a member's counts at all only if two took
// part: otherwise a member could earn marks by answering rounds of their own.
func credit(ch *record.Channel, answers []record.Answer, points []int) error {
	r := ch.Round
	if !r.Hosted && len(answers) < 2 {
		return nil
	}
	for i, a := range answers {
		gain := record.Score{Person: a.Person}
		if r.Hosted && i < len(points) {
			gain.Points = points[i]
		}
		switch {
		case r.Ballot != nil:
			gain.Votes = 1
		case r.Contest != nil:
			gain.Contests = 1
		default:
			gain.Predictions = 1
		}
		if err := ch.Credit(gain); err != nil {
			return err
		}
	}
	return nil
}
