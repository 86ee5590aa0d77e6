package lab

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/internal/work"
	"ecobot/render/graph"
	"ecobot/sim"
	"ecobot/sim/option"
	"ecobot/sim/stat"
)

const (
	// controlRuns are made with nothing changed, to show what chance alone does.
	controlRuns = 10
	// mostWork bounds the cells of a world times the steps of one run.
	mostWork = 12_000_000
	// slice is about the longest that a lab holds its channel's turn and its slot at a time.
	slice = 2 * time.Second
)

// A trial is a round in which each person picks a value of one option, to be run on a copy of the world.
type trial struct {
	Outcome  sim.Quantity `json:"outcome"`
	Key      string       `json:"key"`
	Help     string       `json:"help"`
	Min      float64      `json:"min"`
	Max      float64      `json:"max"`
	Stride   float64      `json:"stride"` // 1, unless the option is a chance
	Steps    int64        `json:"steps"`
	Secret   uint64       `json:"secret"`
	Controls []run        `json:"controls,omitempty"`
}

// A run is of one copy of the world.
type run struct {
	Value   float64  `json:"value"`
	Done    bool     `json:"done,omitempty"`
	Outcome *float64 `json:"outcome,omitempty"` // nil for a gene or a trait whose species has died out
}

var tryLab = &lab[trial, run]{
	heading: heading{
		word: "try", usage: "KEY [SPECIES] [steps=300]", summary: "Each picks a value of one option, which eco runs on a copy of the world",
		options: syntax.NewOptions(lengthOption("60s"), stepsOption("300", "steps in each run")),
	},
	policy: record.Policy{Slow: true},
	begin:  beginTrial,
	Kind: round.Kind[trial, run]{
		Name: "try lab", Noun: "value", Tally: "labs",
		View: viewTrial, Accept: acceptValue, Settle: settleTrial,
		Form: func(a round.Attempt[trial, run]) chat.Form {
			t := a.Round.State
			return numberForm("Your value", t.Key, &chat.Range{Min: t.Min, Max: t.Max, Step: t.Stride})
		},
		Confirm: func(r round.Receipt[trial, run]) chat.Message {
			return chat.Message{Text: fmt.Sprintf("Your copy of the world will run with `%s` when the lab closes, in %s. You may change it until then.", r.Round.State.setting(r.Given), r.Left)}
		},
		Row: func(r round.Round[trial], x run) record.Row {
			row := record.Row{Question: r.View.Title, Answer: r.State.setting(x).Value}
			if x.Outcome != nil {
				row.Columns = []record.Column{column("outcome", *x.Outcome)}
			}
			return row
		},
	},
}

// variables names the options that a class can vary: the numbers that a running world can change.
func variables(options []sim.Option) (names []string) {
	for _, o := range options {
		if !o.Fixed && (o.Type == sim.Whole || o.Type == sim.Chance) {
			names = append(names, o.Name)
		}
	}
	return names
}

func beginTrial(_ *channel.Change, w sim.World, p plan) (t trial, err error) {
	status, options := w.Status(), sim.OptionsOf(w)
	names, cells := variables(options), status.Bounds.Rows*status.Bounds.Cols
	switch {
	case !status.Kind.Random || names == nil:
		return t, sim.Errorf("That lab needs a world with chance in it. `/eco new ecosystem scenario=capacity` starts one that suits it.")
	case cells*p.steps > mostWork:
		return t, sim.Errorf("This world is too large to run so far for each person. Use `steps=%d` or less.", mostWork/cells)
	}
	choose := "Choose one such as " + syntax.ListOf(names[:min(len(names), 6)], "") + "."
	if len(p.words) == 0 {
		return t, sim.Errorf("Say which option the class is to vary, as in `/eco lab try %s`. %s", names[0], choose)
	}
	i, err := sim.FindOption(options, p.words[0])
	if err != nil {
		return t, err
	}
	o := options[i]
	if !slices.Contains(names, o.Name) {
		return t, sim.Errorf("`%s` is not a number that a running world can change. %s", o.Name, choose)
	}
	t = trial{Key: o.Name, Help: o.Help, Min: float64(o.Min), Max: float64(o.Max), Stride: 1, Steps: p.steps, Secret: newSecret()}
	if o.Type == sim.Chance {
		t.Min, t.Max, t.Stride = 0, 1, 0.01
	}
	if p.words = p.words[1:]; len(p.words) == 0 && slices.ContainsFunc(status.Species, func(s sim.Species) bool { return s.Key == o.Of }) {
		p.words = []string{o.Of}
	}
	t.Outcome, err = findQuantity(w, p.words)
	return t, err
}

func (t trial) setting(x run) sim.Setting {
	return sim.Setting{Key: t.Key, Value: strconv.FormatFloat(x.Value, 'f', -1, 64)}
}

func (t trial) format(outcome float64) string {
	if t.Outcome.InHundredths() {
		return fmt.Sprintf("%.2f", outcome)
	}
	return number(outcome)
}

func viewTrial(r round.Round[trial]) card.View {
	t := r.State
	v := view(r.Round, fmt.Sprintf("What does `%s` do to %s, after %s? Pick a value from %g to %g.", t.Key, t.Outcome.Name, sim.Count(t.Steps, "step"), t.Min, t.Max),
		"Press Pick a value, or type `/eco answer N`. Try for one that nobody else will pick.", round.FormButton("Pick a value", r.Round))
	v.Parts = []card.Part{{Text: fmt.Sprintf("`%s`: %s.", t.Key, t.Help)}}
	return v
}

