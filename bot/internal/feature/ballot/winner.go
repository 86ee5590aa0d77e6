package ballot

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/sim"
)

// settleBallot carries out a ballot's winner, and says what happened.
func (bs *ballots) settleBallot(change *channel.Change, r round.Round[ballot], votes []round.Answer[vote]) (o round.Outcome, err error) {
	if o.Title = "The ballot closed with no votes, so nothing happens."; len(votes) == 0 {
		return o, nil
	}
	b := r.State
	counts := count(b, votes)
	most := slices.Max(counts)
	var leaders []string
	for i, n := range counts {
		if n == most {
			leaders = append(leaders, b.Choices[i])
		}
	}
	winner := leaders[rand.IntN(len(leaders))]
	o.Winner = winner
	o.Title = fmt.Sprintf("%s won the ballot, with %s of %s.", sim.Quote(winner), sim.Commas(int64(most)), sim.Count(len(votes), "vote"))
	if len(leaders) > 1 {
		o.Title = fmt.Sprintf("A tie: %d choices had %s each. %s won the ballot, drawn by lot.", len(leaders), sim.Count(most, "vote"), sim.Quote(winner))
	}
	if winner == waitChoice {
		change.Channel.AddToLog(change.By.Person, "voted to wait")
		o.Title += " The world stays as it is."
		return o, nil
	}
	a, err := bs.parseChoice(winner)
	if err != nil {
		return o, err
	}
	actions, logged := []channel.Action{a}, "voted for "+reply.Clip(winner, 60)
	if a.Steps == 0 && b.Then > 0 {
		actions, logged = append(actions, channel.Step(b.Then)), fmt.Sprint(logged, ", then step ", b.Then)
	}
	return o, change.Apply(logged, actions...)
}

func count(b *ballot, votes []round.Answer[vote]) []int {
	counts := make([]int, len(b.Choices))
	for _, v := range votes {
		counts[v.Given.Choice]++
	}
	return counts
}
