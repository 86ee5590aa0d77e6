package look

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"ecobot/bot/internal/chat"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/session"
	"ecobot/render"
	"ecobot/sim"
	"ecobot/sim/catalog"
	"ecobot/sim/experiment"
)

// Experiment runs many worlds, and charts how they went.
func Experiment(c *session.ReadOnly, args string) (chat.Message, error) {
	plan, note, err := planExperiment(c, args)
	if err != nil {
		return chat.Message{}, err
	}
	var result *experiment.Result
	err = c.Job.DoSlowFor(95, func(ctx context.Context) (err error) { // the rest is for drawing
		if result, err = plan.Run(ctx, 1, nil); err == nil && result.Runs == 0 {
			return ctx.Err()
		}
		return err
	})
	if err != nil {
		return chat.Message{}, err
	}
	var table bytes.Buffer
	if err := result.WriteCSV(&table); err != nil {
		return chat.Message{}, err
	}
	chart, err := render.Sweep(result)
	return chat.Message{
		Text:  render.Experiment(result, c.Limits.Text-len(note)) + note,
		Files: []chat.File{reply.Attach("experiment.png", chart), {Name: "experiment.csv", Data: table.Bytes()}},
	}, err
}

// planExperiment starts from the options of the channel's world, or from the defaults of
// a kind that is named, as on the command line. The note is for the reply's end.
func planExperiment(c *session.ReadOnly, args string) (plan *experiment.Plan, note string, err error) {
	words, settings := sim.SplitWords(args)
	if len(words) > 0 {
		kind, err := catalog.Find(strings.Join(words, " "))
		if err != nil {
			return nil, "", sim.Errorf("%s is not an option. Write each as `key=value`, such as `/eco experiment starve=2,3,4`.", sim.Quote(strings.Join(words, " ")))
		}
		plan, err = experiment.NewPlan(kind, settings, c.Job.Limits())
		return plan, "", err
	}
	s, err := c.Scene()
	if err != nil {
		return nil, "", err
	}
	status := s.World.Status()
	settings = append(status.Settings, settings...)
	if !status.Seeded && !slices.ContainsFunc(settings, func(s sim.Setting) bool { return namesStart(status.Kind, s) }) {
		return nil, "", sim.Errorf("This world was loaded and has no chance in it, so every run would be the same. `/eco identify` says what becomes of it, and `/eco experiment %s` starts each run by chance.", status.Kind.Name)
	}
	plan, err = experiment.NewPlan(status.Kind, settings, c.Job.Limits())
	return plan, "\nEach run starts afresh from this world's options, not from its board.", err
}

// namesStart says whether a setting names a ready-made start, such as a pattern.
func namesStart(kind *sim.Kind, s sim.Setting) bool {
	i, err := sim.FindOption(kind.Options, s.Key)
	return err == nil && kind.Options[i].Type == sim.Word && kind.Options[i].Fixed
}