func acceptValue(a round.Attempt[trial, run]) (x run, err error) {
	t := a.Round.State
	text := strings.TrimLeft(strings.TrimPrefix(strings.ToLower(a.Text), t.Key), " =:")
	if t.Stride == 1 {
		n, err := parseWhole(a.Round.Round, "`"+t.Key+"`", text, int(t.Min), int(t.Max))
		if x.Value = float64(n); err != nil {
			return x, err
		}
	} else {
		chance, err := option.ParseChance(t.Key, strings.NewReplacer(",", ".", " ", "").Replace(text))
		if x.Value = float64(chance) / float64(option.Certain); err != nil {
			return x, reply.Refusal{Reason: err, Buttons: a.Round.View.Buttons}
		}
	}
	// A value may be in range and not go with the world's other options, which would cancel everybody's runs.
	s, err := channel.OwnScene(a.Call.Job, a.Channel)
	if err != nil {
		return x, err
	}
	return x, s.World.Set([]sim.Setting{t.setting(x)})
}

// runCopy makes the nth run, which has chance of its own, with some settings changed.
func (t trial) runCopy(job *work.Job, w sim.World, n int, x *run, changed ...sim.Setting) error {
	return job.DoSlow(func(ctx context.Context) error {
		w := w.Clone()
		if err := w.Set(append(changed, sim.Setting{Key: "seed", Value: strconv.FormatUint(t.Secret/2+uint64(n), 10)})); err != nil {
			return err
		}
		if _, err := w.Advance(ctx, t.Steps); err != nil {
			return err
		}
		x.Done = true
		if value, gone := t.Outcome.In(w); gone == nil && t.Outcome.InHundredths() {
			x.Outcome = new(float64(value) / 100)
		} else if gone == nil {
			x.Outcome = new(float64(value))
		}
		return nil
	})
}

// settleTrial makes runs for one slice, and keeps those that are done in the state and the answers.
func settleTrial(change *channel.Change, r round.Round[trial], runs []round.Answer[run]) (o round.Outcome, err error) {
	if len(runs) == 0 {
		return noResult("Nobody picked a value, so there is nothing to run."), nil
	}
	s, err := channel.CurrentScene(change.Job, change.Channel)
	if err != nil {
		return o, err
	}
	t, began := r.State, time.Now()
	for err == nil && time.Since(began) < slice {
		i := slices.IndexFunc(runs, func(a round.Answer[run]) bool { return !a.Given.Done })
		switch n := len(t.Controls); {
		case n < controlRuns:
			t.Controls = append(t.Controls, run{})
			err = t.runCopy(change.Job, s.World, n, &t.Controls[n])
		case i >= 0:
			if err = t.runCopy(change.Job, s.World, n+i, &runs[i].Given, t.setting(runs[i].Given)); err == nil {
				err = round.Amend(change.Channel, runs[i])
			}
		default:
			return t.conclude(change.Channel, runs), nil
		}
	}
	return round.Outcome{Unfinished: true}, err
}

func (t trial) conclude(ch *record.Channel, runs []round.Answer[run]) round.Outcome {
	var xs, ys, controls []float64
	for _, a := range runs {
		outcome := "nothing, since they died out"
		if y := a.Given.Outcome; y != nil {
			xs, ys, outcome = append(xs, a.Given.Value), append(ys, *y), t.format(*y)
		}
		keepNote(ch, a.Person, "With `%s`, after %s, %s came to %s.", t.setting(a.Given), sim.Count(t.Steps, "step"), t.Outcome.Name, outcome)
	}
	for _, c := range t.Controls {
		if c.Outcome != nil {
			controls = append(controls, *c.Outcome)
		}
	}
	if xs == nil || len(controls) < 2 {
		return noResult("The species died out in too many of the runs to measure " + t.Outcome.Name + ".")
	}
	title := "Only one value of `%[2]s` was tried, and it takes several to see what that does to %[1]s."
	if slices.Min(xs) < slices.Max(xs) {
		title = [...]string{
			stat.Flat:   "%s: no effect of `%s` shows. The results differ by little more than chance.",
			stat.Rises:  "%s: on the whole, higher with more `%s`, by more than chance could explain.",
			stat.Falls:  "%s: on the whole, lower with more `%s`, by more than chance could explain.",
			stat.Uneven: "%s: the results differ by more than chance, but do not steadily rise or fall with `%s`.",
		}[stat.FindTrend(xs, ys, controls)]
	}
	chart := graph.Scatter(t.Outcome.Name+" against "+t.Key, t.Key, "after "+sim.Count(t.Steps, "step"), xs, ys)
	chart.Levels = []graph.Level{{Label: "With nothing changed", At: stat.Mean(controls)}}
	return result(fmt.Sprintf(title, t.Outcome.Name, t.Key), fmt.Sprintf("Each point is one person's run, and they went from %s to %s. In %d runs with nothing changed, chance alone gave %s to %s.",
		t.format(slices.Min(ys)), t.format(slices.Max(ys)), len(controls), t.format(slices.Min(controls)), t.format(slices.Max(controls))), chart)
}
