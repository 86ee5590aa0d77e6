package predict

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/render"
	"ecobot/sim"
)

// settle moves the world on, and ranks the guesses.
func settle(change *channel.Change, r round.Round[prediction], guesses []round.Answer[guess]) (o round.Outcome, err error) {
	p := r.State
	o.Lead = "The prediction has closed."
	logged := fmt.Sprint("predicted step ", p.Steps)
	var actions []channel.Action
	if !p.Certain {
		seed := round.FreshSeed()
		o.Lead += " The fresh seed for these steps was " + seed.Value + "."
		logged += " with " + seed.String()
		actions = append(actions, channel.Action{Apply: func(change *channel.Change) error {
			s, err := change.Edit()
			if err != nil {
				return err
			}
			return s.World.Set([]sim.Setting{seed})
		}})
	}
	actions = append(actions, channel.Step(p.Steps), channel.Action{Apply: func(change *channel.Change) error {
		if run := change.Scene.Run; run.To-run.From < p.Steps {
			return sim.Errorf("It is void, because the work limit allowed only %s of its %s. Predict fewer steps.", sim.Commas(run.To-run.From), sim.Count(p.Steps, "step"))
		}
		return nil
	}})
	if err := change.Apply(logged, actions...); err != nil {
		return o, err
	}
	truth, err := p.In(change.Scene.World)
	if gone, ok := errors.AsType[*sim.UserError](err); ok {
		o.Title = gone.Message + " Nobody scores."
		return o, nil
	}
	o.Title = fmt.Sprintf("%s after %s: %s.", p.Name, sim.Count(p.Steps, "step"), p.Format(truth))
	if len(guesses) == 0 {
		o.Parts = []card.Part{{Text: "Nobody guessed."}}
		return o, nil
	}
	past := outcome{Quantity: p.Quantity, Truth: truth, Guesses: rank(r.Round, guesses, truth)}
	o.Points, o.Buttons = map[chat.UserID]int{}, []chat.Button{reply.Button("My result", resultVerb, r.ID)}
	spread := &card.Spread{Truth: truth, Hundredths: p.InHundredths()}
	var podium []card.Place
	unnamed := 0
	for i, g := range past.Guesses {
		o.Points[chat.UserID(g.User)], spread.Values = g.Points, append(spread.Values, g.Value)
		if i < round.Places {
			podium = append(podium, card.Place{Place: g.Place, Name: guesses[i].Called(), Detail: "guessed " + p.Format(g.Value), Points: g.Points})
		} else if g.Points > 0 {
			unnamed++
		}
	}
	slices.Sort(spread.Values)
	o.Parts = []card.Part{{Spread: spread}, {Podium: podium}}
	switch {
	case !r.Hosted:
		o.Parts = append(o.Parts, card.Part{Text: "This was for practice: only a host's prediction scores points."})
	case unnamed > 0:
		o.Parts = append(o.Parts, card.Part{Text: fmt.Sprintf("%d more scored too: see `/eco room scores`.", unnamed)})
	case podium[len(podium)-1].Points == 0:
		o.Parts = append(o.Parts, card.Part{Text: "A guess that is far too low or far too high earns no points."})
	}
	return o, keep(change.Channel, r.ID, past)
}

// rank sorts guesses, closest first, and gives each its place and its points.
func rank(r *record.Round, guesses []round.Answer[guess], truth int64) (ranked []rankedGuess) {
	miss := func(a round.Answer[guess]) int64 { return max(a.Given.Value-truth, truth-a.Given.Value) }
	slices.SortStableFunc(guesses, func(a, b round.Answer[guess]) int { return cmp.Compare(miss(a), miss(b)) })
	for i, place := range card.Rank(len(guesses), func(i int) bool { return miss(guesses[i]) == miss(guesses[i-1]) }) {
		g := rankedGuess{User: guesses[i].ID, Value: guesses[i].Given.Value, Place: place}
		if miss(guesses[i]) <= render.FarBeyond(truth) {
			g.Points = round.PointsFor(r, place)
		}
		ranked = append(ranked, g)
	}
	return ranked
}
