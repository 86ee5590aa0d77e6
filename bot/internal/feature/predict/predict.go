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
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// A prediction is a round that guesses a population.
type prediction struct {
	Steps   int64  `json:"steps"`
	Species int    `json:"species"`           // an index of the world's
	Name    string `json:"name"`              // of the species
	Now     int64  `json:"now"`               // its population
	Certain bool   `json:"certain,omitempty"` // the world has no chance in it
}

var options = syntax.NewOptions(
	syntax.Length("60s", func(o *round.Opening[prediction]) *time.Duration { return &o.Length }),
	syntax.Rounds(func(o *round.Opening[prediction]) *int { return &o.Rounds }),
)

func open(rounds *round.Rounds, c *channel.Call, args string) error {
	o, words, err := options.Parse(args)
	if err != nil {
		return err
	}
	p := prediction{Steps: 50}
	if i := slices.IndexFunc(words, syntax.IsNumber); i >= 0 {
		if p.Steps, err = syntax.ParseCount(words[i], "predict", 0); err != nil {
			return err
		}
		words = slices.Delete(words, i, i+1)
	}
	o.Needs, o.Policy = access.ToPredict, record.Policy{Holds: record.Always, HidesFuture: true}
	o.Prepare = func(ch *record.Channel, _ access.Actor, r round.Round[prediction]) error {
		s, err := channel.CurrentScene(c.Job, ch)
		if err != nil {
			return err
		}
		status := s.World.Status()
		if len(words) > 0 {
			if p.Species, err = findSpecies(s.World, strings.Join(words, " ")); err != nil {
				return err
			}
		}
		p.Name, p.Now, p.Certain = status.Species[p.Species].Name, status.Species[p.Species].Count, !status.Kind.Random
		*r.State = p
		return nil
	}
	return kind.Open(rounds, c, o)
}

func view(r round.Round[prediction]) card.View {
	p := r.State
	return card.View{
		Title:       fmt.Sprintf("%s: %s now. How many after %s?", p.Name, sim.Commas(p.Now), sim.Count(p.Steps, "more step")),
		Answered:    sim.Count(r.Answered, "guess") + " in.",
		Instruction: "Answer privately with `/eco answer N`. You may change your guess. The Guess button does the same.",
		Invitation:  "Answer it with `/eco answer N`. A host can end it with `/eco vote cancel`.",
		Buttons:     []chat.Button{reply.Button("Guess", guessVerb, r.ID)},
	}
}

func next(change *channel.Change, r round.Round[prediction]) (prediction, bool) {
	p := *r.State
	p.Now = change.Scene.World.Populations()[p.Species]
	return p, true
}

// findSpecies takes a species' name, in the singular too, or an alias of the
// option that sets its number.
func findSpecies(w sim.World, word string) (int, error) {
	status := w.Status()
	if i, err := sim.FindOption(status.Kind.Options, word); err == nil {
		word = status.Kind.Options[i].Name
	}
	keys := command.SpeciesKeys(w)
	if i := slices.IndexFunc(keys, func(key string) bool { return key == word || key == word+"s" }); i >= 0 {
		return i, nil
	}
	return 0, sim.Errorf("This world has no %s. You can predict %s.", sim.Quote(word), syntax.ListOf(keys, ""))
}
