package lesson

import (
	"errors"
	"fmt"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/persist"
	"ecobot/sim"
)

// anyMark stands for the lesson's mark in a typed command, which is bound to no place.
const anyMark = 0

// move has a host go on from the place that a button's mark names, if the lesson is still there.
func (t teacher) move(c *channel.Call, mark uint64, onward func(*channel.Call, *record.Channel, record.Lesson) error) error {
	ch, err := command.LoadAsHost(c, errNotHost)
	if err != nil {
		return err
	}
	// A step that only looks takes no turn, so it is this lock that makes two presses one step.
	_, unlock, err := t.core.Channels.Store.TryLock(c.Ctx, "lesson "+ch.Key().String())
	if errors.Is(err, persist.ErrLocked) {
		return sim.Errorf("The lesson is taking a step already, so that changed nothing. Its next button is on its way.")
	} else if err != nil {
		return err
	}
	defer unlock()
	ch, l, err := load(c)
	switch {
	case err != nil:
		return err
	case l.Steps == nil:
		return errNoLesson
	case mark != anyMark && mark != l.Mark:
		return prompt(c, "That button was for an earlier step, so it changed nothing.")
	}
	err = onward(c, ch, l)
	unlock() // The next button must work as soon as it is seen.
	if err != nil {
		return err
	}
	return prompt(c, "")
}

// next closes the round that the last step opened or, if that is over, takes the next step.
func (t teacher) next(c *channel.Call, ch *record.Channel, l record.Lesson) error {
	switch {
	case l.Awaits(ch.Round) && !t.endsRound(l):
		return t.closeRound(c, ch.Round, l)
	case l.Done == len(l.Steps):
		return nil
	}
	step, lastRound := l.Steps[l.Done], ch.LastRound
	err := advance(c, l, func() error { return t.typeLine(c, step.Command) }, func(ch *record.Channel, l *record.Lesson) {
		if l.Done, l.Round = l.Done+1, 0; ch.Round != nil && ch.Round.First() > lastRound {
			l.Round = ch.Round.ID
		}
		putSaying(ch, *l, step)
	})
	if err != nil {
		return reply.Extend(err, fmt.Sprintf("So step %d of the lesson is still to come. Put that right and press Next, or skip the step.", l.Done+1),
			reply.Button("Next", nextVerb, l.Mark), reply.Button("Skip", skipVerb, l.Mark))
	}
	if c.Private = false; step.Said == nil {
		return nil
	}
	return c.Say("%s", strings.Join(step.Said, "\n"))
}

// skip passes over the next step.
func (teacher) skip(c *channel.Call, _ *record.Channel, l record.Lesson) error {
	return advance(c, l, func() error { return nil }, func(_ *record.Channel, l *record.Lesson) {
		l.Done, l.Round = min(l.Done+1, len(l.Steps)), 0
	})
}

// endsRound says whether the next step closes or cancels a round by itself.
func (t teacher) endsRound(l record.Lesson) bool {
	if l.Done == len(l.Steps) {
		return false
	}
	cmd, args, err := t.core.Find(l.Steps[l.Done].Command)
	return err == nil && cmd.Name == "vote" && (strings.EqualFold(args, "close") || strings.EqualFold(args, "cancel"))
}

func (t teacher) closeRound(c *channel.Call, r *record.Round, l record.Lesson) error {
	err := advance(c, l, func() error { return t.core.Rounds.End(c, r.ID) }, func(*record.Channel, *record.Lesson) {})
	if err != nil {
		return reply.Extend(err, "Then press Next.", reply.Button("Next", nextVerb, l.Mark))
	}
	t.core.Courier.Wake(c.Channel) // The result comes first, so that the next button is the last thing in the channel.
	return nil
}

// advance does something, and moves the lesson on in the same commit, so that a refusal or a
// crash leaves both as they were. If it commits nothing, the lesson moves on after it.
func advance(c *channel.Call, from record.Lesson, do func() error, edit func(*record.Channel, *record.Lesson)) error {
	moved := false
	c.Alongside = func(ch *record.Channel) error {
		ch.OnCommit(func() { moved = true })
		l, err := record.Lessons.Get(ch, "")
		if err == nil && l.Mark == from.Mark { // Otherwise another host has stopped or replaced it meanwhile.
			edit(ch, &l)
			put(ch, l)
		}
		return err
	}
	defer func() { c.Alongside = nil }()
	if err := do(); err != nil || moved {
		return err
	}
	return c.CommitEvenIfRoundDue(c.Channel, func(*record.Channel) error { return nil })
}

// typeLine answers a line as if the caller had typed it, though their rate has been charged already.
func (t teacher) typeLine(c *channel.Call, line string) error {
	request, rate := c.Request, c.Rate
	defer func() { c.Request, c.Rate = request, rate }()
	c.Via, c.Text, c.Button, c.Message, c.Rate = chat.Slash, "", "", "", nil
	return t.core.Run(c, line)
}
