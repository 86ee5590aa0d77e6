// Package record is the bot's stored format: a channel's head, the core's tables, and
// the type of table in which features keep their own records.
//
// Released stores must open for ever, so fields may be added, but never renamed or given
// another type.
package record

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"ecobot/persist"
)

var (
	heads = Impersonal[Head]("head")
	rooms = Impersonal[Room]("room")
)

// A Head is the part of a channel's state that nearly every command needs.
type Head struct {
	Revision  uint64 `json:"revision"`           // rises with every change of world
	LastRound uint64 `json:"last_round"`         // rises with every round
	Requests  uint64 `json:"requests,omitempty"` // rises with everything that somebody has stored
	LogLines  uint64 `json:"log_lines"`
	SeenHour  uint64 `json:"seen_hour,omitempty"` // in which old requests' ids were last swept

	Timeline []Entry `json:"timeline,omitempty"`  // oldest first
	Undone   int     `json:"undone,omitempty"`    // how many at its end are there to redo
	HostLeft *Entry  `json:"host_left,omitempty"` // the world as a host last left it
	// HostLeftBefore are worlds that hosts left and members then changed, oldest first.
	HostLeftBefore []Entry `json:"host_left_before,omitempty"`

	Round       *Round    `json:"round,omitempty"`
	RoundEnded  time.Time `json:"round_ended,omitzero"`
	EndedKind   RoundKind `json:"ended_kind,omitempty"`  // of the round that ended then
	PausedUntil time.Time `json:"paused_until,omitzero"` // members open no round before it

	KeptBytes   int       `json:"kept_bytes,omitempty"`  // no less than the size of the [KeptAnswers]
	TaughtUntil time.Time `json:"taught_until,omitzero"` // a lesson keeps members from changing the world before it

	// Revealing is set while screens are to show the channel's [Result].
	Revealing bool   `json:"revealing,omitempty"`
	SetAside  uint64 `json:"set_aside,omitempty"` // rises whenever another world takes the place of this one

	Play   *Play               `json:"play,omitempty"`
	Outbox []Announcement      `json:"outbox,omitempty"`
	Timers map[TimerName]Timer `json:"timers,omitempty"`

	format2Head
}

// A Channel is one channel's records as they were loaded, with the changes made
// to them since. Reads see the store, not those changes.
type Channel struct {
	Head
	Room    Room
	Rebuilt bool // the head was damaged
	Mended  bool // it had times too far ahead, which the next commit puts right

	store    *persist.Store
	key      persist.Channel
	version  persist.Version  // that was read
	ahead    []persist.Record // that were read with it
	batch    persist.Batch
	err      error // the failures that the next commit must report
	onCommit []func()
	unknown  map[string]Unknown // by the names of the records that were read

	snapshots []uint64  // those on disk
	alarm     time.Time // the one on disk
}

// Load reads a channel. One that has never been used is empty. The records named in ahead
// are read in the same exchange with the store, for a caller who is about to get them.
func Load(store *persist.Store, key persist.Channel, ahead ...string) (*Channel, error) {
	c := &Channel{store: store, key: key, unknown: map[string]Unknown{}}
	// The version is read first, so that a commit fails if any later read saw a newer one.
	version, found, err := store.Read(key, append([]string{heads.name, rooms.name}, ahead...)...)
	if err != nil {
		return nil, err
	}
	c.version, c.ahead = version, found[2:]
	if c.Head, err = decodeFound(c, heads, found[0]); errors.Is(err, persist.ErrDamaged) {
		err = c.rebuildHead()
	}
	if err != nil {
		return nil, err
	}
	switch c.Room, err = decodeFound(c, rooms, found[1]); {
	case errors.Is(err, persist.ErrDamaged):
		c.Room.Mode = Host // This is the safe guess, and refusals say how to change it.
	case err != nil:
		return nil, err
	case c.Room.Mode == "":
		c.Room.Mode = Open
	}
	c.upgrade()
	c.snapshots, c.alarm = c.wanted(), c.Alarm()
	c.mendTimes()
	return c, nil
}

// get is [persist.Store.Get], unless the record was read ahead.
func (c *Channel) get(name string) ([]byte, error) {
	if i := slices.IndexFunc(c.ahead, func(r persist.Record) bool { return r.Name == name }); i >= 0 {
		return c.ahead[i].Value, c.ahead[i].Err
	}
	return c.store.Get(c.key, name)
}

// decodeFound differs from [Table.Get] in that it reports a record that cannot be read.
func decodeFound[T any](c *Channel, t Table[T], r persist.Record) (row T, err error) {
	if r.Err != nil || r.Value == nil {
		return row, r.Err
	}
	row, ok := t.decode(c, "", r.Value)
	if !ok {
		err = fmt.Errorf("this release cannot read the channel's %s", t.name)
	}
	return row, err
}

// IsStale says whether another process is known to have changed the channel since
// it was loaded.
func (c *Channel) IsStale() bool {
	if !c.store.Shared() {
		return false
	}
	version, err := c.store.Version(c.key)
	return err == nil && version != c.version
}

// rebuildHead replaces a damaged head with one made from the other records'
// names. Its current world is a missing one, so the channel is told of the
// damage, and undo finds the newest that is whole.
func (c *Channel) rebuildHead() error {
	c.Rebuilt = true
	// The clock is past any number that was reached by counting.
	now := uint64(time.Now().UnixMilli())
	c.Head = Head{Revision: now, LastRound: now, Requests: now}
	ids, err := worlds.Numbers(c)
	if err != nil {
		return err
	}
	for _, id := range append(ids, now) {
		c.Timeline = append(c.Timeline, Entry{World: id})
	}
	lines, err := logLines.Numbers(c)
	if len(lines) > 0 {
		c.LogLines = lines[len(lines)-1] + 1
	}
	return err
}

// ResetAlarm makes the next commit write the alarm even if it seems unchanged,
// as it would if the head that set it was lost.
func (c *Channel) ResetAlarm() { c.batch.SetAlarm(c.Alarm()) }

// OnCommit adds something to do once the next commit has succeeded.
func (c *Channel) OnCommit(f func()) { c.onCommit = append(c.onCommit, f) }

// Commit writes all the changes in one transaction. If the channel has changed
// since it was loaded, the error wraps persist.ErrConflict. After any error, load again.
func (c *Channel) Commit() error {
	c.dropUnwanted()
	heads.Put(c, "", c.Head)
	if alarm := c.Alarm(); !alarm.Equal(c.alarm) {
		c.batch.SetAlarm(alarm)
		c.alarm = alarm
	}
	if c.err != nil {
		return c.err
	}
	batch, committed := c.batch, c.onCommit
	c.batch, c.onCommit, c.ahead = persist.Batch{}, nil, nil
	batch.Expect(c.version)
	if err := c.store.Commit(c.key, &batch); err != nil {
		return err
	}
	c.version++
	for _, f := range committed {
		f()
	}
	return nil
}

// Version returns the version at which the channel was read.
func (c *Channel) Version() persist.Version { return c.version }

// Key returns the channel's key in the store.
func (c *Channel) Key() persist.Channel { return c.key }
