package homework

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/work"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

// maxClasses bounds the channels that are looked at for one person's message.
const maxClasses = 50

var (
	errNone   = sim.Errorf("No homework is open here. A host sets one with `/eco homework set`.")
	errClosed = sim.Errorf("That homework is closed, and takes no more work. `/eco homework` says how you stand, and `/eco check` still checks an output.")
)

// A task is a channel's latest homework.
type task struct {
	*Homework
	channel *record.Channel
	kind    *sim.Kind
}

// latest returns a channel's latest homework, as a list of at most one.
func latest(ch *record.Channel) ([]task, error) {
	h, err := latestHomework(ch)
	if h == nil || err != nil {
		return nil, err
	}
	kind, err := catalog.Find(h.Kind)
	return []task{{h, ch, kind}}, err
}

// tasksFor returns the homeworks that a request may be about: its channel's or, in a
// direct message, those of the sender's classes.
func tasksFor(c *channel.Call) ([]task, error) {
	ch, err := c.Load()
	if err != nil {
		return nil, err
	}
	if c.Direct {
		return otherClasses(c, ch)
	}
	return latest(ch)
}

// otherClasses returns the homeworks of the other channels that have the sender on their roster.
func otherClasses(c *channel.Call, here *record.Channel) (tasks []task, err error) {
	ids, err := here.ClassesOf(string(c.User.ID))
	if err != nil {
		return nil, err
	}
	for _, id := range ids[:min(len(ids), maxClasses)] {
		if chat.ChannelID(id) == c.Channel {
			continue
		}
		ch, err := c.LoadOther(chat.ChannelID(id))
		if err != nil {
			return nil, err
		}
		theirs, err := latest(ch)
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, theirs...)
	}
	return tasks, nil
}

// openTasks is tasksFor without the closed ones. A button's id, unless it is 0, picks one.
func openTasks(c *channel.Call, id uint64) ([]task, error) {
	tasks, err := tasksFor(c)
	tasks = slices.DeleteFunc(tasks, func(t task) bool { return t.Closed || id != 0 && t.ID != id })
	if err == nil && id != 0 && len(tasks) == 0 {
		err = errClosed
	}
	return tasks, err
}

func (t task) channelID() chat.ChannelID { return chat.ChannelID(t.channel.Key().ID) }

// isHost says whether the sender is known to be a host of the homework's channel.
func (t task) isHost(c *channel.Call) bool {
	if t.channelID() == c.Channel {
		return c.Actor(t.channel).Host
	}
	return t.SetBy.ID == string(c.User.ID) || t.channel.Room.Names(string(c.User.ID))
}

// enrol ties a member's direct messages to the homework's channel.
func (t task) enrol(c *channel.Call) error {
	if t.Closed || t.isHost(c) {
		return nil
	}
	return t.channel.Enrol(string(c.User.ID))
}

// inputFile returns a person's input, or nil if the assignment has none.
func (t task) inputFile(user chat.UserID) ([]byte, error) {
	switch {
	case t.Datasets == 0:
		return nil, nil
	case t.Attached:
		data, err := inputs.Get(t.channel, "")
		if data == nil && err == nil {
			err = sim.Errorf("The homework's input is no longer stored. A host can set it as a new homework, once this one is closed.")
		}
		return data, err
	case t.Each:
		sum := sha256.Sum256(fmt.Append(nil, t.Seed, "/", user))
		return t.kind.Assignment.MakeInput(binary.BigEndian.Uint64(sum[:]), t.Datasets), nil
	}
	return t.kind.Assignment.MakeInput(t.Seed, t.Datasets), nil
}

// asTask returns what everybody's program must do, whatever its input.
func (h *Homework) asTask(kind *sim.Kind) sim.Task {
	return sim.Task{Kind: kind, Generations: h.Generations, Settings: h.Settings, Secret: true}
}

// forPerson returns what a person's program must do, as part of a job's attempt.
func (t task) forPerson(job *work.Job, user chat.UserID) (sim.Task, error) {
	theirs := t.asTask(t.kind)
	theirs.Limits = job.Limits()
	data, err := t.inputFile(user)
	if data == nil {
		return theirs, err
	}
	f, err := read(job, data, catalog.Options{})
	theirs.Input = f.Input
	return theirs, err
}

func read(job *work.Job, data []byte, o catalog.Options) (f sim.File, err error) {
	o.Limits = job.Limits()
	err = job.Do(func(ctx context.Context) (err error) {
		f, err = catalog.Read(ctx, data, o)
		return err
	})
	return f, err
}

// reload returns the homework as it is inside a commit, or an error if it has closed.
func (t task) reload(ch *record.Channel) (*Homework, error) {
	h, err := latestHomework(ch)
	if err == nil && (h == nil || h.ID != t.ID || h.Closed) {
		err = errClosed
	}
	return h, err
}
