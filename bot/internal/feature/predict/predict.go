package predict

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// A prediction is a round that guesses a number about the world.
type prediction struct {
	sim.Quantity
	Steps   int64 `json:"steps"`
	Now     int64 `json:"now"`
	Certain bool  `json:"certain,omitempty"` // the world has no chance in it
}

var options = syntax.NewOptions(
	syntax.Length("60s", func(o *round.Opening[prediction]) *time.Duration { return &o.Length }),
	syntax.Rounds(func(o *round.Opening[prediction]) *int { return &o.Rounds }),
)

// parse returns the steps in the prediction, and the words that name what is to be guessed.
func parse(args string) (o round.Opening[prediction], p prediction, subject string, err error) {
	o, words, err := options.Parse(args)
	p.Steps = 50
	if i := slices.IndexFunc(words, syntax.IsNumber); i >= 0 && err == nil {
		p.Steps, err = syntax.ParseCount(words[i], "predict", 0)
		words = slices.Delete(words, i, i+1)
	}
	return o, p, strings.Join(words, " "), err
}

func check(args string, w sim.World) error {
	_, _, subject, err := parse(args)
	if err == nil && w != nil {
		_, err = sim.FindQuantity(w, subject)
	}
	return err
}

func open(rounds *round.Rounds, c *channel.Call, args string) error {
	o, p, subject, err := parse(args)
	if err != nil {
		return err
	}
	o.Needs, o.Policy = access.ToPredict, record.Policy{Holds: record.Always, HidesFuture: true}
	o.Prepare = func(ch *record.Channel, _ access.Actor, r round.Round[prediction]) error {
		s, err := channel.CurrentScene(c.Job, ch)
		if err != nil {
			return err
		}
		if p.Quantity, err = sim.FindQuantity(s.World, subject); err != nil {
			return err
		}
		p.Now, err = p.In(s.World)
		p.Certain = !s.World.Status().Kind.Random
		*r.State = p
		return err
	}
	return kind.Open(rounds, c, o)
}

func view(r round.Round[prediction]) card.View {
	p, asked := r.State, "How many"
	if p.InHundredths() {
		asked = "What will it be"
	}
	return card.View{
		Title:       fmt.Sprintf("%s: %s now. %s after %s?", p.Name, p.Format(p.Now), asked, sim.Count(p.Steps, "more step")),
		Answered:    sim.Count(r.Answered, "guess") + " in.",
		Instruction: "Answer privately with `/eco answer N`. You may change your guess. The Guess button does the same.",
		Invitation:  "Answer it with `/eco answer N`. A host can end it with `/eco vote cancel`.",
		Buttons:     []chat.Button{reply.Button("Guess", guessVerb, r.ID)},
	}
}

func next(change *channel.Change, r round.Round[prediction]) (prediction, bool) {
	p := *r.State
	now, err := p.In(change.Scene.World)
	p.Now = now
	return p, err == nil
}
