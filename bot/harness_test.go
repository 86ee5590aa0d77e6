package bot

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"ecobot/bot/internal/record"
	"ecobot/persist"
)

const (
	teacher = "teacher" // the one whom the platform makes a host
	class   = ChannelID("class")

	homework = "4 5 // rows and columns\n1 1\n1 2\n1 3\n2 2\n-1\n"
	glider   = "x = 3, y = 3\nbob$2bo$3o!\n"
)

// A school is a real bot and store on a platform that only takes notes. Every
// message that passes through it is held to that platform's limits.
type school struct {
	t      testing.TB
	path   string
	limits Limits
	tune   func(*Bot)

	store *persist.Store
	port  *Port

	mu       sync.Mutex
	ids      int
	posts    []sent
	edits    []sent
	postErr  error
	logged   bytes.Buffer
	faulting bool // the test expects errors of ours in the log
}

// sent is a message that the bot sent.
type sent struct {
	Message
	channel ChannelID
	id      string
	update  bool
	at      time.Time
}

// replies are all that one request got.
type replies struct {
	t    testing.TB
	what string
	all  []sent
}

func newSchool(t testing.TB, options ...func(*school)) *school {
	s := &school{t: t, path: filepath.Join(t.TempDir(), "eco.db"), tune: func(*Bot) {}}
	s.limits = Limits{Text: 2000, File: 10 << 20, EditEvery: time.Second, FileAdvice: "Attach it."}
	for _, o := range options {
		o(s)
	}
	s.start()
	t.Cleanup(func() {
		s.stop()
		if !s.faulting && strings.Contains(s.logged.String(), "level=ERROR") {
			t.Errorf("the bot logged errors:\n%s", &s.logged)
		}
	})
	return s
}

// inSchool runs a test on a fake clock.
func inSchool(t *testing.T, test func(*testing.T, *school), options ...func(*school)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(t, newSchool(t, options...)) })
}

func throttled(s *school) { s.limits.Throttle = true }

func (s *school) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.logged.Write(p)
}

func (s *school) start() {
	var err error
	if s.store, err = persist.Open(s.path); err != nil {
		s.t.Fatal(err)
	}
	b := New(s.store, Config{Log: slog.New(slog.NewTextHandler(s, nil))})
	s.tune(b)
	s.port = b.Attach("test", s.limits, s)
}

func (s *school) stop() {
	s.port.Close()
	if err := s.store.Close(); err != nil {
		s.t.Error(err)
	}
}

// restart stops the bot for a while.
func (s *school) restart(down time.Duration) {
	s.stop()
	time.Sleep(down)
	s.start()
}

// pass lets time go by on the fake clock, and returns what was posted meanwhile.
func (s *school) pass(d time.Duration) replies {
	time.Sleep(d + editHeadway)
	synctest.Wait()
	return s.posted()
}

// posted returns the posts since it was last called.
func (s *school) posted() replies {
	s.mu.Lock()
	defer s.mu.Unlock()
	posts := s.posts
	s.posts = nil
	return replies{s.t, "the posts", posts}
}

func (s *school) edited() []sent {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.edits)
}

func (s *school) failPosts(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.postErr = err
}

func (s *school) nextID() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ids++
	return strconv.Itoa(s.ids)
}

func (s *school) vet(channel ChannelID, m Message) sent {
	ids := map[ButtonID]bool{}
	for _, b := range m.Buttons {
		if ids[b.ID] || len(b.ID) > 100 || b.Label == "" || utf8.RuneCountInString(b.Label) > 75 {
			s.t.Errorf("bad button %+v", b)
		}
		ids[b.ID] = true
	}
	if m.Text == "" || utf8.RuneCountInString(m.Text) > s.limits.Text || strings.Count(m.Text, "```")%2 != 0 ||
		strings.Contains(m.Text, "%!") && !strings.Contains(m.Text, "`") || len(m.Buttons) > 25 {
		s.t.Errorf("bad message:\n%s", m.Text)
	}
	return sent{Message: m, channel: channel, id: s.nextID(), at: time.Now()}
}

func (s *school) Post(_ context.Context, channel ChannelID, _ MessageRef, m Message) (MessageRef, error) {
	post := s.vet(channel, m)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.postErr != nil {
		return "", s.postErr
	}
	s.posts = append(s.posts, post)
	return MessageRef(post.id), nil
}

func (s *school) Edit(_ context.Context, channel ChannelID, ref MessageRef, m Message) error {
	edit := s.vet(channel, m)
	edit.id = string(ref)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.edits = append(s.edits, edit)
	return nil
}

type responder struct {
	school  *school
	request *Request
	all     []sent
}

