package channel

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/work"
)

// ErrIgnored ends a request that gets no answer: a redelivery, or a dropped file
// that is not meant for the bot.
var ErrIgnored = errors.New("ignored")

// A Call is a request on its way through the bot.
type Call struct {
	chat.Request
	Ctx     context.Context // for calls to the platform
	Limits  chat.Limits
	Arrived time.Time
	Job     *work.Job
	Rate    *work.Person // holds the sender to their rate of commands

	Command string // names it in the log and in metrics
	Private bool   // makes every reply private
	HasNews bool   // has what it left in the outbox posted straight after its reply

	// Alongside, if set, adds to the call's first commit, so that both are stored or neither is.
	Alongside func(*record.Channel) error

	channels *Channels
	stored   bool // something has been committed

	// Each of these may call the platform, and remembers the answer.
	isPlatformHost func() (bool, error)
	name           func() string
}

// NewCall starts a request on its way. It must end with [Call.Finish].
func (cs *Channels) NewCall(ctx context.Context, r chat.Request) *Call {
	c := &Call{Request: r, Ctx: ctx, Limits: cs.Limits, Arrived: time.Now(), Rate: cs.person(r.User.ID), Command: "unknown", channels: cs}
	c.Job = cs.NewJob(cs.Tasks.Context(), r.Server, r.User.ID, c.Arrived)
	c.Limits.FileAdvice = cmp.Or(r.FileAdvice, c.Limits.FileAdvice)
	c.FindUser = func(ctx context.Context, word string) (chat.User, bool) {
		if user, ok := c.findGuest(word); ok || r.FindUser == nil {
			return user, ok
		}
		return r.FindUser(ctx, word)
	}
	c.isPlatformHost = sync.OnceValues(func() (bool, error) {
		if r.Direct || r.IsHost == nil {
			return r.Direct, nil
		}
		return r.IsHost(ctx)
	})
	c.name = sync.OnceValue(func() string {
		if r.LookUpName == nil {
			return r.User.Name
		}
		return cmp.Or(r.LookUpName(ctx), r.User.Name)
	})
	return c
}

// findGuest reads "@Ann" as the name of one of the channel's guests, whom no platform knows.
func (c *Call) findGuest(word string) (chat.User, bool) {
	name, ok := strings.CutPrefix(word, "@")
	if !ok {
		return chat.User{}, false
	}
	var g record.Guest
	ch, err := c.Load()
	if err == nil {
		g, err = ch.FindGuest(name)
	}
	return chat.User{ID: chat.UserID(g.ID), Name: g.Name}, err == nil && g.ID != ""
}

// Person returns who is asking, which may cost a call to the platform.
func (c *Call) Person() record.Person { return Person(c.User.ID, c.name()) }

// Person returns a user as they are stored.
func Person(id chat.UserID, name string) record.Person {
	return record.Person{ID: string(id), Name: reply.Clip(name, 32)}
}

// Actor returns who is asking, with their role in the channel.
func (c *Call) Actor(ch *record.Channel) access.Actor {
	who := access.Actor{Person: c.Person(), Host: ch.Room.Names(string(c.User.ID))}
	if !who.Host {
		who.Host, _ = c.isPlatformHost() // if a failure mattered, the refusal says so
	}
	return who
}

// LookUpNameAhead starts to look the sender's name up, so that the lookups of a class
// that answers all at once overlap while their answers wait for the turn.
func (c *Call) LookUpNameAhead() {
	lookUp, done := c.name, make(chan struct{})
	c.name = func() string {
		<-done
		return lookUp()
	}
	go func() {
		defer close(done)
		// If this panics, so does the call above, where the panic is reported.
		_ = work.Recover(func() error { lookUp(); return nil })
	}()
}

// LookUpSender asks the platform about the sender now, so that no turn and no slot
// is held while it answers.
func (c *Call) LookUpSender() {
	_, _ = c.isPlatformHost()
	c.name()
}

// Load reads the channel as it now stands, without waiting for its turn.
func (c *Call) Load() (*record.Channel, error) { return c.channels.Load(c.Channel) }

// LoadOther is [Call.Load] for any of the platform's channels.
func (c *Call) LoadOther(id chat.ChannelID) (*record.Channel, error) { return c.channels.Load(id) }
