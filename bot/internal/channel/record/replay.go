package record

import "encoding/binary"

// MaxReplayBytes is the limit on a world whose steps are animated on a screen.
const MaxReplayBytes = 512 << 10

var replays = Expendable[[]byte]("replay")

// IsWatched says whether the channel may have a screen, and so needs its replays.
func (c *Channel) IsWatched() bool { return c.Room.Screen != "" }

// SaveReplay keeps the marshalled world from which the current one was reached by
// steps alone, so that a screen can take those steps again. Only the latest is kept.
func (c *Channel) SaveReplay(start []byte) {
	replays.Put(c, "", append(binary.BigEndian.AppendUint64(nil, c.Current().World), start...))
}

// Replay returns what [Channel.SaveReplay] kept for a snapshot, or nil.
func (c *Channel) Replay(snapshot uint64) ([]byte, error) {
	const idBytes = 8
	data, err := replays.Get(c, "")
	if len(data) <= idBytes || binary.BigEndian.Uint64(data) != snapshot {
		return nil, err
	}
	return data[idBytes:], nil
}
