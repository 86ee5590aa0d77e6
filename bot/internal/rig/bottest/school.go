// Package bottest runs a real bot and store on a platform that only takes notes, for
// the tests of the bot's features. Every message is held to that platform's limits.
package bottest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"ecobot/bot"
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/storetest"
	"ecobot/bot/internal/work"
	"ecobot/persist"
	"ecobot/sim"
)

// The people, places and files that most tests use.
const (
	Teacher = "teacher"               // the one user whom the platform makes a host
	Class   = chat.ChannelID("class") // the channel of a request that names none

	Homework = "4 5 // rows and columns\n1 1\n1 2\n1 3\n2 2\n-1\n"
	Glider   = "x = 3, y = 3\nbob$2bo$3o!\n"
)

// Student names one of a class.
func Student(i int) string { return fmt.Sprint("student", i) }

// A School is a bot with its store and its platform.
type School struct {
	// These take effect at the next Start.
	Path     string
	Limits   chat.Limits
	Work     work.Config
	Screens  func() (string, error)
	Features []bot.Feature // nil for the usual ones
	// Peers is how many more bots share the store, as other processes would. They
	// take turns with the first at answering requests.
	Peers int

	Store *persist.Store
	Port  *bot.Port

	ExpectErrors bool   // the bot may log errors of its own
	BeforePost   func() // if set, is called as each post goes out
	LastID       int    // given to a request or a message

	t       testing.TB
	log     fake.Journal
	peers   []*bot.Port
	sent    int        // sent counts the requests.
	mu      sync.Mutex // guards LastID and the rest
	posts   []Sent
	edits   []Sent
	postErr error
	editErr error
	outcome chat.Outcome
}

// An Option sets a school up before it starts.
type Option func(*School)

// Throttled holds each person to the limits on commands.
func Throttled(s *School) { s.Limits.Throttle = true }

// Hasty shortens the work limit. A test that is to reach that limit must run on the
// real clock, since a fake one stands still while anything is computing.
func Hasty(s *School) { s.Work.Limit = 100 * time.Millisecond }

// OnPostgres puts a school on three bots that share a database, or skips the test if
// there is no server. Call it outside [Run].
//
// The bots are on a fake clock and the server is on the real one, so the server must time
// nothing: neither the bots' heartbeats, nor the pace of their edits.
func OnPostgres(t testing.TB) Option {
	url := storetest.Postgres(t)
	storetest.NeverTimeOut(t, url)
	return func(s *School) { s.Path, s.Peers, s.Limits.EditEvery = url, 2, 0 }
}

// New starts a school on the real clock, and stops it when the test ends.
func New(t testing.TB, options ...Option) *School {
	s := &School{
		t:      t,
		Path:   filepath.Join(t.TempDir(), "eco.db"),
		Limits: chat.Limits{Text: 2000, File: 10 << 20, EditEvery: time.Second, FileAdvice: "Attach it."},
		Work:   work.Usual(),

		Screens: func() (string, error) { return "https://eco.example", nil },
	}
	s.Work.Cores = 1
	for _, o := range options {
		o(s)
	}
	s.Start()
	t.Cleanup(func() {
		s.checkTables()
		s.Stop()
		if !s.ExpectErrors && strings.Contains(s.Logged(), "level=ERROR") {
			t.Errorf("the bot logged errors:\n%s", s.Logged())
		}
	})
	return s
}

// checkTables fails the test if a feature has written to a table that it does not list.
func (s *School) checkTables() {
	ch, err := s.Port.Core.Channels.Load(Class)
	if err == nil {
		err = ch.CheckTables(s.Port.Core.Channels.Rules.Tables)
	}
	if errors.Is(err, record.ErrUnknownRecord) {
		s.t.Error(err)
	}
}

// Run runs a test in a school on a fake clock.
func Run(t *testing.T, test func(*testing.T, *School), options ...Option) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(t, New(t, options...)) })
}

