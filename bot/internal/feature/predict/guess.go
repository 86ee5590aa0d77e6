package predict

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/sim"
)

type guess struct {
	Value int64 `json:"value"`
}

// typeGuess answers the open prediction, and no other kind of round.
func typeGuess(rounds *round.Rounds, c *channel.Call, args string) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	if _, ok := kind.Read(ch.Round); !ok {
		return sim.Errorf("No prediction is open. `/eco predict` opens one.")
	}
	return rounds.Answer(c, ch.Round.ID, round.Input{Text: args})
}

func form(a round.Attempt[prediction, guess]) chat.Form {
	r := a.Round
	label := reply.Clip(fmt.Sprintf("%s after %s", r.State.Name, sim.Count(r.State.Steps, "more step")), 45)
	return chat.Form{Title: "Your guess", Fields: []chat.Field{{Label: label, Hint: "A whole number"}}}
}

func accept(a round.Attempt[prediction, guess]) (guess, error) {
	n, err := sim.ParseWhole("", strings.TrimSuffix(a.Text, "."), 0, math.MaxInt64)
	if err != nil {
		return guess{}, reply.Refusal{Reason: sim.Errorf("A guess is a whole number, 0 or more, such as `/eco answer 400`."), Buttons: a.Round.View.Buttons}
	}
	return guess{n}, nil
}

func confirm(r round.Receipt[prediction, guess]) chat.Message {
	return chat.Message{Text: fmt.Sprintf("Your guess is %s. You may change it until the prediction closes, in %s.", sim.Commas(r.Given.Value), r.Left)}
}

func row(r round.Round[prediction], g guess) record.Row {
	return record.Row{Question: view(r).Title, Answer: strconv.FormatInt(g.Value, 10)}
}
