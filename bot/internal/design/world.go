package design

import (
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/work"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

// ErrNotDesignable refuses to describe a species in a world whose species are fixed.
var ErrNotDesignable = sim.Errorf("This world's species are fixed. `/eco new ecosystem scenario=arena` starts one in which everybody can design their own.")

// ErrNoArena refuses a species or a contest in a channel that has no world.
var ErrNoArena = sim.Errorf("This channel has no world yet. `/eco new ecosystem scenario=arena` starts one in which everybody can design a species.")

// World returns a world as one whose species can be described.
func World(w sim.World) (sim.Designable, error) {
	if d, ok := w.(sim.Designable); ok {
		return d, nil
	}
	return nil, ErrNotDesignable
}

// CurrentWorld returns the channel's world, which must not be changed, if its
// species can be described. It decodes no world of another kind.
func CurrentWorld(job *work.Job, ch *record.Channel) (sim.Designable, error) {
	if ch.Current() == nil {
		return nil, ErrNoArena
	}
	if stored, err := ch.Snapshot(ch.Current().World); err == nil {
		if kind, err := catalog.Find(stored.Kind); err == nil && !kind.Designable {
			return nil, ErrNotDesignable
		}
	}
	s, err := channel.CurrentScene(job, ch)
	if err != nil {
		return nil, err
	}
	return World(s.World)
}