// Start opens the store and starts the bot.
func (s *School) Start() {
	s.Port, s.peers = s.startBot(), nil
	s.Store = s.Port.Core.Channels.Store
	for range s.Peers {
		s.peers = append(s.peers, s.startBot())
	}
}

func (s *School) startBot() *bot.Port {
	store, err := persist.OpenUnsynced(s.Path)
	if err != nil {
		s.t.Fatal(err)
	}
	log := slog.New(slog.NewTextHandler(&s.log, nil))
	return bot.New(store, bot.Config{Log: log, Observe: s.observe, ScreenURL: s.Screens, Work: s.Work, Features: s.Features}).Attach("test", s.Limits, platform{s})
}

// Bots returns [School.Port] and its peers.
func (s *School) Bots() []*bot.Port { return append([]*bot.Port{s.Port}, s.peers...) }

func (s *School) nextBot() *bot.Port {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sent++
	return s.Bots()[s.sent%(1+len(s.peers))]
}

// Stop stops the bot and closes the store.
func (s *School) Stop() {
	for _, port := range s.Bots() {
		port.Close()
		if err := port.Core.Channels.Store.Close(); err != nil {
			s.t.Error(err)
		}
	}
}

// Restart stops the bot for a while.
func (s *School) Restart(down time.Duration) {
	s.Stop()
	time.Sleep(down)
	s.Start()
}

// Pass lets time go by on the fake clock, and returns what was posted meanwhile.
func (s *School) Pass(d time.Duration) Replies {
	time.Sleep(d + deliver.EditHeadway)
	synctest.Wait()
	return s.Posted()
}

// Channel loads the class's channel.
func (s *School) Channel() *record.Channel {
	s.t.Helper()
	ch, err := s.Port.Core.Channels.Load(Class)
	if err != nil {
		s.t.Fatal(err)
	}
	return ch
}

// World returns the class's world as it is stored, or "" if it has none.
func (s *School) World() string {
	s.t.Helper()
	ch := s.Channel()
	if ch.Current() == nil {
		return ""
	}
	snapshot, err := ch.Snapshot(ch.Current().World)
	if err != nil {
		s.t.Fatal(err)
	}
	return string(snapshot.World)
}

// Status returns the status of the class's stored world.
func (s *School) Status() sim.Status {
	s.t.Helper()
	job := s.Port.Core.Channels.NewJob(context.Background(), "", "", time.Now())
	defer job.Release()
	var status sim.Status
	err := job.Run(work.Look, func() error {
		scene, err := channel.OwnScene(job, s.Channel())
		if err == nil {
			status = scene.World.Status()
		}
		return err
	})
	if err != nil {
		s.t.Fatal(err)
	}
	return status
}

// Records lists the names of the class's records under a prefix.
func (s *School) Records(prefix string) []string {
	s.t.Helper()
	names, err := s.Store.Names(s.Port.Core.Channels.Key(Class), prefix)
	if err != nil {
		s.t.Fatal(err)
	}
	return names
}

// HoldTurn keeps the class's commands waiting until release is called.
func (s *School) HoldTurn() (release func()) {
	held, released := make(chan struct{}), make(chan struct{})
	go func() {
		_ = s.Port.Core.Channels.Update(Class, func(*record.Channel) error {
			close(held)
			<-released
			return channel.ErrUnchanged
		})
	}()
	<-held
	return func() { close(released) }
}

// HoldSlot takes a lane's one slot, as somebody else's slow work would.
func (s *School) HoldSlot(lane work.Lane) (release func()) {
	s.t.Helper()
	job := s.Port.Core.Channels.NewJob(context.Background(), "", "", time.Now())
	if err := job.Run(lane, func() error { return job.DoSlow(func(context.Context) error { return nil }) }); err != nil {
		s.t.Fatal(err)
	}
	return job.Release
}

// Outcome says how the latest request ended.
func (s *School) Outcome() chat.Outcome {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.outcome
}

func (s *School) observe(e chat.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.outcome = e.Outcome
}

// Logged returns the bot's log.
func (s *School) Logged() string { return s.log.String() }
