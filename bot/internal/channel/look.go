package channel

import (
	"errors"

	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// A Look is a call that changes nothing, and so runs outside the turn.
type Look struct {
	*Call
	Stored *record.Channel
}

// Look loads the channel. Outside open mode it makes a member's replies private, so
// that looking cannot flood the channel.
func (c *Call) Look() (*Look, error) {
	ch, err := c.Load()
	// Asking who is a host may cost a call to the platform, and seldom matters here.
	if err == nil && ch.Room.Mode != record.Open && !c.Actor(ch).Host {
		c.Private = true
	}
	return &Look{c, ch}, err
}

// Scene returns the channel's world, which must not be changed.
func (l *Look) Scene() (*reply.Scene, error) {
	if l.Stored.HidesTotals() && l.Actor(l.Stored).Host && !l.PublicOnly {
		l.Private = true
		return OwnScene(l.Job, l.Stored)
	}
	for {
		s, err := CurrentScene(l.Job, l.Stored)
		if !errors.Is(err, ErrDamaged) {
			return s, err
		}
		// Outside the turn, a snapshot that is missing may just have been dropped by a change.
		again, failed := l.Load()
		if failed != nil || again.Rebuilt || again.Revision == l.Stored.Revision {
			return nil, err
		}
		l.Stored = again
	}
}

// Future is Scene for a look that shows what will become of the world, or takes it away.
func (l *Look) Future() (*reply.Scene, error) {
	s, err := l.Scene()
	if err != nil {
		return nil, err
	}
	return s, l.Foresee(sim.File{Kind: s.World.Status().Kind, World: s.World})
}

// Foresee is the one guard on seeing the future of a world or an input, whether that is the
// channel's, a file's, or one to be made of a kind. It is part of a job's attempt.
func (l *Look) Foresee(f sim.File) error {
	if r := l.Stored.Round; r != nil && r.Policy.HidesFuture && l.couldBeTheWorld(f.Kind) {
		if !l.Actor(l.Stored).Host || l.PublicOnly {
			return access.NotDuring(r, "That would give the answer away, so it must wait")
		}
		l.Private = true
	}
	for _, secret := range l.channels.Rules.Secrets {
		if err := secret(l.Call, f); err != nil {
			return err
		}
	}
	return nil
}

// couldBeTheWorld says whether something of a kind could be a copy of the channel's world.
func (l *Look) couldBeTheWorld(kind *sim.Kind) bool {
	if l.Stored.Current() == nil {
		return false
	}
	stored, err := l.Stored.Snapshot(l.Stored.Current().World)
	return err != nil || stored.Kind == kind.Name
}
