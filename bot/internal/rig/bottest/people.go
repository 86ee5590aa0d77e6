package bottest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ecobot/bot/chat"
)

// Say types a command in the class's channel.
func (s *School) Say(user, text string, files ...chat.Upload) Replies {
	return s.Send(user, chat.Request{Text: text, Files: files})
}

// Drop posts files in the class's channel, with no word to the bot.
func (s *School) Drop(user string, files ...chat.Upload) Replies {
	return s.Send(user, chat.Request{Via: chat.Drop, Files: files})
}

// Press presses one of a message's buttons.
func (s *School) Press(user string, m Sent, label string) Replies {
	s.t.Helper()
	i := slices.IndexFunc(m.Buttons, func(b chat.Button) bool { return b.Label == label })
	if i < 0 {
		s.t.Fatalf("no button %q among %v on:\n%s", label, m.Buttons, m.Text)
	}
	return s.Send(user, chat.Request{Via: chat.Press, Channel: m.Channel, Button: m.Buttons[i].ID, Message: chat.MessageID(m.ID)})
}

// Submit fills in a form's first fields, and leaves the others as they came.
func (s *School) Submit(user string, f chat.Form, values ...string) Replies {
	for _, field := range f.Fields[len(values):] {
		values = append(values, field.Value)
	}
	return s.Send(user, chat.Request{Via: chat.Submit, Button: f.ID, Fields: values})
}

// Send fills in what a request leaves out, and has it answered.
func (s *School) Send(user string, r chat.Request) Replies {
	got := Replies{t: s.t, what: fmt.Sprintf("%s's %q", user, r.Text+string(r.Button))}
	r.User = chat.User{ID: chat.UserID("id-" + user), Name: user}
	r.IsHost = func(context.Context) (bool, error) { return user == Teacher, nil }
	r.FindUser = func(_ context.Context, word string) (chat.User, bool) {
		name, ok := strings.CutPrefix(word, "@")
		return chat.User{ID: chat.UserID("id-" + name), Name: name}, ok
	}
	if r.Responder == nil {
		r.Responder = responder{s, &r, &got}
	}
	if r.Channel == "" {
		r.Channel = Class
	}
	if r.ID == "" {
		r.ID = chat.RequestID(s.nextID())
	}
	s.nextBot().Handle(context.Background(), r)
	return got
}

// File makes an upload.
func File(name, content string) chat.Upload {
	return chat.Upload{Name: name, Size: int64(len(content)), Read: func(context.Context, int64) ([]byte, error) { return []byte(content), nil }}
}

// Responder returns one that adds its messages to got, for a test to wrap.
func (s *School) Responder(got *Replies) chat.Responder {
	got.t = s.t
	return responder{s, &chat.Request{Channel: Class}, got}
}

type responder struct {
	school  *School
	request *chat.Request
	got     *Replies
}

func (r responder) Reply(_ context.Context, m chat.Message) (chat.MessageRef, error) {
	reply := r.school.vet(r.request.Channel, m)
	r.got.All = append(r.got.All, reply)
	return chat.MessageRef(reply.ID), nil
}

func (r responder) Update(_ context.Context, m chat.Message) error {
	update := r.school.vet(r.request.Channel, m)
	update.ID, update.Update = string(r.request.Message), true
	r.got.All = append(r.got.All, update)
	return nil
}

func (r responder) OpenForm(_ context.Context, f chat.Form) error {
	if r.request.Via != chat.Press || len(r.got.All) > 0 {
		r.school.t.Errorf("%s: a form must be the first answer to a press", r.got.what)
	}
	r.school.vetForm(f)
	r.got.form = &f
	return nil
}
