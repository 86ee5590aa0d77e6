// Package record is the bot's stored format: what a channel keeps, under which
// names, and for how long. It imports persist and sim.
//
//	head            revision, timeline, open round, unsent announcements (JSON)
//	room            mode and named hosts (JSON)
//	world/ID        a snapshot, for the timeline
//	replay          the world before its latest steps, for a screen to animate
//	result          what was announced of the last round, for a screen (JSON)
//	log/N           who did what (JSON)
//	answer/USER     a vote, guess or design in the open round (JSON)
//	outcome/ROUND   the guesses of a past prediction (JSON)
//	contest/ROUND/… snapshots of the latest contest's start, and of how far it has run
//	release/USER    a person's latest design, and when it was released (JSON)
//	score/USER      points, and rounds taken part in (JSON)
//	homework/N      what a host set (JSON)
//	input           the file that was attached to the open homework
//	mark/N/USER     the verdict on somebody's work for a homework (JSON)
//	upload/ID/…     a file behind a Load button
//	seen/HOUR/ID    a request that has been carried out
//
// Released stores must open for ever: fields may be added, never renamed.
package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"ecobot/persist"
)

const (
	headName      = "head"
	roomName      = "room"
	replayName    = "replay"
	resultName    = "result"
	worldPrefix   = "world/"
	logPrefix     = "log/"
	answerPrefix  = "answer/"
	outcomePrefix = "outcome/"
	contestPrefix = "contest/"
	releasePrefix = "release/"
	scorePrefix   = "score/"
	uploadPrefix  = "upload/"
	seenPrefix    = "seen/"
)

// A Head is the part of a channel's state that nearly every command needs.
type Head struct {
	Revision  uint64 `json:"revision"`   // rises with every change of world
	LastRound uint64 `json:"last_round"` // rises with every round
	LogLines  uint64 `json:"log_lines"`

	Timeline []Entry `json:"timeline,omitempty"`  // oldest first
	Undone   int     `json:"undone,omitempty"`    // how many at its end are there to redo
	HostLeft *Entry  `json:"host_left,omitempty"` // the world as a host last left it
	// HostLeftBefore are worlds that hosts left and members then changed, oldest first.
	HostLeftBefore []Entry `json:"host_left_before,omitempty"`

	Round        *Round         `json:"round,omitempty"`
	RoundEnded   time.Time      `json:"round_ended,omitzero"`
	ContestEnded time.Time      `json:"contest_ended,omitzero"`
	PausedUntil  time.Time      `json:"paused_until,omitzero"` // members open no round before it
	Outbox       []Announcement `json:"outbox,omitempty"`

	Play   *Play  `json:"play,omitempty"`
	Screen Screen `json:"screen,omitzero"`

	UploadsExpire time.Time `json:"uploads_expire,omitzero"` // when the oldest does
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
	version  persist.Version // that was read
	batch    persist.Batch
	err      error // the failures that the next commit must report
	onCommit []func()

	snapshots []uint64  // those on disk
	alarm     time.Time // the one on disk
}

// Load reads a channel. One that has never been used is empty.
func Load(store *persist.Store, key persist.Channel) (*Channel, error) {
	c := &Channel{store: store, key: key, Room: Room{Mode: Open}}
	// The version is read first, so that a commit fails if any later read saw a newer one.
	version, found, err := store.Read(key, headName, roomName)
	if err != nil {
		return nil, err
	}
	c.version, err = version, decodeJSON(found[0], &c.Head)
	if errors.Is(err, persist.ErrDamaged) {
		err = c.rebuildHead()
	}
	if err != nil {
		return nil, err
	}
	switch err := decodeJSON(found[1], &c.Room); {
	case errors.Is(err, persist.ErrDamaged):
		c.Room = Room{Mode: Host} // the safe guess; refusals say how to change it
	case err != nil:
		return nil, err
	}
	c.snapshots, c.alarm = c.wanted(), c.Alarm()
	c.mendTimes()
	return c, nil
}

