package record

import (
	"errors"
	"time"

	"ecobot/persist"
)

// A Release is a person's latest species, as they typed it.
type Release struct {
	Design string    `json:"design"`
	At     time.Time `json:"at"`
}

// SetRelease records that a person has released a species.
func (c *Channel) SetRelease(user string, r Release) { c.put(releasePrefix+user, r) }

// LastRelease returns a person's latest release, or zero if none is known.
func (c *Channel) LastRelease(user string) (r Release, err error) {
	if _, err = c.get(releasePrefix+user, &r); errors.Is(err, persist.ErrDamaged) {
		return Release{}, nil
	}
	return r, err
}

// A Contest is a round in which each answer is the design of a species.
type Contest struct {
	Steps  int64 `json:"steps"`
	Others int   `json:"others,omitempty"` // species of animal that lived in the world when it opened
	// Running is set once the designs have been released in a world that is kept aside.
	// That world takes the channel's place only when it has taken all the steps.
	Running bool `json:"running,omitempty"`
}

// A Stage is one of the two worlds that a contest keeps aside.
type Stage string

// The stages. The start outlives its contest, for the animation, until the next one.
const (
	Start   Stage = "/start"
	Reached Stage = "/reached"
)

func stageName(round uint64, s Stage) string { return numbered(contestPrefix, round) + string(s) }

// SaveStage keeps a world of the open contest aside.
func (c *Channel) SaveStage(stage Stage, s *Snapshot) {
	if stage == Start {
		c.batch.DeletePrefix(contestPrefix)
	}
	c.putSnapshot(stageName(c.Round.ID, stage), s)
}

// Stage reads what [Channel.SaveStage] kept. The error wraps [ErrLost] if that is gone.
func (c *Channel) Stage(round uint64, stage Stage) (*Snapshot, error) {
	return c.getSnapshot(stageName(round, stage))
}
