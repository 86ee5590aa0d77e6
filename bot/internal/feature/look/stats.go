package look

import (
	"context"
	"regexp"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/render"
	"ecobot/sim"
)

// answerStats sums up and charts the populations, over all the steps or a range of them.
func answerStats(c *channel.Look, args string) (chat.Message, error) {
	steps, err := parseStepRange(args)
	if err != nil {
		return chat.Message{}, err
	}
	s, err := c.Scene()
	if err != nil {
		return chat.Message{}, err
	}
	series, err := steps.of(&s.Series)
	if err != nil {
		return chat.Message{}, err
	}
	status, viewer := s.World.Status(), c.Viewer()
	m := chat.Message{Text: viewer.Stats(status, series)}
	if args == "" {
		m.Text += closerLook(series)
	}
	err = c.Job.DoSlow(func(context.Context) error {
		for chart, err := range viewer.Charts(status, series) {
			if err != nil {
				return err
			}
			m.Files = append(m.Files, reply.Attach(chart.Name, chart.Picture))
		}
		return nil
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
	lastSteps = regexp.MustCompile(`^(?:(?:the )?last ?)?(\d[\d,]*)(?: steps?)?$`)
	fromTo    = regexp.MustCompile(`^(?:steps? )?(?:(?:from )?(?:step )?(\d[\d,]*?),? ?)??(?:(?:to|-|–|—|\.\.+|…| ) ?(?:step )?(\d[\d,]*))?$`)
)

// parseStepRange reads "100 to 300", "100-300", "from 100", "to 300" and "last 150". A
// number alone is the last so many steps.
func parseStepRange(args string) (r stepRange, err error) {
	r.to = syntax.MaxSteps
	read := func(into *int64, text string, least int64) {
		if text != "" && err == nil {
			*into, err = sim.ParseWhole("A step", text, least, syntax.MaxSteps)
		}
	}
	text := strings.Join(strings.Fields(strings.NewReplacer("=", " ", ":", " ").Replace(strings.ToLower(args))), " ")
	if m := lastSteps.FindStringSubmatch(text); m != nil {
		read(&r.last, m[1], 1)
	} else if m := fromTo.FindStringSubmatch(text); m != nil {
		read(&r.from, m[1], 0)
		read(&r.to, m[2], 0)
	} else {
		err = sim.Errorf("`stats` takes a range of steps, not %s. Try `/eco stats 0 to 100`, `/eco stats last 150` or just `/eco stats`.", sim.Quote(args))
	}
	r.from, r.to = min(r.from, r.to), max(r.from, r.to)
	return r, err
}

// of returns the part of a series that is in the range.
func (r stepRange) of(s *sim.Series) (*sim.Series, error) {
	if r.last > 0 {
		r.from = s.Steps[len(s.Steps)-1] - r.last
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
