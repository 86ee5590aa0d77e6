package round

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/feature/world"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// settleBallot carries out a ballot's winner, and says what happened.
func (rs *Rounds) settleBallot(change *channel.Change, b *record.Ballot, votes []record.Answer) (string, error) {
	if len(votes) == 0 {
		return "The ballot closed with no votes, so nothing happens.", nil
	}
	counts := make([]int, len(b.Choices))
	for _, v := range votes {
		counts[v.Value]++
	}
	most := slices.Max(counts)
	var leaders []string
	for i, n := range counts {
		if n == most {
			leaders = append(leaders, b.Choices[i])
		}
	}
	winner := leaders[rand.IntN(len(leaders))]
	result := fmt.Sprintf("%s won the ballot, with %s of %s.", sim.Quote(winner), sim.Commas(int64(most)), sim.Count(len(votes), "vote"))
	if len(leaders) > 1 {
		result = fmt.Sprintf("A tie: %d choices had %s each. %s won the ballot, drawn by lot.", len(leaders), sim.Count(most, "vote"), sim.Quote(winner))
	}
	if winner == waitChoice {
		change.Channel.AddToLog(change.By.Person, "voted to wait")
		return result + " The world stays as it is.", nil
	}
	a, err := rs.parseChoice(winner)
	if err != nil {
		return result, err
	}
	actions, logged := []channel.Action{a}, "voted for "+reply.Clip(winner, 60)
	if a.Steps == 0 && b.Then > 0 {
		actions, logged = append(actions, world.Step(b.Then)), fmt.Sprint(logged, ", then step ", b.Then)
	}
	return result, change.Apply(logged, actions...)
}
