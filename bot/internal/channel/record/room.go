package record

import (
	"cmp"
	"slices"
	"strings"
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

// Called returns a person's name or, if none is known, their id.
func (p Person) Called() string { return cmp.Or(p.Name, p.ID) }

// A Room is how hosts have set a channel up.
type Room struct {
	Mode   Mode     `json:"mode"`
	Hosts  []Person `json:"hosts,omitempty"`  // besides those whom the platform makes hosts
	Screen string   `json:"screen,omitempty"` // the secret in the link to its live page, if there is one
	Zone   string   `json:"zone,omitempty"`   // the time zone of its deadlines, if a host has named one
}

// Names says whether a host has named this user a host.
func (r Room) Names(id string) bool {
	return slices.ContainsFunc(r.Hosts, func(p Person) bool { return p.ID == id })
}

// EditRoom changes the room.
func (c *Channel) EditRoom(edit func(*Room)) {
	edit(&c.Room)
	rooms.Put(c, "", c.Room)
}

// A LogLine says who did what, and when. By is zero for the class as a whole.
type LogLine struct {
	At    time.Time `json:"at"`
	By    Person    `json:"by,omitzero"`
	What  string    `json:"what"`
	About string    `json:"about,omitempty"` // the id of somebody else whom it names
}

var logLines = Mentioning("log/", func(_ string, line *LogLine, user string) Fate {
	// Format 2 did not say whom such a line was about.
	untraced := line.About == "" && strings.HasPrefix(line.What, "room host ")
	if line.By.ID == user || line.About == user || untraced {
		return Erased
	}
	return Kept
})

// AddToLog appends a line, and drops the oldest if the log is full.
func (c *Channel) AddToLog(by Person, what string) { c.AddToLogAbout(by, what, "") }

// AddToLogAbout is AddToLog for a line that names another person, and is erased with them.
func (c *Channel) AddToLogAbout(by Person, what, user string) {
	logLines.Put(c, Number(c.LogLines), LogLine{time.Now().UTC().Truncate(time.Second), by, what, user})
	if c.LogLines >= MaxLogLines {
		logLines.Delete(c, Number(c.LogLines-MaxLogLines))
	}
	c.LogLines++
}

// Log returns the log, oldest first.
func (c *Channel) Log() ([]LogLine, error) { return logLines.All(c, "") }
