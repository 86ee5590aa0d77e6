package round

import "ecobot/bot/internal/record"

// places is how many score: 3 points, 2 and 1.
const places = 3

// award gives points to the first of some answers, which are in order of merit. Those
// that tie share the higher place. The points are parallel to the answers.
func award(answers int, tiesWithPrevious func(i int) bool) (points []int) {
	for i := range answers {
		n := places - i
		if i > 0 && tiesWithPrevious(i) {
			n = points[i-1]
		}
		if n <= 0 {
			break
		}
		points = append(points, n)
	}
	return points
}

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
		if r.Ballot != nil {
			gain.Votes = 1
		} else {
			gain.Predictions = 1
		}
		if err := ch.Credit(gain); err != nil {
			return err
		}
	}
	return nil
}
