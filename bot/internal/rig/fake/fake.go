// Package fake is what the fake platforms have in common: the things that a
// person can do on one, and a record of what the bot showed them. It is for
// tests, and imports nothing else of this module.
package fake

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// A Service is a fake platform, as people use it. They and the channels
// are known by name, and exist once named. The channel [Direct] is each
// person's direct messages with the bot. The first five methods return once the
// event is on its way.
type Service interface {
	Slash(user, channel, text string)
	Mention(user, channel, text string, files ...File)
	Drop(user, channel string, files ...File)
	// Press presses a button of a message from the Log.
	Press(user string, m Message, b Button)
	// Fill submits the form that the user has open, with an answer for each field.
	Fill(user string, answers ...Answer)

	// MakeHost gives the user the platform's own right to run channels.
	MakeHost(user string)
	// Tag returns a mention of the user, as it appears in text that is sent.
	Tag(user string) string
	// Env returns the NAME=value pairs that point `eco serve` at the service.
	Env() []string
	// AwaitBot returns once a bot is connected and can take commands.
	AwaitBot()
	Log() *Log
}

// Direct names a person's direct messages with the bot.
const Direct = "dm"

// A Message is one thing that the bot posted, or one edit of it, as a person
// would read it: with the platform's escapes undone. Placeholders are left out.
type Message struct {
	ID      string
	Channel string
	Only    string // the one person who can see it, or ""
	Edit    bool
	Text    string
	Buttons []Button
	Files   []File
	Form    *Form // set if it is a form, and no message
	// Deadline is the time that the service shows in the reader's own zone, on a
	// line that Text leaves out. It is zero if there is none.
	Deadline time.Time
}

// A Button is a label and whatever the service needs to send its press.
type Button struct{ Label, ID string }

// A File is an attachment, in either direction.
type File struct {
	Name      string
	MediaType string
	Alt       string
	Data      []byte
}

// A Log lists what the bot has shown, in order. The zero value is ready.
type Log struct {
	Network Network // that the bot is on

	mu       sync.Mutex
	messages []Message
}

// Add appends a message.
func (l *Log) Add(m Message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.messages = append(l.messages, m)
}

// Since returns the messages after the first n.
func (l *Log) Since(n int) []Message {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.messages[n:])
}

// Len counts the messages.
func (l *Log) Len() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.messages)
}

// Await returns the first message after the first n whose text holds want, and
// fails the test if none comes.
func (l *Log) Await(t testing.TB, n int, want string) Message {
	t.Helper()
	var found Message
	if !Eventually(l.Network.Timeout(), func() bool {
		for _, found = range l.Since(n) {
			if strings.Contains(found.Text, want) {
				return true
			}
		}
		return false
	}) {
		t.Fatalf("no message says %q; got %+v", want, l.Since(n))
	}
	return found
}

// Eventually polls a condition, and reports whether it came to hold in time. The
// pauses grow, so that a long wait on the simulated clock costs little.
func Eventually(within time.Duration, condition func() bool) bool {
	for start := time.Now(); !condition(); time.Sleep(2*time.Millisecond + time.Since(start)/50) {
		if time.Since(start) > within {
			return false
		}
	}
	return true
}
