package channel

import (
	"fmt"

	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

// An Action is a command that changes the world, parsed and ready to apply. Typed
// commands, buttons, uploads and winning votes all become one.
type Action struct {
	Text   string // as it would best be typed
	Steps  int64  // if it is a step
	Resets bool   // it sets the world aside, as new, load and undo do
	Effect Effect
	// Unspelled is set if Text alone could not repeat it, as for the load of a file.
	Unspelled bool
	Apply     func(*Change) error
}

// A Change is one or more actions on their way to being one entry of the
// channel's timeline.
type Change struct {
	Channel *record.Channel
	By      access.Actor
	Job     *work.Job

	Scene  *reply.Scene // nil until an action has needed the world
	Notes  []string     // what to say with the board
	Source string       // the upload that the world is a fresh copy of
	// AmongMembers is set by an undo or redo that moves only through members' worlds.
	// A host who tries one on the way back must not lose their own world by it.
	AmongMembers bool
	// Replay is the marshalled world before the scene's run of steps, if a screen may want it.
	Replay []byte

	dirty bool // the scene is not one that is stored
}

// Edit returns the channel's world, to be altered.
func (c *Change) Edit() (*reply.Scene, error) {
	if c.Scene == nil {
		var err error
		if c.Scene, err = current(OpenScene, c.Job, c.Channel); err != nil {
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
	c.Scene, c.dirty = &reply.Scene{World: w}, true
	c.Scene.Series.Record(w)
}

// Adopt makes a scene that has been stepped elsewhere the change's own. Start is its
// marshalled world before those steps.
func (c *Change) Adopt(s *reply.Scene, start []byte) {
	c.Scene, c.dirty, c.Source = s, true, ""
	if c.Channel.Screen.Secret != "" {
		c.Replay = start
	}
}

// Revisit makes a stored world the one that the change shows.
func (c *Change) Revisit(e record.Entry) (err error) {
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
		if err := c.applyGuarded(a); err != nil {
			return err
		}
		if a.Resets {
			c.pauseForReset()
		}
	}
	if c.dirty {
		if err := c.save(); err != nil {
			return err
		}
		c.Notes = append(c.Notes, reply.Extinctions(c.Scene)...)
	}
	if c.By.Host && (c.dirty || !c.AmongMembers) {
		ch.MarkHostLeft(membersChanged)
	}
	ch.AddToLog(c.By.Person, logged)
	return nil
}

func (c *Change) save() error {
	s := c.Scene
	snapshot, err := Snapshot(s)
	if err != nil {
		return err
	}
	c.Channel.Save(snapshot, record.Entry{By: c.By.ID, Source: c.Source})
	if s.Run != nil && c.Replay != nil && len(c.Replay) <= record.MaxReplayBytes {
		c.Channel.SaveReplay(c.Replay)
	}
	return nil
}

// Apply checks and carries out a person's action, inside [Call.Commit].
func (c *Call) Apply(ch *record.Channel, a Action) (reply.Board, error) {
	change := &Change{Channel: ch, By: c.Actor(ch), Job: c.Job}
	if err := access.Check(ch, change.By, access.ToChange); err != nil {
		return reply.Board{}, err
	}
	if err := change.Apply(a.Text, a); err != nil {
		return reply.Board{}, err
	}
	board := reply.Board{Scene: change.Scene, Revision: ch.Revision, Notes: change.Notes, Playing: ch.Play != nil}
	return board, nil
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
