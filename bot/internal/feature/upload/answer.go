package upload

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/intake"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/work"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

const maxLoadButtons = 20

// answer reports on a file, and loads it if told to or if it would replace nothing.
// Otherwise it keeps it behind a Load button.
func (u uploads) answer(c *channel.Call, f *intake.File, a loadArgs, told bool) error {
	lane := work.Look
	if told {
		lane = work.Change
	}
	var replies []chat.Message
	err := c.Job.Run(lane, func() (err error) {
		replies, err = readAndKeep(c, f, a, told)
		return err
	})
	if errors.Is(err, intake.ErrOutput) || errors.Is(err, catalog.ErrNotOurs) || errors.Is(err, intake.ErrNotRead) && !told {
		c.Job.Release()
		return u.core.OfferStray(c, f.Data, err)
	}
	for _, m := range replies {
		if err == nil {
			err = c.Reply(m)
		}
	}
	return err
}

func readAndKeep(c *channel.Call, f *intake.File, a loadArgs, told bool) ([]chat.Message, error) {
	in, err := f.Read(c.Job)
	if err != nil {
		return nil, err
	}
	w, err := in.WorldOf(c.Job, a.dataset)
	if err != nil {
		return nil, err
	}
	var m chat.Message
	if err = foresee(c, in); err == nil {
		m, err = report(c, in, w, a.generations)
	} else if why, ok := errors.AsType[*sim.UserError](err); ok && told && errors.Is(err, channel.ErrInPublic) {
		m.Text, err = why.Message, nil
	}
	if err != nil {
		return nil, err
	}
	var board reply.Board
	var id uploadID
	err = c.Commit(func(ch *record.Channel) (err error) {
		who := c.Actor(ch)
		now := told || ch.Current() == nil && access.Check(ch, who, access.ToChange) == nil
		board, id = reply.Board{}, 0
		if !now || in.Input != nil { // which `load dataset=K` must find, or it would take an older one
			if id, err = keep(ch, who.ID, who.Host, f.Data); err != nil {
				return err
			}
		}
		if now {
			board, err = c.Apply(ch, loading(in, w, id, a.dataset))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if board.Scene == nil || in.Datasets() > 1 {
		offer(&m, id, in.Datasets())
	}
	switch {
	case board.Scene == nil:
		return []chat.Message{m}, nil
	case in.Input == nil:
		return []chat.Message{c.Draw(board)}, nil
	}
	return []chat.Message{m, c.Draw(board)}, nil
}

// foresee refuses a file whose report, or whose steps once it was loaded, would give an answer away.
func foresee(c *channel.Call, in *intake.Contents) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	return (&channel.Look{Call: c, Stored: ch}).Foresee(in.File)
}

// report says what a file holds: for homework, its generations.
func report(c *channel.Call, in *intake.Contents, w sim.World, generations int) (chat.Message, error) {
	if in.IsRule {
		return chat.Message{Text: in.Title + " is a rule file with no pattern, so its world starts empty. " + ruleAdvice}, nil
	}
	if in.Input == nil {
		status := w.Status()
		var counts []string
		for _, s := range status.Species {
			counts = append(counts, sim.Commas(s.Count)+" "+s.Key)
		}
		return chat.Message{Text: fmt.Sprintf("%s is a %s world, with %s.", in.Title, status.Kind.Title, strings.Join(counts, ", "))}, nil
	}
	data, err := c.WriteFile("Use `/eco load generations=2`, or fewer datasets.", func(ctx context.Context, w io.Writer) error {
		return in.Input.Report(ctx, w, generations)
	})
	m := chat.Message{Text: fmt.Sprintf("%s: %s of %s", in.Title, sim.Count(generations, "generation"), sim.Count(in.Datasets(), "dataset"))}
	if len(data) < c.Limits.Text-400 { // leaving room for the lines round it
		m.Text += ".\n" + reply.Fenced(string(data))
	} else {
		m.Text += ", in `output.txt`."
		m.Files = []chat.File{{Name: "output.txt", Data: data}}
	}
	return m, err
}

// offer adds the means to load a kept upload.
func offer(m *chat.Message, id uploadID, datasets int) {
	if datasets == 1 {
		m.Text += "\nPress Load to make it this channel's world."
		m.Buttons = []chat.Button{reply.Button("Load", loadVerb, uint64(id), 1)}
		return
	}
	m.Text += "\nTo make a dataset this channel's world, press its button or type `/eco load dataset=K`."
	for k := 1; k <= min(datasets, maxLoadButtons); k++ {
		m.Buttons = append(m.Buttons, reply.Button(fmt.Sprint("Load dataset ", k), loadVerb, uint64(id), uint64(k)))
	}
}
