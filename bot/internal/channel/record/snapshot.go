package record

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"ecobot/persist"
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

// Save stores a snapshot, and makes it the channel's world.
func (c *Channel) Save(s *Snapshot, e Entry) {
	e.World = c.Revision + 1
	e.Size = c.putSnapshot(numbered(worldPrefix, e.World), s)
	c.Push(e)
}

func (c *Channel) putSnapshot(name string, s *Snapshot) (size int) {
	data, err := s.encode()
	c.err = errors.Join(c.err, err)
	c.batch.Put(name, data)
	return len(data)
}

// Snapshot reads a snapshot by its id.
func (c *Channel) Snapshot(id uint64) (*Snapshot, error) {
	return c.getSnapshot(numbered(worldPrefix, id))
}

func (c *Channel) getSnapshot(name string) (*Snapshot, error) {
	data, err := c.store.Get(c.key, name)
	if err != nil && !errors.Is(err, persist.ErrDamaged) {
		return nil, err
	}
	s, ok := decodeSnapshot(data)
	if err != nil || !ok {
		return nil, fmt.Errorf("%s: %w", name, ErrLost)
	}
	return s, nil
}

func (s *Snapshot) encode() ([]byte, error) {
	series, columns := s.Series.Pack()
	header, err := json.Marshal(snapshotHeader{s.Kind, series, s.Run})
	return slices.Concat(binary.AppendUvarint(nil, uint64(len(header))), header, columns, s.World), err
}

func decodeSnapshot(data []byte) (*Snapshot, bool) {
	size, n := binary.Uvarint(data)
	if n <= 0 || size > uint64(len(data)-n) {
		return nil, false
	}
	var h snapshotHeader
	if json.Unmarshal(data[n:n+int(size)], &h) != nil {
		return nil, false
	}
	series, world, ok := h.Unpack(data[n+int(size):])
	return &Snapshot{Kind: h.Kind, World: world, Series: series, Run: h.Run}, ok
}
