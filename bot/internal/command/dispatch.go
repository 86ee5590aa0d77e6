package command

import (
	"cmp"
	"errors"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/feature/homework"
	"ecobot/bot/internal/feature/look"
	"ecobot/bot/internal/feature/room"
	"ecobot/bot/internal/feature/species"
	"ecobot/bot/internal/feature/upload"
	"ecobot/bot/internal/feature/world"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/internal/work"
)

// Dispatch answers a request, however it came in.
func (t *Table) Dispatch(c *channel.Call) error {
	switch text := syntax.Tidy(c.Text); {
	case c.Via == chat.Press:
		return t.press(c)
	case c.Via == chat.Submit:
		return t.submit(c)
	case c.Via == chat.Drop, text == "" && len(c.Files) > 0:
		c.Command = "drop"
		return upload.Drop(c)
	default:
		return t.run(c, cmp.Or(text, "help"))
	}
}

// run answers a typed command.
func (t *Table) run(c *channel.Call, line string) error {
	r, args, err := t.find(line)
	if err != nil {
		return cmp.Or(c.Rate.Admit(), err)
	}
	c.Command, c.Private = r.Name, r.Private
	if !r.answers {
		if err := c.Rate.Admit(); err != nil {
			return err
		}
	}
	if r.run != nil {
		return r.run(c, args)
	}
	a, err := r.parse(args)
	if err != nil {
		return err
	}
	return t.orPropose(c, a, c.Act(a))
}

// orPropose turns a step that must go by ballot into that ballot.
func (t *Table) orPropose(c *channel.Call, a channel.Action, refused error) error {
	if a.Steps == 0 || !errors.Is(refused, access.ErrByBallot) {
		return refused
	}
	return t.features.Rounds.ProposeStep(c, a)
}

// looks makes a row's run of a command that leaves the world as it is.
func looks(lane work.Lane, needs access.Right, look func(*channel.ReadOnly, string) (chat.Message, error)) func(*channel.Call, string) error {
	return func(call *channel.Call, args string) error {
		c, err := call.ReadOnly(needs)
		if err != nil {
			return err
		}
		return c.ReplyWith(lane, func() (chat.Message, error) { return look(c, args) })
	}
}

// show answers `show`, whose word `screen` asks for a link in place of a board.
func (t *Table) show(c *channel.Call, args string) error {
	if word, rest := syntax.CutWord(args); word == "screen" {
		return t.features.Screens.Link(c, rest)
	}
	return looks(work.Look, access.ToLook, look.Show)(c, args)
}

// export answers `export`, whose word `marks` asks for the class's marks in place of the world.
func export(c *channel.Call, args string) error {
	if word, rest := syntax.CutWord(args); word == "marks" {
		if err := syntax.NoMore(rest, "export marks"); err != nil {
			return err
		}
		return homework.ExportMarks(c)
	}
	return looks(work.Look, access.ToForesee, look.Export)(c, args)
}

func answerHomework(c *channel.Call, args string) error {
	return upload.WithData(c, func(file []byte) error { return homework.Answer(c, args, file) })
}

// press answers a button.
func (t *Table) press(c *channel.Call) error {
	verb, n, err := reply.ParseID(c.Button)
	if err != nil {
		return err
	}
	f := t.features
	switch verb {
	case reply.VoteVerb:
		return t.run(c, "vote")
	case reply.ChartVerb:
		return t.run(c, "stats")
	case reply.PlayVerb, reply.PauseVerb:
		return t.run(c, string(verb))
	case reply.ChooseVerb:
		c.Command = "vote"
		return f.Rounds.Cast(c, n[0], int64(n[1]))
	case reply.GuessVerb:
		c.Command = "guess"
		return round.OpenGuessForm(c, n[0])
	case reply.ResultVerb:
		return pressed(c, "guess", func() error { return round.GuessResult(c, n[0]) })
	case reply.DesignVerb:
		c.Command = "species"
		return species.OpenForm(c, n[0])
	case reply.MineVerb:
		return t.run(c, "species mine")
	case reply.CloseVerb:
		return pressed(c, "vote", func() error { return f.Rounds.End(c, n[0]) })
	case reply.CancelVerb:
		return pressed(c, "vote", func() error { return f.Rounds.Cancel(c, n[0]) })
	case reply.StepVerb:
		step := world.Step(max(int64(n[1]), 1))
		return pressed(c, "step", func() error { return t.orPropose(c, step, f.Boards.PressStep(c, n[0], step)) })
	case reply.LoadVerb:
		return pressed(c, "load", func() error { return upload.PressLoad(c, record.UploadID(n[0]), int(n[1])) })
	case reply.ForgetVerb:
		return pressed(c, "room", func() error { return room.Forget(c, f.Courier, n[0]) })
	case reply.HandInVerb:
		return pressed(c, "homework", func() error { return homework.OpenForm(c, n[0]) })
	case reply.InputVerb:
		return pressed(c, "homework", func() error { return homework.SendInput(c, n[0]) })
	case reply.StandingVerb:
		return pressed(c, "homework", func() error { return homework.Show(c, n[0]) })
	case reply.MarksVerb:
		return t.run(c, "export marks")
	}
	return reply.ErrUnknownButton
}

// submit answers a form that has been filled in.
func (t *Table) submit(c *channel.Call) error {
	verb, n, err := reply.ParseID(c.Button)
	switch {
	case err != nil:
		return err
	case verb == reply.GuessVerb:
		c.Command = "guess"
		return t.features.Rounds.SubmitGuess(c, n[0])
	case verb == reply.DesignVerb:
		return pressed(c, "species", func() error { return species.Submit(c, t.features.Rounds, n[0]) })
	case verb == reply.HandInVerb:
		return pressed(c, "check", func() error { return upload.HandIn(c, n[0], "") })
	}
	return reply.ErrUnknownButton
}

// pressed counts a press as a command, and carries it out.
func pressed(c *channel.Call, command string, f func() error) error {
	c.Command = command
	if err := c.Rate.Admit(); err != nil {
		return err
	}
	return f()
}
