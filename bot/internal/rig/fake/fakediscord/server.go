// Package fakediscord is a strict Discord, for tests: the REST API, the
// gateway and the file host, as the developer docs describe them. It refuses
// what Discord refuses, and where the bot is at fault it fails the test. With
// ECO_SPECS set, it also checks request bodies against Discord's OpenAPI file.
//
// A channel named "class/lab" is a thread in "class", and "class/private-lab" a private
// thread that the bot has not been added to. "north:class" is in a server of its own,
// "north". Servers fall to one shard after another, in the order that they are named.
//
// Of this module it imports only fake, and it shares no types with discordgo.
package fakediscord

import (
	"net/http"
	"strconv"
	"sync"
	"testing"
	"time"

	"ecobot/bot/internal/rig/fake"
)

// Token is the one bot token that a Server accepts.
const Token = "fake-bot-token.not-a-secret"

// TokenPrefix starts every interaction's token.
const TokenPrefix = "fake-interaction-token-"

const (
	appID      = "1000000000000000001"
	botID      = "1000000000000000002"
	guildID    = "1000000000000000003"
	botRoleID  = "1000000000000000004"
	hostRoleID = "1000000000000000005"
	ownerID    = "1000000000000000006"
)

// An object is JSON on its way to the bot.
type object = map[string]any

// A Server is a [fake.Service].
type Server struct {
	fake.Host

	t       testing.TB
	network fake.Network
	schemas schemas
	log     fake.Log

	mu           sync.Mutex // guards all below, and writes to the gateway
	stopped      bool
	skew         time.Duration
	lastID       int64
	show         func(fake.Message)
	streaming    bool
	settings     Settings
	faults       []*Fault
	stats        Stats
	guilds       []*guild            // the first has no name
	users        map[string]*user    // by name
	channels     map[string]*channel // by name, and by id
	messages     map[string]*message
	interactions map[string]*interaction // by token
	uploads      map[string]fake.File
	buckets      map[string]*bucket
	commands     []command
	gateway
}

var _ fake.Service = (*Server)(nil)

// New starts a Server that stops with the test.
func New(t testing.TB, network fake.Network) *Server {
	t.Helper()
	schemas, err := loadSchemas()
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{
		t:            t,
		network:      network,
		schemas:      schemas,
		settings:     Settings{Servers: 1, Starts: 1000, Concurrency: 1, Heartbeat: 41250 * time.Millisecond},
		guilds:       []*guild{{id: guildID}},
		gateway:      gateway{identifies: map[int]attempt{}},
		users:        map[string]*user{},
		channels:     map[string]*channel{},
		messages:     map[string]*message{},
		interactions: map[string]*interaction{},
		uploads:      map[string]fake.File{},
		buckets:      map[string]*bucket{},
	}
	s.log.Network, s.show = network, s.log.Add
	mux := http.NewServeMux()
	s.route(mux)
	mux.HandleFunc("GET "+socketPath+"/", s.serveGateway)
	mux.HandleFunc("GET "+resumePath+"/", s.serveGateway)
	mux.HandleFunc("GET /attachments/{id}/", s.serveUpload)
	s.Host = network.Serve(t, mux)
	t.Cleanup(func() {
		s.audit()
		s.mu.Lock()
		s.stopped = true
		s.eachLink(s.hangUp)
		s.mu.Unlock()
	})
	return s
}

// Env implements [fake.Service].
func (s *Server) Env() []string {
	return []string{"DISCORD_TOKEN=" + Token, "ECO_DISCORD_API=" + s.URL}
}

// Log implements [fake.Service].
func (s *Server) Log() *fake.Log { return &s.log }

// Stream readies the Server for a long run. Messages go to f, which must not
// call the Server, in place of the Log; only the last few hundred messages and
// interactions are remembered; and there are no rate limits.
func (s *Server) Stream(f func(fake.Message)) {
	defer s.lock()()
	s.show, s.streaming = f, true
}

// AwaitBot implements [fake.Service].
func (s *Server) AwaitBot() {
	s.t.Helper()
	s.await("a connected bot with commands", func() bool { return s.allConnected() && s.commands != nil })
}

// await polls done, under the lock, until it is true.
func (s *Server) await(what string, done func() bool) {
	s.t.Helper()
	check := func() bool {
		defer s.lock()()
		return done()
	}
	if !fake.Eventually(s.network.Timeout(), check) {
		s.t.Fatalf("fakediscord: gave up waiting for %s", what)
	}
}

func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

func (s *Server) violation(format string, args ...any) {
	if !s.stopped {
		s.t.Errorf("fakediscord: "+format, args...)
	}
}

func (s *Server) now() time.Time { return time.Now().Add(s.skew) }

// newID returns a snowflake: milliseconds since 2015, above 22 other bits.
func (s *Server) newID() string {
	s.lastID = max(s.lastID+1, (s.now().UnixMilli()-1420070400000)<<22)
	return strconv.FormatInt(s.lastID, 10)
}

// remembered is how many events a resume can replay, and how many of anything
// a streaming Server keeps at least.
const remembered = 512

// forget bounds what a streaming Server holds.
func (s *Server) forget() {
	if !s.streaming || len(s.interactions) < 2*remembered {
		return
	}
	for token, in := range s.interactions {
		if in.number < s.stats.Interactions-remembered {
			delete(s.interactions, token)
		}
	}
	for id, m := range s.messages {
		if m.touched < s.stats.Interactions-remembered {
			delete(s.messages, id)
		}
	}
}
