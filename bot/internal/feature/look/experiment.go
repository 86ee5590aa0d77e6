package look

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/render"
	"ecobot/sim"
	"ecobot/sim/catalog"
	"ecobot/sim/experiment"
)

// answerExperiment runs many worlds, and charts how they went.
func answerExperiment(c *channel.Look, args string) (chat.Message, error) {
	plan, note, err := planExperiment(c, args)
	if err != nil {
		return chat.Message{}, err
	}
	var result *experiment.Result
	err = c.Job.DoSlowFor(95, func(ctx context.Context) (err error) { // The rest is for drawing.
		if result, err = plan.Run(ctx, 1, nil); err == nil && result.Runs == 0 {
			return ctx.Err()
		}
		return err
	})
	if err != nil {
		return chat.Message{}, err
	}
	chart, err := render.Sweep(result)
	var table, overTime bytes.Buffer
	err = errors.Join(err, result.WriteCSV(&table), result.WriteStepsCSV(&overTime))
	files := []chat.File{reply.Attach("experiment.png", chart), {Name: "experiment.csv", Data: table.Bytes()}}
	if result.PathSteps != nil {
		files = append(files, chat.File{Name: "over-time.csv", Data: overTime.Bytes()})
	}
	return chat.Message{Text: render.Experiment(result, c.Limits.Text-len(note)) + note, Files: files}, err
}

// planExperiment starts from the channel's world, or from a kind that is named, as on
// the command line. The note is for the reply's end.
func planExperiment(c *channel.Look, args string) (plan *experiment.Plan, note string, err error) {
	r, err := experiment.ParseRequest(args)
	if err != nil {
		return nil, "", err
	}
	if len(r.Words) > 0 {
		plan, err = planForKind(c, r)
		return plan, "", err
	}
	s, err := c.Future()
	if err != nil {
		return nil, "", err
	}
	err = c.Job.Do(func(ctx context.Context) (err error) {
		plan, note, err = planForWorld(ctx, s.World, r, c.Job.Limits())
		return err
	})
	return plan, note, err
}

func planForKind(c *channel.Look, r experiment.Request) (plan *experiment.Plan, err error) {
	name := strings.Join(r.Words, " ")
	kind, err := catalog.Find(name)
	if err != nil {
		return nil, sim.Errorf("%s is neither a change nor an option.%s A change starts with `add`, `remove`, `set` or `species`, and an option is `key=value`. `/eco help experiment` has examples.",
			sim.Quote(name), sim.DidYouMean(r.Words[0], append(channel.KindNames(), "add", "remove", "set", "species", "board")))
	}
	if err := c.Foresee(sim.File{Kind: kind}); err != nil {
		return nil, err
	}
	err = c.Job.Do(func(ctx context.Context) (err error) {
		plan, err = r.PlanKind(ctx, kind, c.Job.Limits())
		return err
	})
	return plan, err
}

func planForWorld(ctx context.Context, w sim.World, r experiment.Request, l sim.Limits) (plan *experiment.Plan, note string, err error) {
	status := w.Status()
	kind := status.Kind
	switch _, described := w.(sim.Designable); {
	case r.Change != "" || r.Board || !described && kind.Random && isHandMade(w, l) && !setsStart(kind, r.Settings):
		plan, err = r.PlanWorld(ctx, w, l)
		return plan, "", err
	case described:
		plan, err = r.PlanWorld(ctx, w, l)
		return plan, "\nEach run starts afresh from this world's description. `/eco experiment board` starts from its board.", err
	case !status.Seeded && !slices.ContainsFunc(slices.Concat(status.Settings, r.Settings), func(s sim.Setting) bool { return namesStart(kind, s) }):
		return nil, "", sim.Errorf("This world was loaded and has no chance in it, so every run would be the same. `/eco identify` says what becomes of it, and `/eco experiment %s` starts each run by chance.", kind.Name)
	}
	note = "\nEach run starts afresh from this world's options, not from its board."
	if kind.Random {
		note += " For that, type `/eco experiment board`."
	}
	plan, err = experiment.NewPlan(kind, append(status.Settings, r.Settings...), l)
	return plan, note, err
}

// isHandMade reports whether a world is at a start that its options do not give, as one
// from a map is.
func isHandMade(w sim.World, l sim.Limits) bool {
	status := w.Status()
	if status.Step > 0 {
		return false
	}
	usual, err := status.Kind.New(append(status.Settings, sim.Setting{Key: "seed", Value: strconv.FormatUint(status.Seed, 10)}), l)
	whole := sim.Fit(status.Frame, l.Side+1, l.Side+1)
	return err != nil || !slices.Equal(usual.View(whole).Cells, w.View(whole).Cells)
}

// setsStart reports whether any setting shapes how a world starts.
func setsStart(kind *sim.Kind, settings []sim.Setting) bool {
	return slices.ContainsFunc(settings, func(s sim.Setting) bool {
		i, err := sim.FindOption(kind.Options, s.Key)
		return err == nil && kind.Options[i].Fixed
	})
}

// namesStart reports whether a setting names a ready-made start, such as a pattern.
func namesStart(kind *sim.Kind, s sim.Setting) bool {
	i, err := sim.FindOption(kind.Options, s.Key)
	return err == nil && kind.Options[i].Type == sim.Word && kind.Options[i].Fixed
}

func suggestExperiment(s command.Typing) []command.Suggestion {
	if s.Kind == nil {
		return s.Offer(experiment.Options())
	}
	if len(s.Words) > 0 {
		change := s
		change.Words = s.Words[1:]
		switch s.Words[0] {
		case "add", "remove":
			return append(command.SuggestThings(change), s.Offer(experiment.Options())...)
		case "set":
			return append(command.SuggestSet(change), s.Offer(experiment.Options())...)
		}
	}
	options := s.Offer(slices.Concat(experiment.Options(), s.Options()))
	if len(s.Words) > 0 || !s.Kind.Random {
		return options
	}
	const whatIf = "a what-if, against a control"
	return append([]command.Suggestion{{Word: "add", Hint: whatIf}, {Word: "remove", Hint: whatIf}, {Word: "set", Hint: whatIf}, {Word: "board", Hint: "start each run from this board"}}, options...)
}
