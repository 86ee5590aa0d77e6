package upload

import (
	"errors"
	"fmt"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/intake"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/internal/work"
	"ecobot/sim"
	"ecobot/sim/option"
)

const usualGenerations = 5

var loadOptions = syntax.NewOptions(
	intake.DatasetOption(func(a *loadArgs) *int { return &a.dataset }),
	option.Whole(sim.Option{Name: "generations", Default: "5", Min: 1, Max: 1000, Help: "to show of a homework"}, func(a *loadArgs) *int { return &a.generations }),
)

const ruleAdvice = "To run a pattern in it, send both files in one message, or paste the RLE after `/eco add` once the rule is loaded."

// loadArgs are the arguments of `load`.
type loadArgs struct {
	dataset, generations int
	picked               bool // the dataset was given
	text                 string
}

func parseLoadArgs(args string) (loadArgs, error) {
	a, text, err := loadOptions.Cut(args)
	a.text, a.picked, a.dataset = text, a.dataset > 0, max(a.dataset, 1)
	return a, err
}

// parseLoad makes a ballot's choice of pasted text.
func parseLoad(args string) (channel.Action, error) {
	a, err := parseLoadArgs(args)
	if err == nil && a.text == "" {
		err = sim.Errorf("On a ballot, `load` needs its pattern as text, such as `load xq4_153`.")
	}
	return channel.Action{Text: "load " + args, Effect: channel.Replaces, Apply: func(change *channel.Change) error {
		in, err := intake.Pasted(a.text).Read(change.Job)
		if err != nil {
			return err
		}
		w, err := in.WorldOf(change.Job, a.dataset)
		if err == nil {
			replace(in, change, w)
		}
		return err
	}}, err
}

// load answers `load`.
func (u uploads) load(c *channel.Call, args string) error {
	a, err := parseLoadArgs(args)
	if err != nil {
		return err
	}
	if len(c.Files) == 0 && a.text == "" {
		if a.generations != usualGenerations {
			return sim.Errorf("`generations` needs the homework file with it. %s For the channel's world, use `/eco export generations`.", c.Limits.FileAdvice)
		}
		if a.picked {
			return pressLoad(c, 0, a.dataset)
		}
		return sim.Errorf("`load` needs a file, or a pattern pasted after it. %s", c.Limits.FileAdvice)
	}
	if _, stray := sim.SplitWords(a.text); len(c.Files) > 0 && len(stray) > 0 {
		return sim.Errorf("`load` has no option %s. With a file it takes `dataset=K` and `generations=N`.", sim.Quote(stray[0].Key))
	}
	f, err := intake.Receive(c, a.text)
	if err != nil {
		return err
	}
	defer f.Close()
	return u.answer(c, f, a, true)
}

// pressLoad loads a kept upload, or if id is 0 the caller's latest.
func pressLoad(c *channel.Call, id uploadID, dataset int) error {
	f, id, err := fetchKept(c, id)
	if err != nil {
		return err
	}
	defer f.Close()
	c.LookUpSender()
	var board reply.Board
	err = c.Job.Run(work.Change, func() error {
		in, err := f.Read(c.Job)
		if err != nil {
			return err
		}
		if err := foresee(c, in); err != nil && !errors.Is(err, channel.ErrInPublic) {
			return err
		}
		w, err := in.WorldOf(c.Job, dataset)
		if err != nil {
			return err
		}
		return c.Commit(func(ch *record.Channel) (err error) {
			board, err = c.Apply(ch, loading(in, w, id, dataset))
			return err
		})
	})
	if err != nil {
		return err
	}
	return c.Reply(c.Draw(board))
}

func fetchKept(c *channel.Call, id uploadID) (*intake.File, uploadID, error) {
	ch, err := c.Load()
	if err == nil && id == 0 {
		id, err = latestOf(ch, string(c.User.ID))
	}
	if err != nil {
		return nil, 0, err
	}
	size, read, err := open(ch, id)
	if err != nil {
		return nil, 0, err
	}
	f, err := intake.Fetch(c, "The upload", size, func() ([]byte, error) {
		data, err := read()
		if err == nil && data == nil {
			err = sim.Errorf("That upload is not kept. Files stay for a day, unless newer ones need the room: a channel keeps its members' last %d, up to %d MiB in all, and as much again for its hosts. Send the file again. %s",
				MaxUploads, MaxUploadBytes>>20, c.Limits.FileAdvice)
		}
		return data, err
	})
	return f, id, err
}

// loading is the action of loading a world that has been read. A Load button is
// bound to its upload rather than to a revision, so that a teacher can go
// through a class's files in turn; thirty presses still load it once.
func loading(in *intake.Contents, w sim.World, id uploadID, dataset int) channel.Action {
	text := "load"
	if in.Datasets() > 1 {
		text = fmt.Sprint("load dataset=", dataset)
	}
	return channel.Action{Text: text, Instead: "only a host can load another. Ask one, or load it in a direct message to me.", Effect: channel.Replaces, Apply: func(change *channel.Change) error {
		if id != 0 {
			change.Source = fmt.Sprint(id, "/", dataset)
			if now := change.Channel.Current(); now != nil && now.Source == change.Source {
				return sim.Errorf("That is already this channel's world. Type `/eco show` to see it, or `/eco step` to go on.")
			}
		}
		if in.Datasets() > 1 {
			change.Note("This is dataset %d of %d.", dataset, in.Datasets())
		}
		replace(in, change, w)
		return nil
	}}
}

// replace makes a file's world the channel's, with any history that came with it.
func replace(in *intake.Contents, change *channel.Change, w sim.World) {
	change.Replace(w)
	if in.IsRule {
		change.Note("That is a rule file with no pattern, so the world is empty. %s", ruleAdvice)
	}
	if in.History != nil {
		change.Scene.Series = *in.History
	}
}