func (r *responder) Reply(_ context.Context, m Message) (MessageRef, error) {
	reply := r.school.vet(r.request.Channel, m)
	r.all = append(r.all, reply)
	return MessageRef(reply.id), nil
}

func (r *responder) Update(_ context.Context, m Message) error {
	update := r.school.vet(r.request.Channel, m)
	update.id, update.update = string(r.request.Message), true
	r.all = append(r.all, update)
	return nil
}

// send fills in what a request leaves out, and has it answered.
func (s *school) send(user string, r Request) replies {
	answers := &responder{school: s, request: &r}
	r.User = User{ID: UserID("id-" + user), Name: user}
	r.IsHost = func(context.Context) (bool, error) { return user == teacher, nil }
	r.FindUser = func(_ context.Context, word string) (User, bool) {
		name, ok := strings.CutPrefix(word, "@")
		return User{ID: UserID("id-" + name), Name: name}, ok
	}
	if r.Responder == nil {
		r.Responder = answers
	}
	if r.Channel == "" {
		r.Channel = class
	}
	if r.ID == "" {
		r.ID = RequestID(s.nextID())
	}
	s.port.Handle(context.Background(), r)
	return replies{s.t, fmt.Sprintf("%s's %q", user, r.Text+string(r.Button)), answers.all}
}

func (s *school) say(user, text string, files ...Upload) replies {
	return s.send(user, Request{Text: text, Files: files})
}

func (s *school) drop(user string, files ...Upload) replies {
	return s.send(user, Request{Via: Drop, Files: files})
}

func (s *school) press(user string, m sent, label string) replies {
	s.t.Helper()
	i := slices.IndexFunc(m.Buttons, func(b Button) bool { return b.Label == label })
	if i < 0 {
		s.t.Fatalf("no button %q among %v on:\n%s", label, m.Buttons, m.Text)
	}
	return s.send(user, Request{Via: Press, Channel: m.channel, Button: m.Buttons[i].ID, Message: MessageID(m.id)})
}

func file(name, content string) Upload {
	return Upload{Name: name, Size: int64(len(content)), Read: func(context.Context, int64) ([]byte, error) { return []byte(content), nil }}
}

func (s *school) channel() *record.Channel {
	s.t.Helper()
	ch, err := s.port.load(class)
	if err != nil {
		s.t.Fatal(err)
	}
	return ch
}

// world returns the class's world as it is stored.
func (s *school) world() string {
	s.t.Helper()
	ch := s.channel()
	if ch.Current() == nil {
		return ""
	}
	snapshot, err := ch.Snapshot(ch.Current().World)
	if err != nil {
		s.t.Fatal(err)
	}
	return string(snapshot.World)
}

func (s *school) records(prefix string) []string {
	s.t.Helper()
	names, err := s.store.Names(persist.Channel{Platform: "test", ID: string(class)}, prefix)
	if err != nil {
		s.t.Fatal(err)
	}
	return names
}

func (r replies) text() string {
	var texts []string
	for _, m := range r.all {
		texts = append(texts, m.Text)
	}
	return strings.Join(texts, "\n")
}

// has checks that the replies hold each text, and returns the last of them.
func (r replies) has(wants ...string) sent {
	r.t.Helper()
	for _, want := range wants {
		if !strings.Contains(r.text(), want) {
			r.t.Fatalf("%s: want %q, got:\n%s", r.what, want, r.text())
		}
	}
	if len(r.all) == 0 {
		r.t.Fatalf("%s: no reply", r.what)
	}
	return r.all[len(r.all)-1]
}

// privately is has, for one reply that only the asker sees.
func (r replies) privately(wants ...string) sent {
	r.t.Helper()
	m := r.has(wants...)
	if len(r.all) != 1 || !m.Private {
		r.t.Fatalf("%s: want one private reply, got %+v", r.what, r.all)
	}
	return m
}

func (r replies) none() {
	r.t.Helper()
	if len(r.all) > 0 {
		r.t.Fatalf("%s: want nothing, got:\n%s", r.what, r.text())
	}
}

var titleStep = regexp.MustCompile(`world · step ([\d,]+)`)

// step returns the step in a board's title.
func (m sent) step() int {
	match := titleStep.FindStringSubmatch(m.Text)
	if match == nil {
		return -1
	}
	n, _ := strconv.Atoi(strings.ReplaceAll(match[1], ",", ""))
	return n
}

func (m sent) labels() []string {
	var labels []string
	for _, b := range m.Buttons {
		labels = append(labels, b.Label)
	}
	return labels
}

func student(i int) string { return fmt.Sprint("student", i) }
