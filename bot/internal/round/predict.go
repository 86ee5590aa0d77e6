package round

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/feature/world"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/render"
	"ecobot/sim"
)

// Predict opens a prediction.
func (rs *Rounds) Predict(c *channel.Call, args string) (err error) {
	p := &record.Prediction{Steps: 50, Series: record.Once}
	r := &record.Round{Length: defaultLength, Prediction: p}
	words, settings := sim.SplitWords(syntax.JoinUnit(args))
	for _, s := range settings {
		switch value := strings.ToLower(s.Value); s.Key {
		case "for":
			r.Length, err = syntax.ParseLength(value)
		case "rounds":
			p.Of, err = parseRounds(value)
		default:
			err = sim.Errorf("`predict` has no option %s. Try `/eco predict 50 for=90s`.", sim.Quote(s.Key))
		}
		if err != nil {
			return err
		}
	}
	if i := slices.IndexFunc(words, syntax.IsNumber); i >= 0 {
		if p.Steps, err = syntax.ParseCount(words[i], "predict", 0); err != nil {
			return err
		}
		words = slices.Delete(words, i, i+1)
	}
	return rs.open(c, r, access.ToPredict, func(ch *record.Channel, _ access.Actor) ([]string, error) {
		s, err := channel.CurrentScene(c.Job, ch)
		if err != nil {
			return nil, err
		}
		status := s.World.Status()
		if len(words) > 0 {
			if p.Species, err = findSpecies(status, strings.Join(words, " ")); err != nil {
				return nil, err
			}
		}
		p.Name, p.Now, p.Certain = status.Species[p.Species].Name, status.Species[p.Species].Count, !status.Kind.Random
		return nil, nil
	})
}

// findSpecies takes a species' name, in the singular too, or an alias of the
// option that sets its number.
func findSpecies(status sim.Status, word string) (int, error) {
	if i, err := sim.FindOption(status.Kind.Options, word); err == nil {
		word = status.Kind.Options[i].Name
	}
	keys := speciesKeys(status)
	if i := slices.IndexFunc(keys, func(key string) bool { return key == word || key == word+"s" }); i >= 0 {
		return i, nil
	}
	return 0, sim.Errorf("This world has no %s. You can predict %s.", sim.Quote(word), syntax.ListOf(keys, ""))
}

func speciesKeys(status sim.Status) []string {
	var keys []string
	for _, s := range status.Species {
		keys = append(keys, s.Key)
	}
	return keys
}

// settlePrediction moves the world on, and says what happened. It sorts the guesses,
// closest first.
func settlePrediction(change *channel.Change, r *record.Round, guesses []record.Answer) (settlement, error) {
	p := r.Prediction
	lines, logged := []string{"The prediction has closed."}, fmt.Sprint("predicted step ", p.Steps)
	var actions []channel.Action
	if !p.Certain {
		seed := freshSeed()
		lines[0] += " The fresh seed for these steps was " + seed.Value + "."
		logged += " with " + seed.String()
		actions = append(actions, channel.Action{Apply: func(change *channel.Change) error {
			s, err := change.Edit()
			if err != nil {
				return err
			}
			return s.World.Set([]sim.Setting{seed})
		}})
	}
	actions = append(actions, world.Step(p.Steps), channel.Action{Apply: func(change *channel.Change) error {
		if run := change.Scene.Run; run.To-run.From < p.Steps {
			return sim.Errorf("It is void, because the work limit allowed only %s of its %s. Predict fewer steps.", sim.Commas(run.To-run.From), sim.Count(p.Steps, "step"))
		}
		return nil
	}})
	if err := change.Apply(logged, actions...); err != nil {
		return settlement{}, err
	}
	truth := change.Scene.World.Populations()[p.Species]
	lines = append(lines, fmt.Sprintf("%s after %s: %s.", p.Name, sim.Count(p.Steps, "step"), sim.Commas(truth)))
	if len(guesses) == 0 {
		return settlement{text: strings.Join(append(lines, "Nobody guessed."), "\n")}, nil
	}
	values := make([]int64, len(guesses))
	for i, a := range guesses {
		values[i] = a.Value
	}
	miss := func(a record.Answer) int64 { return max(a.Value-truth, truth-a.Value) }
	slices.SortStableFunc(guesses, func(a, b record.Answer) int { return cmp.Compare(miss(a), miss(b)) })
	result := settlement{buttons: []chat.Button{reply.Button("My result", reply.ResultVerb, r.ID)}}
	outcome := record.Outcome{Name: p.Name, Truth: truth}
	for i, place := range rank(len(guesses), func(i int) bool { return miss(guesses[i]) == miss(guesses[i-1]) }) {
		g := record.Guess{User: guesses[i].ID, Value: guesses[i].Value, Place: place}
		if points := pointsFor(place); points > 0 {
			result.points = append(result.points, points)
		}
		if r.Hosted {
			g.Points = pointsFor(place)
		}
		outcome.Guesses = append(outcome.Guesses, g)
	}
	lines = append(lines, render.Spread(values, truth))
	result.text = strings.Join(append(lines, closest(guesses, result.points, r.Hosted)...), "\n")
	return result, change.Channel.SaveOutcome(outcome)
}

// freshSeed draws a seed that is short enough to type again.
func freshSeed() sim.Setting {
	return sim.Setting{Key: "seed", Value: strconv.Itoa(10_000 + rand.IntN(90_000))}
}

// closest names the best guesses, with their points if the round scores.
func closest(guesses []record.Answer, points []int, scores bool) (lines []string) {
	for i, n := range points[:min(len(points), places)] {
		line := fmt.Sprintf("%s guessed %s", reply.NameOf(guesses[i].Person), sim.Commas(guesses[i].Value))
		if scores {
			line += ": " + sim.Count(n, "point")
		}
		lines = append(lines, line)
	}
	switch {
	case !scores:
		return append(lines, "This was for practice: only a host's prediction scores points.")
	case len(points) > places:
		return append(lines, fmt.Sprintf("%d more scored too: see `/eco room scores`.", len(points)-places))
	}
	return lines
}
