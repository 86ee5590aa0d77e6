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

// Owner returns a person as a world knows them.
func Owner(ch *record.Channel, p record.Person) sim.Owner {
	return sim.Owner{ID: ownerID(ch.Key().Platform, p.ID), Name: p.Name}
}

// ownerID is a hash, so that its length does not depend on the platform.
func ownerID(platform, user string) string {
	sum := sha256.Sum256([]byte(platform + "\x00" + user))
	return hex.EncodeToString(sum[:8])
}

// Viewer returns the caller as a picture knows them, so that it can mark their species.
func (c *Call) Viewer() render.Viewer {
	return render.Viewer(ownerID(c.channels.Platform, string(c.User.ID)))
}

// Disown takes a person's name and id out of every world that a channel keeps, as part of a
// job's attempt. Their species live on.
func Disown(job *work.Job, ch *record.Channel, user string) error {
	return reown(job, ch, ownerID(ch.Key().Platform, user), sim.Owner{})
}

// RenameOwner is [Disown] for a person who has a new name.
func RenameOwner(job *work.Job, ch *record.Channel, p record.Person) error {
	owner := Owner(ch, p)
	return reown(job, ch, owner.ID, owner)
}

func reown(job *work.Job, ch *record.Channel, id string, to sim.Owner) error {
	replace := func(o sim.Owner) sim.Owner {
		if o.ID == id {
			return to
		}
		return o
	}
	return ch.RewriteWorlds(func(s *record.Snapshot) (record.Fate, error) {
		if kind, err := catalog.Find(s.Kind); err != nil || !kind.Designable {
			return record.Kept, nil //nolint:nilerr // A world of an unknown kind has no owners that we can see.
		}
		w, err := decode(job, s)
		if err != nil || !w.(sim.Designable).Reown(replace) {
			return record.Kept, err
		}
		s.World, err = w.MarshalBinary()
		return record.Rewritten, err
	})
}
