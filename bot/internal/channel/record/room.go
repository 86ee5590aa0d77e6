package record

import (
	"slices"
	"time"
)

// MaxLogLines is how much of its log a channel keeps.
const MaxLogLines = 200

// Mode says what members may do.
type Mode string

// The modes.
const (
	Open Mode = "open"
	Vote Mode = "vote"
	Host Mode = "host"
)

// A Person is a platform's user, with the name that they had at the time.
type Person struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
}

// A Room is how hosts have set a channel up.
type Room struct {
	Mode  Mode     `json:"mode"`
	Hosts []Person `json:"hosts,omitempty"` // besides those whom the platform makes hosts
}

// Names says whether a host has named this user a host.
func (r Room) Names(id string) bool {
	return slices.ContainsFunc(r.Hosts, func(p Person) bool { return p.ID == id })
}

// SetRoom changes the room.
func (c *Channel) SetRoom(r Room) {
	c.Room = r
	c.put(roomName, r)
}

// A LogLine says who did what, and when. By is zero for the class as a whole.
type LogLine struct {
	At   time.Time `json:"at"`
	By   Person    `json:"by,omitzero"`
	What string    `json:"what"`
}

// AddToLog appends a line, and drops the oldest if the log is full.
func (c *Channel) AddToLog(by Person, what string) {
	c.put(numbered(logPrefix, c.LogLines), LogLine{time.Now().UTC().Truncate(time.Second), by, what})
	if c.LogLines >= MaxLogLines {
		c.batch.Delete(numbered(logPrefix, c.LogLines-MaxLogLines))
	}
	c.LogLines++
}

// Log returns the log, oldest first.
func (c *Channel) Log() ([]LogLine, error) { return all[LogLine](c, logPrefix) }
