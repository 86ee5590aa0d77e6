package record

import (
	"encoding/binary"
	"errors"

	"ecobot/persist"
)

// MaxReplayBytes is the limit on a world whose steps are animated on a screen.
const MaxReplayBytes = 512 << 10

// A Screen is the state of a channel's link to its live page.
type Screen struct {
	Secret string `json:"secret,omitempty"` // or "" if there is no link
	Off    bool   `json:"off,omitempty"`    // a host ended the link, so only a host can make another
}

// SaveReplay keeps the marshalled world from which the current one was reached by
// steps alone, so that a screen can take those steps again. Only the latest is kept.
func (c *Channel) SaveReplay(start []byte) {
	c.batch.Put(replayName, append(binary.BigEndian.AppendUint64(nil, c.Current().World), start...))
}

// Replay returns what [Channel.SaveReplay] kept for a snapshot, or nil.
func (c *Channel) Replay(snapshot uint64) ([]byte, error) {
	const idBytes = 8
	data, err := c.store.Get(c.key, replayName)
	if err != nil && !errors.Is(err, persist.ErrDamaged) {
		return nil, err
	}
	if len(data) <= idBytes || binary.BigEndian.Uint64(data) != snapshot {
		return nil, nil
	}
	return data[idBytes:], nil
}

// SetResult keeps what was announced of the round that is ending, if the channel
// has a screen to show it on.
func (c *Channel) SetResult(text string) {
	if c.Screen.Secret == "" {
		c.batch.Delete(resultName)
	} else {
		c.put(resultName, text)
	}
}

// Result returns what [Channel.SetResult] kept, or "".
func (c *Channel) Result() (text string, err error) {
	if _, err = c.get(resultName, &text); errors.Is(err, persist.ErrDamaged) {
		return "", nil
	}
	return text, err
}
