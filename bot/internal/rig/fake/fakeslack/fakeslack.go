// Package fakeslack is a strict Slack: the Web API, Socket Mode, response URLs,
// the file hosts and OAuth, for the app of deploy/slack-manifest.json. A request that Slack would refuse or mangle gets
// Slack's answer and fails the test, unless the test arranged the fault.
//
// A channel's name says what it is: "private-…" is a private channel, "group-…"
// a group conversation, and "NAME/TOPIC" a thread in NAME. The bot starts as a
// member of all of them. Files that the bot shares are a message of their own,
// with no text.
//
// One workspace has installed the app from the start. A user or a channel called
// "WORKSPACE:NAME" is in another, which can install it through the consent page.
//
// The package is for tests, and imports only package fake of this module.
package fakeslack

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ecobot/bot/internal/rig/fake"
)

// The tokens that the first workspace accepts, and the ids that they stand for.
const (
	BotToken = "xoxb-1-2-fakebotsecret"
	AppToken = "xapp-1-" + appID + "-3-fakeappsecret"
	BotUser  = "U0ECO"

	appID  = "A0ECO"
	botID  = "B0ECO"
	teamID = "T0SCHOOL"
)

// An object is JSON on its way to the bot.
type object = map[string]any

// A Server is the fake. It is a [fake.Service].
type Server struct {
	fake.Host

	t        testing.TB
	network  fake.Network
	handler  http.Handler
	manifest Manifest
	log      fake.Log

	mu     sync.Mutex // guards the rest; never held while waiting on the network
	closed bool
	serial int // the last number given to a message, hook, file or envelope
	faults
	sockets

	workspaces map[string]*workspace // by name
	grants     map[string]grant      // by code
	signedIn   *workspace            // whose admin is at the consent page
	allowing   bool                  // whether they press Allow

	users    map[string]*user    // by name and by id
	channels map[string]*channel // likewise
	messages map[int]*message
	hooks    map[int]*hook
	triggers map[int]*trigger
	files    map[int]*file
	calls    map[string]int
	recent   map[string][]time.Time // each workspace's calls of each method in the last minute
	used     map[string]bool        // scopes that something has needed
	each     func(fake.Message)     // takes the log's place under load
}

var _ fake.Service = (*Server)(nil)

// New starts a fake that stops with the test.
func New(t testing.TB, network fake.Network) *Server {
	t.Helper()
	s := &Server{
		t: t, network: network, manifest: ReadManifest(t),
		workspaces: map[string]*workspace{"": {id: teamID, botUser: BotUser, token: BotToken}}, grants: map[string]grant{},
		users: map[string]*user{}, channels: map[string]*channel{},
		messages: map[int]*message{}, hooks: map[int]*hook{}, triggers: map[int]*trigger{}, files: map[int]*file{},
		calls: map[string]int{}, recent: map[string][]time.Time{}, used: map[string]bool{},
	}
	s.log.Network = network
	mux := http.NewServeMux()
	mux.HandleFunc("/api/{method}", s.faulty("", s.serveAPI))
	mux.HandleFunc("POST /hooks/{n}/"+HookSecret, s.faulty(ResponseURL, s.serveHook))
	mux.HandleFunc("POST /upload/{n}", s.faulty(Upload, s.serveUpload))
	mux.HandleFunc("GET /files-pri/{n}", s.faulty(Download, s.serveDownload))
	mux.HandleFunc("GET /files-pri/{n}/inline", s.faulty(Download, s.serveInline))
	mux.HandleFunc("GET /oauth/v2/authorize", s.faulty("consent", s.serveConsent))
	mux.HandleFunc("GET /link/{n}", s.serveSocket)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.do(func() { s.violate("nothing answers %s %s", r.Method, r.URL.Path) })
		http.NotFound(w, r)
	})
	s.handler = mux
	s.Host = network.Serve(t, mux)
	t.Cleanup(func() {
		s.do(func() { s.closed = true })
		s.DropSocket()
	})
	return s
}

// Env implements [fake.Service].
func (s *Server) Env() []string {
	return []string{"SLACK_BOT_TOKEN=" + BotToken, "SLACK_APP_TOKEN=" + AppToken, "ECO_SLACK_API=" + s.URL}
}

// Log implements [fake.Service].
func (s *Server) Log() *fake.Log { return &s.log }

// UnderLoad lifts the rate limits and the deadline for acknowledging, and keeps
// the fake's memory flat: only recent messages and response URLs are kept, and
// what the bot shows goes to each and not to the log. Each must return at once
// and not call the Server.
func (s *Server) UnderLoad(each func(fake.Message)) {
	s.do(func() { s.each, s.unlimited = each, true })
}

// Calls counts the requests for a Web API method, [ResponseURL], [Upload] or
// [Download].
func (s *Server) Calls(method string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.calls[method]
}

// UnusedScopes lists the manifest's scopes that nothing has needed so far.
func (s *Server) UnusedScopes() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(s.granted(), func(scope string) bool { return s.used[scope] })
}

func (s *Server) granted() []string {
	return slices.DeleteFunc(slices.Clone(s.manifest.OAuth.Scopes.Bot), func(scope string) bool {
		return slices.Contains(s.withheld, scope)
	})
}

// has says whether the bot's token has a scope, and notes that it was needed.
func (s *Server) has(scope string) bool {
	s.used[scope] = true
	return slices.Contains(s.manifest.OAuth.Scopes.Bot, scope) && !slices.Contains(s.withheld, scope)
}

func (s *Server) violate(format string, args ...any) {
	if !s.closed {
		s.t.Errorf("fake Slack: "+format, args...)
	}
}

func (s *Server) now() time.Time { return time.Now().Add(s.skew) }

// next returns a new serial number.
func (s *Server) next() int {
	const keptUnderLoad = 10_000
	s.serial++
	if s.each != nil {
		old := s.serial - keptUnderLoad
		delete(s.messages, old)
		delete(s.hooks, old)
		delete(s.triggers, old)
		delete(s.files, old)
	}
	return s.serial
}

// Timestamps are Slack's message ids. Ours spell a serial number.
const epoch = 1_700_000_000

func timestamp(serial int) string { return fmt.Sprintf("%d.000100", epoch+serial) }

func serialOf(ts string) (n int) {
	if _, err := fmt.Sscanf(ts, "%d.000100", &n); err != nil {
		return 0
	}
	return n - epoch
}

func (s *Server) show(m fake.Message) {
	if s.each != nil {
		s.each(m)
	} else {
		s.log.Add(m)
	}
}

// A refusal is Slack's error code. With a reason, it is the bot's own fault.
type refusal struct{ code, reason string }

func violation(code, format string, args ...any) *refusal {
	return &refusal{code, fmt.Sprintf(format, args...)}
}

func (s *Server) report(what string, no *refusal) {
	if no.reason != "" {
		s.violate("%s: %s: %s", what, no.code, no.reason)
	}
}

func writeJSON(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // a bot that has hung up is no fault of the fake's
}

// decodeStrictly refuses fields that v does not have, as Block Kit does.
func decodeStrictly[T any](data string, v *T) error {
	d := json.NewDecoder(strings.NewReader(data))
	d.DisallowUnknownFields()
	if err := d.Decode(v); err != nil {
		return err
	}
	if _, err := d.Token(); err != io.EOF {
		return fmt.Errorf("text after the JSON value")
	}
	return nil
}
