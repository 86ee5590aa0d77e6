package channel

import (
	"crypto/sha256"
	"encoding/hex"

	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/work"
	"ecobot/render"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

// ErrNotDesignable refuses to describe a species in a world whose species are fixed.
var ErrNotDesignable = sim.Errorf("This world's species are fixed. `/eco new ecosystem scenario=arena` starts one in which everybody can design their own.")

// ErrNoArena refuses a species or a contest in a channel that has no world.
var ErrNoArena = sim.Errorf("This channel has no world yet. `/eco new ecosystem scenario=arena` starts one in which everybody can design a species.")

// Designable returns a world as one whose species can be described.
func Designable(w sim.World) (sim.Designable, error) {
	if d, ok := w.(sim.Designable); ok {
		return d, nil
	}
	return nil, ErrNotDesignable
}

// CurrentDesignable returns the channel's world, which must not be changed, if its
// species can be described. It decodes no world of another kind.
func CurrentDesignable(job *work.Job, ch *record.Channel) (sim.Designable, error) {
	if ch.Current() == nil {
		return nil, ErrNoArena
	}
	if stored, err := ch.Snapshot(ch.Current().World); err == nil {
		if kind, err := catalog.Find(stored.Kind); err == nil && !kind.Designable {
			return nil, ErrNotDesignable
		}
	}
	s, err := CurrentScene(job, ch)
	if err != nil {
		return nil, err
	}
	return Designable(s.World)
}

// Owner returns a person as a world knows them.
func Owner(ch *record.Channel, p record.Person) sim.Owner {
	return sim.Owner{ID: ownerID(ch.Key().Platform, p.ID), Name: p.Name}
}

// ownerID is a hash, so that an exported world gives nobody's account away.
func ownerID(platform, user string) string {
	sum := sha256.Sum256([]byte(platform + "\x00" + user))
	return hex.EncodeToString(sum[:8])
}

// Viewer returns the caller as a picture knows them, so that it can mark their species.
func (c *Call) Viewer() render.Viewer {
	return render.Viewer(ownerID(c.channels.Platform, string(c.User.ID)))
}
