package web_test

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"ecobot/bot"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakebrowser"
	"ecobot/bot/web"
	"ecobot/persist"
)

// A school is `eco class`, with its teacher signed in.
type school struct {
	*web.School
	t       *testing.T
	db      string
	public  string
	store   *persist.Store
	bot     *bot.Bot
	server  fake.Host
	handler atomic.Pointer[http.Handler]
	stop    func()
	teacher *visitor
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func simulate(t *testing.T, test func(*testing.T, *school)) {
	fake.Simulate(t, func(t *testing.T) { test(t, openSchool(t, fake.InMemory, filepath.Join(t.TempDir(), "eco.db"))) })
}

func openSchool(t *testing.T, network fake.Network, db string) *school {
	s := &school{t: t, db: db}
	s.server = network.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*s.handler.Load()).ServeHTTP(w, r) }))
	s.start()
	t.Cleanup(func() { s.stop() })
	s.teacher = s.browser()
	s.teacher.wants(s.teacher.SignIn(s.Teacher), http.StatusOK, "")
	return s
}

// errorLog fails the test when the bot logs a fault of its own.
type errorLog struct{ t *testing.T }

func (l errorLog) Write(line []byte) (int, error) {
	l.t.Errorf("the bot logged: %s", line)
	return len(line), nil
}

func (s *school) start() {
	var err error
	s.store, err = persist.OpenUnsynced(s.db)
	check(s.t, err)
	log := slog.New(slog.NewTextHandler(errorLog{s.t}, &slog.HandlerOptions{Level: slog.LevelWarn}))
	s.bot = bot.New(s.store, bot.Config{Log: log, ScreenURL: func() (string, error) { return cmp.Or(s.public, s.server.URL), nil }})
	s.School, err = web.OpenSchool(s.t.Context(), s.bot)
	check(s.t, err)

	// Stopping ends the requests that are under way, as closing a server would.
	running, cancel := context.WithCancel(context.Background())
	var serving sync.RWMutex
	pages := web.Handler(s.bot, web.Config{Log: log, PublicURL: s.public})
	s.handler.Store(new(http.Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		serving.RLock()
		defer serving.RUnlock()
		if running.Err() != nil {
			panic(http.ErrAbortHandler)
		}
		ctx, end := context.WithCancel(r.Context())
		defer context.AfterFunc(running, end)()
		pages.ServeHTTP(w, r.WithContext(ctx))
	}))))
	s.stop = sync.OnceFunc(func() {
		cancel()
		serving.Lock()
		defer serving.Unlock()
		s.Close()
		check(s.t, s.store.Close())
	})
}

func (s *school) restart() {
	s.stop()
	s.start()
}

// stored returns all the records of the store, with their names, as one text.
func (s *school) stored() string {
	var all strings.Builder
	for _, platform := range []string{"web", "web school", "web codes", "chat"} {
		channels, err := s.store.Channels(platform, "")
		check(s.t, err)
		for _, key := range channels {
			check(s.t, s.store.Scan(key, "", func(name string, value []byte, err error) error {
				fmt.Fprintf(&all, "%s %s\n", name, value)
				return err
			}))
		}
	}
	return all.String()
}

// A visitor is a browser, with all that its streams have brought.
type visitor struct {
	*fakebrowser.Browser
	t *testing.T

	mu     sync.Mutex // guards the rest
	heard  strings.Builder
	latest map[string]string
}

func (s *school) browser() *visitor {
	return &visitor{Browser: fakebrowser.New(s.t, s.server), t: s.t, latest: map[string]string{}}
}

func (s *school) student(name string) *visitor {
	s.t.Helper()
	v := s.browser()
	v.wants(v.Join(s.Students, name), http.StatusOK, "")
	return v
}

func (v *visitor) wants(r fakebrowser.Response, status int, text string) {
	v.t.Helper()
	if r.Status != status || !strings.Contains(r.Body, text) {
		v.t.Fatalf("want status %d and %q, got %d: %s", status, text, r.Status, r.Body)
	}
}

// say types a line at a person's pace, and wants a text in the reply, or else a post.
func (v *visitor) say(line, want string) fakebrowser.Message {
	v.t.Helper()
	return v.send(url.Values{"text": {line}}, want)
}

func (v *visitor) send(form url.Values, want string, files ...fake.File) (m fakebrowser.Message) {
	v.t.Helper()
	lines := v.Send(form, files...)
	if len(lines) > 0 && lines[0].Message != nil {
		m = *lines[0].Message
	}
	if len(lines) == 0 || !strings.Contains(m.Text, want) || want == "" && lines[0].Posted == "" {
		v.t.Fatalf("%v: want %q, got %q in %d lines", form, want, m.Text, len(lines))
	}
	return m
}

// listen opens the visitor's stream.
func (v *visitor) listen() (ended <-chan struct{}) { return v.follow("events") }

func (v *visitor) follow(address string) (ended <-chan struct{}) {
	v.t.Helper()
	status, ended := v.Follow(v.t.Context(), address, func(name string, data []byte) {
		v.mu.Lock()
		defer v.mu.Unlock()
		v.heard.Write(data)
		v.latest[name] = string(data)
	})
	if status != http.StatusOK {
		v.t.Fatalf("the stream has status %d", status)
	}
	return ended
}

// hears waits until the latest event of a name has a text in it, and returns that event.
func (v *visitor) hears(name, want string) (latest string) {
	v.t.Helper()
	if !fake.Eventually(30*time.Second, func() bool {
		v.mu.Lock()
		defer v.mu.Unlock()
		latest = v.latest[name]
		return latest != "" && strings.Contains(latest, want)
	}) {
		v.t.Fatalf("want %q in the event %q, got %s", want, name, latest)
	}
	return latest
}

func (v *visitor) neverHeard(secrets ...string) {
	v.t.Helper()
	time.Sleep(2 * time.Second)
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, secret := range secrets {
		if strings.Contains(v.heard.String(), secret) {
			v.t.Errorf("%q came in a stream", secret)
		}
	}
}

// isOut wants the visitor to be able to do nothing.
func (v *visitor) isOut() {
	v.t.Helper()
	v.say("show", "401")
	for _, address := range []string{"events", "completions?line=s", "files/x"} {
		v.wants(v.Get(address), http.StatusUnauthorized, "")
	}
}

func codeIn(link string) string { return link[strings.LastIndex(link, "/")+1:] }
