package look

import (
	"context"
	"errors"
	"strings"

	"ecobot/bot/internal/access"
	"ecobot/bot/internal/chat"
	"ecobot/bot/internal/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/session"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/internal/work"
	"ecobot/render"
	"ecobot/sim"
)

// GIF animates the next steps of a copy of the world.
func GIF(c *session.ReadOnly, args string) (chat.Message, error) {
	steps, err := syntax.ParseCount(args, "gif", 50)
	if err != nil {
		return chat.Message{}, err
	}
	s, err := c.Scene()
	if err != nil {
		return chat.Message{}, err
	}
	if r := c.Stored.Round; r != nil && r.Kind() != record.QuestionRound {
		return chat.Message{}, access.NotDuring(r, "An animation would show the future, so it must wait")
	}
	var frames []sim.View
	err = c.Job.DoSlowFor(50, func(ctx context.Context) (err error) { // the rest is for drawing
		frames, err = sim.Animation{Steps: steps, Memory: c.Job.Limits().Memory / 2}.Frames(ctx, s.World)
		return err
	})
	// Frames that stop short at a limit are still worth showing.
	if err != nil && (len(frames) == 0 || c.Job.Err() != nil || errors.Is(err, work.ErrStopping)) {
		return chat.Message{}, err
	}
	var film render.Animation
	err = c.Job.DoSlow(func(ctx context.Context) (err error) {
		film, err = c.Viewer().GIF(ctx, frames, c.Limits.File)
		return err
	})
	if err != nil {
		return chat.Message{}, err
	}
	first, last := frames[0].Status, frames[len(frames)-1].Status
	lines := []string{first.Kind.Title + " world · steps " + sim.Commas(first.Step) + " to " + sim.Commas(last.Step) + ", on a copy. The channel's world has not moved."}
	if last.Step-first.Step < steps {
		lines = append(lines, "That is as far as it got, of "+sim.Count(steps, "step")+", within the work limit.")
	}
	text := strings.TrimSpace(strings.Join(append(lines, film.Note), "\n"))
	return chat.Message{Text: text, Files: []chat.File{reply.Attach("world.gif", film.Picture)}}, nil
}
