package look

import (
	"context"

	"ecobot/bot/internal/chat"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/session"
	"ecobot/bot/internal/syntax"
	"ecobot/render"
)

// Stats sums up and charts the populations.
func Stats(c *session.ReadOnly, args string) (chat.Message, error) {
	if err := syntax.NoMore(args, "stats"); err != nil {
		return chat.Message{}, err
	}
	s, err := c.Scene()
	if err != nil {
		return chat.Message{}, err
	}
	status := s.World.Status()
	m := chat.Message{Text: render.Stats(status, &s.Series)}
	err = c.Job.DoSlow(func(context.Context) error {
		chart, err := render.Chart(status, &s.Series)
		m.Files = append(m.Files, reply.Attach("populations.png", chart))
		if err == nil && len(status.Species) > 1 && len(s.Series.Steps) > 1 {
			chart, err = render.Phase(status, &s.Series)
			m.Files = append(m.Files, reply.Attach("phase.png", chart))
		}
		return err
	})
	return m, err
}
