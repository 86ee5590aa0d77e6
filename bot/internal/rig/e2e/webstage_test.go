package e2e

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/time/rate"

	"ecobot/bot"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakebrowser"
	"ecobot/bot/web"
)

// A webStage does in browsers what the terminal's commands stand for. Each channel is one of
// the teacher's classes, which a student joins when they first act in it.
type webStage struct {
	chatStage // for who is where, and their pace

	server   fake.Host
	handler  atomic.Pointer[http.Handler]
	running  context.Context
	classes  map[string]*webClass
	messages fake.Log
}

// streamLag is how long a post may take to follow the private replies that came with it.
const streamLag = 110 * time.Millisecond

type webClass struct {
	invitation string
	browsers   map[string]*fakebrowser.Browser
	posts      map[string]string // as each was last seen, by its id
}

func newWebStage(t *testing.T, network fake.Network) *webStage {
	s := &webStage{chatStage: chatStage{t: t, db: tempStore(t)}, classes: map[string]*webClass{}}
	s.messages.Network = network
	s.server = network.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*s.handler.Load()).ServeHTTP(w, r) }))
	return s
}

func (s *webStage) log() *fake.Log { return &s.messages }

func (s *webStage) start() {
	s.user, s.channel, s.paces = "you", "general", map[string]*rate.Limiter{}
	opened := make(chan *web.School)
	stop := launch(s.t, s.db, func(ctx context.Context, b *bot.Bot) error {
		s.handler.Store(new(web.Handler(b, web.Config{Log: testLog(s.t)})))
		school, err := web.OpenSchool(ctx, b)
		if opened <- school; err == nil {
			<-ctx.Done()
			school.Close()
		}
		return err
	})
	running, closeTabs := context.WithCancel(s.t.Context())
	s.running, s.halt = running, func() {
		time.Sleep(streamLag)
		closeTabs()
		synctest.Wait()
		stop()
	}
	if school := <-opened; len(s.classes) == 0 {
		teacher := fakebrowser.New(s.t, s.server)
		teacher.SignIn(school.Teacher)
		s.classes[s.channel] = &webClass{school.Students, map[string]*fakebrowser.Browser{"you": teacher}, map[string]string{}}
	}
	for name := range s.classes {
		s.watch(name)
	}
}

// watch logs a class's posts as its teacher's page gets them.
func (s *webStage) watch(channel string) {
	c := s.classes[channel]
	teacher := c.browsers["you"]
	status, _ := teacher.Follow(s.running, "events", func(name string, data []byte) {
		var m fakebrowser.Message
		if name != "post" || json.Unmarshal(data, &m) != nil {
			return
		}
		if old, seen := c.posts[m.ID]; old != string(data) {
			c.posts[m.ID] = string(data)
			s.record(teacher, m, fake.Message{Channel: channel, Edit: seen})
		}
	})
	if status != http.StatusOK {
		s.t.Fatalf("the teacher's stream has status %d", status)
	}
}

func (s *webStage) record(reader *fakebrowser.Browser, m fakebrowser.Message, shown fake.Message) {
	shown.ID, shown.Text, shown.Buttons = m.ID, strings.ReplaceAll(m.Text, "`Teacher`", "`you`"), m.Buttons
	for _, f := range m.Files {
		if f.URL != "" {
			f.Data = []byte(reader.Get(f.URL).Body)
		}
		shown.Files = append(shown.Files, f.File)
	}
	s.messages.Add(shown)
}

// browser returns the present user's, in the present class.
func (s *webStage) browser() *fakebrowser.Browser {
	if s.classes[s.channel] == nil {
		teacher := *s.classes["general"].browsers["you"]
		teacher.Page += "../" + strings.Trim(teacher.Post("classes", url.Values{"name": {s.channel}, "new": {""}}).Body, "\"\n") + "/"
		link := teacher.Send(url.Values{"text": {"room invite"}})[0].Message.Link
		s.classes[s.channel] = &webClass{link, map[string]*fakebrowser.Browser{"you": &teacher}, map[string]string{}}
		s.watch(s.channel)
	}
	return s.guest(s.user)
}

func (s *webStage) guest(name string) *fakebrowser.Browser {
	c := s.classes[s.channel]
	if c.browsers[name] == nil {
		c.browsers[name] = fakebrowser.New(s.t, s.server)
		if r := c.browsers[name].Join(c.invitation, name); r.Status != http.StatusOK {
			s.t.Fatalf("%s could not join: %s", name, r.Body)
		}
	}
	return c.browsers[name]
}

func (s *webStage) do(typed string, files map[string][]byte) {
	switch verb, rest, _ := strings.Cut(typed, " "); verb {
	case "/as", "/in", "/wait":
		s.chatStage.do(typed, files)
	case "/press":
		label, answers, hasForm := strings.Cut(rest, "\n")
		time.Sleep(streamLag)
		m, button := s.find(s.log(), label)
		lines := s.send(url.Values{"button": {button.ID}, "message": {m.ID}})
		if hasForm {
			s.submit(lines[0], strings.Split(answers, "\n"), files)
		}
	case "/upload":
		name, command, _ := strings.Cut(rest, " ")
		if s.channel == fake.Direct { // A browser has no such place, and no need of one.
			command = cmp.Or(command, "check")
		}
		s.send(url.Values{"text": {command}}, fake.File{Name: name, Data: files[name]})
	default:
		for _, name := range tag.FindAllString(rest, -1) {
			s.guest(name[1:])
		}
		s.send(url.Values{"text": {cmp.Or(strings.TrimPrefix(typed, "@eco "), "step")}})
	}
}

func (s *webStage) submit(opened fakebrowser.Line, lines []string, files map[string][]byte) {
	if opened.Form == nil {
		s.t.Fatalf("no form opened for %s; got %+v", s.user, opened.Message)
	}
	answers, err := opened.Form.Filled(answersOf(lines, files))
	check(s.t, err)
	form, attached := url.Values{"button": {opened.Form.ID}}, []fake.File(nil)
	for _, a := range answers {
		if form.Add("field", a.Text); a.File != nil {
			attached = append(attached, *a.File)
		}
	}
	s.send(form, attached...)
}

func (s *webStage) send(form url.Values, files ...fake.File) []fakebrowser.Line {
	s.pace()
	b := s.browser()
	form.Set("zone", "America/Los_Angeles")
	lines := b.Send(form, files...)
	for _, l := range lines {
		switch shown := (fake.Message{Channel: s.channel, Edit: l.Update}); {
		case l.Form != nil:
			s.messages.Add(l.Form.Shown(s.channel, s.user))
		case l.Message != nil:
			if l.Message.Private {
				shown.Only = s.user
			}
			s.record(b, *l.Message, shown)
		}
	}
	return lines
}
