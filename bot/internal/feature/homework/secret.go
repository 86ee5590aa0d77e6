package homework

import (
	"cmp"
	"errors"
	"slices"

	"ecobot/bot/internal/channel"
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
	return slices.DeleteFunc(append(here, elsewhere...), func(t task) bool { return t.Closed || t.Datasets == 0 }), err
}

// errInPublic keeps a host from posting the answers to their own homework. They may
// still load its input as the channel's world.
var errInPublic = errors.Join(channel.ErrInPublic, sim.Errorf("A homework is open, so I do not show that input's generations to the class. Send it to me in a direct message to see them."))

// withhold refuses to run an input if that would give away the answers to an open
// homework. It is part of a job's attempt. A nil input is never refused.
func withhold(c *channel.Call, f sim.File) error {
	input := f.Input
	if input == nil {
		return nil
	}
	tasks, err := secrets(c)
	if err != nil {
		return err
	}
	for _, t := range tasks {
		theirs, err := t.forPerson(c.Job, c.User.ID)
		if err != nil {
			return err
		}
		isOwn, isHere := overlap(input, theirs.Input), t.channelID() == c.Channel
		mayBeAClassmates := t.Each && isHere
		switch {
		case !isOwn && !mayBeAClassmates, t.isHost(c) && !isHere:
			continue
		case t.isHost(c):
			return errInPublic
		case isOwn:
			return cmp.Or(t.enrol(c), sim.Errorf("That is the input of homework %d, so I do not run it until the homework closes. Run your own program on it, and hand in what that prints: `/eco homework` has the button.", t.Number))
		}
		return cmp.Or(t.enrol(c), sim.Errorf("Everybody has an input of their own for homework %d, so I run no input in this channel until it closes. To try an example of your own, send it to me in a direct message.", t.Number))
	}
	return nil
}

// overlap says whether two inputs have a dataset in common.
func overlap(a, b sim.Input) bool {
	secret := b.Fingerprints()
	slices.Sort(secret)
	return slices.ContainsFunc(a.Fingerprints(), func(hash uint64) bool {
		_, found := slices.BinarySearch(secret, hash)
		return found
	})
}
