package homework

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

// secrets returns the open homeworks whose answers a request must not be given: its
// channel's, and those of the sender's classes wherever they ask.
func secrets(c *channel.Call) ([]task, error) {
	ch, err := c.Load()
	if err != nil {
		return nil, err
	}
	here, err := latest(ch)
	if err != nil {
		return nil, err
	}
	elsewhere, err := otherClasses(c, ch)
	return slices.DeleteFunc(append(here, elsewhere...), task.hasNoSecret), err
}

// errInPublic keeps a host from posting the answers to their own homework. They may
// still load its input as the channel's world.
var errInPublic = errors.Join(channel.ErrInPublic, sim.Errorf("A homework is open, so I do not show that input's generations to the class. Send it to me in a direct message to see them."))

// withhold refuses to show the future of an input or a world if that would give away the
// answers to an open homework. A host is shown a world's privately.
func withhold(c *channel.Call, f sim.File) error {
	if !hasInput(f.Kind) {
		return nil
	}
	tasks, err := secrets(c)
	if err != nil {
		return err
	}
	for _, t := range tasks {
		isOwn, err := t.overlaps(c.Job, c.User.ID, f)
		if err != nil {
			return err
		}
		isHere := t.channelID() == c.Channel
		mayBeAClassmates := t.Each && isHere && f.Input != nil
		switch {
		case !isOwn && !mayBeAClassmates, t.isHost(c) && !isHere:
		case t.isHost(c) && f.Input == nil && !c.PublicOnly:
			c.Private = true
		case t.isHost(c):
			return errInPublic
		case isOwn:
			return cmp.Or(t.enrol(c), t.errSecret())
		default:
			return cmp.Or(t.enrol(c), sim.Errorf("Everybody has an input of their own for homework %d, so I run no input in this channel until it closes. To try an example of your own, send it to me in a direct message.", t.Number))
		}
	}
	return nil
}

// guardSteps leaves it to a host to step the world while it is the open homework's.
func guardSteps(c *channel.Change, a channel.Action, apply func() error) error {
	if a.Steps == 0 || c.By.Host {
		return apply()
	}
	s, err := c.Edit()
	if err != nil {
		return err
	}
	f := sim.File{Kind: s.World.Status().Kind, World: s.World}
	if !hasInput(f.Kind) {
		return apply()
	}
	tasks, err := latest(c.Channel)
	if err != nil {
		return err
	}
	for _, t := range slices.DeleteFunc(tasks, task.hasNoSecret) {
		if secret, err := t.overlaps(c.Job, chat.UserID(c.By.ID), f); secret || err != nil {
			return cmp.Or(err, t.errSecret())
		}
	}
	return apply()
}

func hasInput(kind *sim.Kind) bool {
	return kind != nil && kind.Assignment != nil && kind.Assignment.MakeInput != nil
}

func (t task) hasNoSecret() bool { return t.Closed || t.Datasets == 0 }

func (t task) errSecret() error {
	return sim.Errorf("That is the input of homework %d, or follows from it, so I do not run it until the homework closes. Run your own program on the input, and hand in what that prints: `/eco homework` has the button.", t.Number)
}

// overlaps says whether a file holds a picture of a person's right output, as part of a job's attempt.
func (t task) overlaps(job *work.Job, user chat.UserID, f sim.File) (found bool, err error) {
	theirs, err := t.forPerson(job, user)
	if err != nil {
		return false, err
	}
	err = job.Do(func(ctx context.Context) (err error) {
		found, err = theirs.Input.Overlaps(ctx, f, t.Generations)
		return err
	})
	return found, err
}
