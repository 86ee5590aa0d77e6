package record

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"ecobot/sim"
)

// MaxWorldBytes is the limit on a stored world.
const MaxWorldBytes = 2 << 20

// ErrLost means that a snapshot is damaged or missing.
var ErrLost = errors.New("snapshot lost")

// A Snapshot is a world with its past, and how it last moved.
type Snapshot struct {
	Kind   string
	World  []byte
	Series sim.Series
	Run    *sim.Run
}

// A snapshot is stored as a length and that much of this JSON, the series' columns,
// and the world.
type snapshotHeader struct {
	Kind string `json:"kind"`
	sim.SeriesHeader
	Run *sim.Run `json:"run,omitempty"`
}

var worlds = Impersonal[Snapshot]("world/")

// Save stores a snapshot, and makes it the channel's world.
func (c *Channel) Save(s *Snapshot, e Entry) {
	e.World = c.Revision + 1
	e.Size = worlds.Put(c, Number(e.World), *s)
	c.Push(e)
}

// Snapshot reads one of the timeline's snapshots by its id.
func (c *Channel) Snapshot(id uint64) (*Snapshot, error) {
	return c.SnapshotNamed(worlds.Name(Number(id)))
}

// RewriteWorlds lets f change each of the timeline's snapshots. One that is damaged is deleted,
// since nobody can tell what it holds.
func (c *Channel) RewriteWorlds(f func(*Snapshot) (Fate, error)) error {
	changed := false
	for _, id := range slices.Compact(slices.Sorted(slices.Values(c.wanted()))) {
		s, err := c.Snapshot(id)
		fate := Kept
		if err == nil {
			fate, err = f(s)
		}
		switch {
		case errors.Is(err, ErrLost):
			worlds.Delete(c, Number(id))
		case err != nil:
			return err
		case fate == Rewritten:
			worlds.Put(c, Number(id), *s)
			changed = true
		}
	}
	if changed {
		replays.Delete(c, "")
		c.Revision++ // Screens read the world again.
	}
	return nil
}

// SnapshotNamed reads a snapshot from any table. The error wraps [ErrLost] if it is damaged or gone.
func (c *Channel) SnapshotNamed(name string) (*Snapshot, error) {
	s, err := Impersonal[Snapshot](name).Get(c, "")
	if err == nil && s.Kind == "" {
		err = fmt.Errorf("%s: %w", name, ErrLost)
	}
	return &s, err
}

// MarshalBinary implements [encoding.BinaryMarshaler].
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	series, columns := s.Series.Pack()
	header, err := json.Marshal(snapshotHeader{s.Kind, series, s.Run})
	return slices.Concat(binary.AppendUvarint(nil, uint64(len(header))), header, columns, s.World), err
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler].
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	size, n := binary.Uvarint(data)
	if n <= 0 || size > uint64(len(data)-n) {
		return ErrLost
	}
	var h snapshotHeader
	if json.Unmarshal(data[n:n+int(size)], &h) != nil {
		return ErrLost
	}
	series, world, ok := h.Unpack(data[n+int(size):])
	if !ok {
		return ErrLost
	}
	*s = Snapshot{Kind: h.Kind, World: world, Series: series, Run: h.Run}
	return nil
}
