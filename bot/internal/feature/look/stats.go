package look

import (
	"context"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/internal/work"
	"ecobot/render"
	"ecobot/sim"
)

// answerStats sums up the populations, over all the steps or a range of them. It draws the
// chart that is named, or else the most telling one.
func answerStats(c *channel.Look, args string) (chat.Message, error) {
	name, steps, err := parseStats(args)
	if err != nil {
		return chat.Message{}, err
	}
	return showChart(c, steps, func(charts []render.WorldChart) (int, error) { return render.FindChart(charts, name) }, name == "")
}

// pressChart answers a board's Chart button, or a button for one chart. A member gets
// that one privately, so that a class can browse them without flooding the channel.
func pressChart(call *channel.Call, n reply.Numbers) error {
	return command.Looks(work.Look, func(c *channel.Look, _ string) (chat.Message, error) {
		if n[0] == 0 {
			return answerStats(c, "")
		}
		c.Private = c.Private || !c.Actor(c.Stored).Host
		return showChart(c, stepRange{from: int64(n[1]), to: int64(n[2])}, func(charts []render.WorldChart) (int, error) {
			if i := slices.IndexFunc(charts, func(chart render.WorldChart) bool { return chartNumber(chart) == n[0] }); i >= 0 {
				return i, nil
			}
			return 0, sim.Errorf("The world has changed, and no longer has that chart. `/eco stats` has the ones that it does.")
		}, false)
	})(call, "")
}

// chartNumber stands for a chart in its button. A place in the list would not do, since that can change.
func chartNumber(c render.WorldChart) uint64 { return 1 + uint64(crc32.ChecksumIEEE([]byte(c.Key))) }

// showChart draws the chart that pick chooses, with a button for each of the others.
func showChart(c *channel.Look, steps stepRange, pick func([]render.WorldChart) (int, error), withSummary bool) (m chat.Message, err error) {
	const mostButtons = 10
	s, err := c.Scene()
	if err != nil {
		return m, err
	}
	series, err := steps.of(&s.Series)
	if err != nil {
		return m, err
	}
	charts := c.Viewer().WorldCharts(s.World.Status(), series)
	shown, err := pick(charts)
	if err != nil {
		return m, err
	}
	if m.Text = charts[shown].Caption(); withSummary {
		m.Text = c.Viewer().Stats(s.World.Status(), series)
	}
	if withSummary && series == &s.Series {
		m.Text += closerLook(series)
	}
	for i, chart := range charts {
		if i != shown && len(m.Buttons) < mostButtons {
			m.Buttons = append(m.Buttons, reply.Button(chart.Title, chartVerb, chartNumber(chart), uint64(steps.from), uint64(steps.to)))
		}
	}
	err = c.Job.DoSlow(func(context.Context) error {
		picture, err := charts[shown].Draw()
		m.Files = []chat.File{reply.Attach(charts[shown].Key+".png", picture)}
		return err
	})
	return m, err
}

// closerLook offers a range of steps once they are too many for a phone to show one cycle clearly.
func closerLook(s *sim.Series) string {
	const crowded = 400
	if s.Steps[len(s.Steps)-1]-s.Steps[0] < crowded {
		return ""
	}
	return "\nFor a closer look, type `/eco stats last 150`."
}

// A stepRange is the steps from one to another, or else the last so many.
type stepRange struct{ from, to, last int64 }

var (
	rangeWord = regexp.MustCompile(`^(?:\PL|(?:the|steps?|last|from|to)(?:\d|$))`)
	lastSteps = regexp.MustCompile(`^(?:(?:the )?last ?)?(\d[\d,]*)(?: steps?)?$`)
	fromTo    = regexp.MustCompile(`^(?:steps? )?(?:(?:from )?(?:step )?(\d[\d,]*?),? ?)??(?:(?:to|-|–|—|\.\.+|…| ) ?(?:step )?(\d[\d,]*))?$`)
)

// parseStats reads a chart's name, and "100 to 300", "100-300", "from 100", "to 300" or
// "last 150". A number alone is the last so many steps.
func parseStats(args string) (name string, r stepRange, err error) {
	r.to = syntax.MaxSteps
	read := func(into *int64, text string, least int64) {
		if text != "" && err == nil {
			*into, err = sim.ParseWhole("A step", text, least, syntax.MaxSteps)
		}
	}
	words := strings.Fields(strings.NewReplacer("=", " ", ":", " ").Replace(strings.ToLower(args)))
	name = strings.Join(slices.DeleteFunc(slices.Clone(words), rangeWord.MatchString), " ")
	text := strings.Join(slices.DeleteFunc(words, func(word string) bool { return !rangeWord.MatchString(word) }), " ")
	if m := lastSteps.FindStringSubmatch(text); m != nil {
		read(&r.last, m[1], 1)
	} else if m := fromTo.FindStringSubmatch(text); m != nil {
		read(&r.from, m[1], 0)
		read(&r.to, m[2], 0)
	} else {
		err = sim.Errorf("`stats` takes a range of steps, not %s. Try `/eco stats 0 to 100`, `/eco stats last 150` or just `/eco stats`.", sim.Quote(args))
	}
	r.from, r.to = min(r.from, r.to), max(r.from, r.to)
	return name, r, err
}

// of returns the part of a series that is in the range, and settles where the range starts.
func (r *stepRange) of(s *sim.Series) (*sim.Series, error) {
	if r.last > 0 {
		r.from = max(s.Steps[len(s.Steps)-1]-r.last, 0)
	}
	if r.from <= s.Steps[0] && r.to == syntax.MaxSteps {
		return s, nil
	}
	part := s.Between(r.from, r.to)
	if len(part.Steps) == 0 {
		return nil, sim.Errorf("The world's history has no step in that range. %s", render.Coverage(s))
	}
	return part, nil
}
