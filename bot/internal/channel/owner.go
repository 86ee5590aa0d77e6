package channel

import (
	"crypto/sha256"
	"encoding/hex"

	"ecobot/bot/internal/channel/record"
	"ecobot/render"
	"ecobot/sim"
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
