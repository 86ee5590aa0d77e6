package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// A request's answer is kept for a while, in case the browser did not get it and asks again.
const (
	rememberedAnswers = 2000
	longestRemembered = 8 << 10
)

// An answer is what has been sent in response to a request.
type answer struct {
	ended chan struct{}
	// These are read only once ended is closed.
	lines   []byte
	tooLong bool
}

func newAnswer() *answer { return &answer{ended: make(chan struct{})} }

// repeat sends the answer again, once it is complete.
func (a *answer) repeat(ctx context.Context, w http.ResponseWriter) error {
	select {
	case <-a.ended:
	case <-ctx.Done():
		return errNotNow
	}
	if a.tooLong {
		return sim.Errorf("That was done, but its reply was lost on the way. If it was a picture or a file, ask for it again.")
	}
	_ = write(w, a.lines) // The browser will ask once more.
	return nil
}

// A line is one of a request's replies, as static/api.js reads it.
type line struct {
	Message *message `json:"message,omitempty"` // for the asker's page to show
	Update  bool     `json:"update,omitempty"`  // it replaces the one whose button was pressed
	// Posted is the id of a reply that the class's stream will bring.
	Posted chat.MessageID `json:"posted,omitempty"`
	Form   *form          `json:"form,omitempty"`
}

type message struct {
	ID       chat.MessageID `json:"id"`
	At       time.Time      `json:"at"`
	Asker    string         `json:"asker,omitempty"`
	Text     string         `json:"text"`
	Link     string         `json:"link,omitempty"`
	Deadline time.Time      `json:"deadline,omitzero"`
	Private  bool           `json:"private,omitempty"`
	Stored   bool           `json:"stored,omitempty"`
	Buttons  []chat.Button  `json:"buttons,omitempty"`
	Files    []file         `json:"files,omitempty"`
}

// A file has either its bytes, or the address that they are at.
type file struct {
	Name string `json:"name"`
	Alt  string `json:"alt,omitempty"`
	Data []byte `json:"data,omitempty"`
	URL  string `json:"url,omitempty"`

	Grid *chat.Grid `json:"grid,omitempty"`
}

type form struct {
	ID     chat.ButtonID `json:"id"`
	Title  string        `json:"title"`
	Fields []field       `json:"fields"`
}

type field struct {
	Label     string `json:"label"`
	Hint      string `json:"hint,omitempty"`
	Value     string `json:"value,omitempty"`
	Optional  bool   `json:"optional,omitempty"`
	Long      bool   `json:"long,omitempty"`
	File      bool   `json:"file,omitempty"`
	MaxLength int    `json:"maxLength"`

	Range *chat.Range `json:"range,omitempty"`
}

// A responder writes a request's replies to its response, and posts those that are for everybody.
type responder struct {
	visitor
	w       http.ResponseWriter
	answer  *answer
	pressed chat.MessageID
	button  chat.ButtonID
	log     *slog.Logger
}

// Reply implements [chat.Responder]. What a guest only looks at is not posted, so that thirty
// people who each ask for help bury nothing.
func (r *responder) Reply(ctx context.Context, m chat.Message) (ref chat.MessageRef, err error) {
	switch {
	case m.Private, !m.Stored && !m.Tracked && !r.teacher:
	case r.isClass():
		if ref, err = r.post(r.Name, m); err == nil {
			return ref, r.send(line{Posted: chat.MessageID(ref)})
		}
	default:
		// The guest's own copy goes first, since a chat service may keep them waiting.
		if err := r.send(line{Message: newMessage(m)}); err != nil {
			return "", err
		}
		m.Text += "\nFrom " + reply.NameOf(r.Person) + ", a guest."
		if ref, err = r.port.Core.Platform.Post(ctx, r.id(), "", reply.Fit(m, r.port.Core.Channels.Limits)); err != nil {
			r.log.Warn("could not post for a guest", "channel", r.key, "error", err)
		}
		return ref, nil
	}
	if err != nil {
		r.log.Warn("could not keep a message", "channel", r.key, "error", err)
	}
	return "", r.send(line{Message: newMessage(m)})
}

// Update implements [chat.Responder].
func (r *responder) Update(_ context.Context, m chat.Message) error {
	if r.isClass() {
		// The browser names the message, so only one that has the pressed button may be replaced.
		switch err := r.replace(chat.MessageRef(r.pressed), m, r.button); {
		case err == nil:
			return r.send(line{Posted: r.pressed, Update: true})
		case !errors.Is(err, chat.ErrUndeliverable):
			return err
		}
	}
	own := newMessage(m)
	own.ID = cmp.Or(r.pressed, own.ID)
	return r.send(line{Message: own, Update: true})
}

// OpenForm implements [chat.FormOpener].
func (r *responder) OpenForm(_ context.Context, f chat.Form) error {
	shown := &form{ID: f.ID, Title: f.Title}
	for _, x := range f.Fields {
		shown.Fields = append(shown.Fields, field{x.Label, x.Hint, x.Value, x.Optional, x.Long, x.File, x.MaxLength(), x.Range})
	}
	return r.send(line{Form: shown})
}

func newMessage(m chat.Message) *message {
	own := &message{
		ID: chat.MessageID(rand.Text()), At: time.Now(),
		Text: m.Text, Link: m.Link, Deadline: m.Deadline, Private: m.Private, Stored: m.Stored, Buttons: m.Buttons,
	}
	for _, f := range m.Files {
		own.Files = append(own.Files, file{Name: f.Name, Alt: f.Alt, Data: f.Data, Grid: f.Grid})
	}
	return own
}

func (r *responder) send(l line) error {
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	data = append(data, '\n')
	if a := r.answer; a.tooLong || len(a.lines)+len(data) > longestRemembered {
		a.lines, a.tooLong = nil, true
	} else {
		a.lines = append(a.lines, data...)
	}
	_ = write(r.w, data) // A browser that has gone asks again, and is sent what was kept.
	return nil
}
