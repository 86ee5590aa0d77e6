package predict

import (
	"fmt"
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
	hint, _ := r.State.Form()
	return chat.Form{Title: "Your guess", Fields: []chat.Field{{Label: label, Hint: reply.Capitalised(hint)}}}
}

func accept(a round.Attempt[prediction, guess]) (guess, error) {
	n, ok := a.Round.State.Parse(a.Text)
	if !ok {
		form, example := a.Round.State.Form()
		return guess{}, reply.Refusal{Reason: sim.Errorf("A guess is %s, such as `/eco answer %s`.", form, example), Buttons: a.Round.View.Buttons}
	}
	return guess{n}, nil
}

func confirm(r round.Receipt[prediction, guess]) chat.Message {
	return chat.Message{Text: fmt.Sprintf("Your guess is %s. You may change it until the prediction closes, in %s.", r.Round.State.Format(r.Given.Value), r.Left)}
}

func row(r round.Round[prediction], g guess) record.Row {
	return record.Row{Question: view(r).Title, Answer: strings.ReplaceAll(r.State.Format(g.Value), ",", "")}
}