// decodeJSON leaves into as it is if there is no such record.
func decodeJSON(r persist.Record, into any) error {
	if r.Err != nil || r.Value == nil {
		return r.Err
	}
	return json.Unmarshal(r.Value, into)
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
	c.Head = Head{Revision: now, LastRound: now, UploadsExpire: time.Now()}
	worlds, err := c.numbers(worldPrefix)
	if err != nil {
		return err
	}
	for _, id := range append(worlds, now) {
		c.Timeline = append(c.Timeline, Entry{World: id})
	}
	lines, err := c.numbers(logPrefix)
	if len(lines) > 0 {
		c.LogLines = lines[len(lines)-1] + 1
	}
	return err
}

// Alarm returns when the channel next needs attention unasked, or zero.
func (h *Head) Alarm() time.Time {
	at := h.UploadsExpire
	sooner := func(t time.Time) {
		if at.IsZero() || t.Before(at) {
			at = t
		}
	}
	if h.Round != nil {
		sooner(h.Round.Closes())
	}
	if h.Playing() {
		sooner(h.Play.Next)
	}
	if len(h.Outbox) > 0 {
		sooner(h.Outbox[0].Due)
	}
	return at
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
	c.put(headName, c.Head)
	if alarm := c.Alarm(); !alarm.Equal(c.alarm) {
		c.batch.SetAlarm(alarm)
		c.alarm = alarm
	}
	if c.err != nil {
		return c.err
	}
	batch, committed := c.batch, c.onCommit
	c.batch, c.onCommit = persist.Batch{}, nil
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

// Forget removes the worlds and everything about people. The counters stay, so
// that no old button ever matches again, and so do the mode and the request ids.
func (c *Channel) Forget() {
	for _, prefix := range []string{worldPrefix, logPrefix, answerPrefix, outcomePrefix, contestPrefix, releasePrefix, scorePrefix, uploadPrefix, homeworkPrefix, markPrefix} {
		c.batch.DeletePrefix(prefix)
	}
	c.batch.Delete(replayName)
	c.batch.Delete(resultName)
	c.batch.Delete(inputName)
	// The roster lies outside the commit. It goes first, since people get back on it by themselves.
	c.err = errors.Join(c.err, c.moveRoster(""))
	play := c.Play
	c.Head = Head{Revision: c.Revision + 1, LastRound: c.LastRound}
	if play != nil {
		c.RetireBoard(play.Board)
	}
	c.SetRoom(Room{Mode: c.Room.Mode})
}

func (c *Channel) get(name string, into any) (found bool, err error) {
	data, err := c.store.Get(c.key, name)
	if err != nil || data == nil {
		return false, err
	}
	return true, json.Unmarshal(data, into)
}

func (c *Channel) put(name string, value any) {
	data, err := json.Marshal(value)
	c.err = errors.Join(c.err, err)
	c.batch.Put(name, data)
}

// all reads the records under a prefix, passing over any that are damaged.
func all[T any](c *Channel, prefix string) ([]T, error) {
	var values []T
	err := c.store.Scan(c.key, prefix, func(_ string, data []byte, damage error) error {
		var value T
		if damage == nil && json.Unmarshal(data, &value) == nil {
			values = append(values, value)
		}
		return nil
	})
	return values, err
}

// numbered names a record so that names sort as their numbers do.
func numbered(prefix string, n uint64) string { return fmt.Sprintf("%s%016x", prefix, n) }

func (c *Channel) numbers(prefix string) ([]uint64, error) {
	names, err := c.store.Names(c.key, prefix)
	var numbers []uint64
	for _, name := range names {
		if n, err := strconv.ParseUint(name[len(prefix):], 16, 64); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers, err
}

// Key returns the channel's key in the store.
func (c *Channel) Key() persist.Channel { return c.key }
