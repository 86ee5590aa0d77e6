package channel

import (
	"fmt"

	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

// A Change is one or more actions on their way to being one entry of the
// channel's timeline.
type Change struct {
	Channel *record.Channel
	By      access.Actor
	Job     *work.Job

	Scene  *reply.Scene // nil until an action has needed the world
	Notes  []string     // what to say with the board
	Source string       // the upload that the world is a fresh copy of
	// PassesOnlyMembersWorlds is set by an undo or redo that moves through no world of a
	// host's. A host who tries one on the way back must not lose their own world by it.
	PassesOnlyMembersWorlds bool
	// Replay is the marshalled world before the scene's run of steps, if a screen may want it.
	Replay []byte

	guards []Guard
	dirty  bool // the scene is not one that is stored
}

// NewChange starts a change to a channel, inside its transaction.
func (cs *Channels) NewChange(ch *record.Channel, by access.Actor, job *work.Job) *Change {
	return &Change{Channel: ch, By: by, Job: job, guards: cs.Rules.Guards}
}

// NewChange is [Channels.NewChange] with the call's job.
func (c *Call) NewChange(ch *record.Channel, by access.Actor) *Change {
	return c.channels.NewChange(ch, by, c.Job)
}

// Edit returns the channel's world, to be altered.
func (c *Change) Edit() (*reply.Scene, error) {
	if c.Scene == nil {
		var err error
		if c.Scene, err = OwnScene(c.Job, c.Channel); err != nil {
			return nil, err
		}
	}
	c.dirty, c.Source, c.Scene.Run, c.Replay = true, "", nil, nil
	return c.Scene, nil
}

// Replace sets the channel's world aside for another.
func (c *Change) Replace(w sim.World) {
	if c.Channel.Current() != nil {
		c.Note("`/eco undo` brings back the world before this one.")
	}
	c.Channel.SetWorldAside()
	c.Scene, c.dirty = &reply.Scene{World: w}, true
	c.Scene.Series.Record(w)
}

// Adopt makes a scene that has been stepped elsewhere the change's own. Start is its
// marshalled world before those steps.
func (c *Change) Adopt(s *reply.Scene, start []byte) {
	c.Channel.SetWorldAside()
	c.Scene, c.dirty, c.Source = s, true, ""
	if c.Channel.IsWatched() {
		c.Replay = start
	}
}

// Revisit makes a stored world the one that the change shows.
func (c *Change) Revisit(e record.Entry) (err error) {
	c.Channel.SetWorldAside()
	if c.Scene, err = OpenScene(c.Job, c.Channel, e.World); err == nil {
		c.Scene.Run = nil
	}
	return err
}

// Note adds a line to go with the board.
func (c *Change) Note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// Apply carries out the actions, and adds all that follows from them to the
// channel's next commit. After an error the channel must not be committed.
func (c *Change) Apply(logged string, actions ...Action) error {
	ch := c.Channel
	membersChanged := ch.Current() != nil && !ch.IsHostLeft(*ch.Current())
	for _, a := range actions {
		if err := c.Take(a); err != nil {
			return err
		}
	}
	if c.dirty {
		if err := c.Save(); err != nil {
			return err
		}
		c.Notes = append(c.Notes, reply.Extinctions(c.Scene)...)
	}
	if c.By.Host && (c.dirty || !c.PassesOnlyMembersWorlds) {
		ch.MarkHostLeft(membersChanged)
	}
	ch.Revealing = ch.Revealing && !c.By.Host
	ch.AddToLog(c.By.Person, logged)
	return nil
}

// Take carries out one action if the guards let it. It neither saves nor logs.
func (c *Change) Take(a Action) error { return c.applyGuarded(a, c.guards) }

func (c *Change) applyGuarded(a Action, guards []Guard) error {
	if len(guards) == 0 {
		return a.Apply(c)
	}
	return guards[0](c, a, func() error { return c.applyGuarded(a, guards[1:]) })
}

// Save makes the change's scene the channel's world. [Change.Apply] does that by itself.
func (c *Change) Save() error {
	s := c.Scene
	snapshot, err := Snapshot(s)
	if err != nil {
		return err
	}
	if ch, r := c.Channel, c.Channel.Round; r != nil && r.Policy.OneChange {
		if r.Changed {
			ch.Timeline = ch.Timeline[:len(ch.Timeline)-1]
		}
		r.Changed = true
	}
	c.Channel.Save(snapshot, record.Entry{By: c.By.ID, Source: c.Source})
	if s.Run != nil && c.Replay != nil && len(c.Replay) <= record.MaxReplayBytes {
		c.Channel.SaveReplay(c.Replay)
	}
	return nil
}

// Apply checks and carries out a person's action, inside [Call.Commit].
func (c *Call) Apply(ch *record.Channel, a Action) (reply.Board, error) {
	who, err := c.Claim(ch, access.ToChange)
	if err != nil {
		return reply.Board{}, RefusedAction{a, err}
	}
	change := c.NewChange(ch, who)
	if err := change.Apply(a.Text, a); err != nil {
		return reply.Board{}, err
	}
	board := reply.Board{Scene: change.Scene, Revision: ch.Revision, Notes: change.Notes, Playing: ch.Play != nil}
	return board, nil
}

// Rehearse finds out whether an action would work for somebody, on a copy of the channel
// that is never committed. It is part of a job's attempt.
func (c *Call) Rehearse(a Action, by access.Actor) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	change := c.NewChange(ch, by)
	if a.Steps > 0 {
		_, err := change.Edit()
		return err
	}
	return change.Apply(a.Text, a)
}

// Act takes a person's action all the way to disk, and answers with a new board.
func (c *Call) Act(a Action) error {
	var board reply.Board
	err := c.Commit(func(ch *record.Channel) (err error) {
		board, err = c.Apply(ch, a)
		return err
	})
	if err != nil {
		return err
	}
	return c.Reply(c.Draw(board))
}
