package bottest

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"ecobot/bot/chat"
)

// platform notes what the bot says unasked.
type platform struct{ *School }

func (p platform) Post(_ context.Context, channel chat.ChannelID, _ chat.MessageRef, m chat.Message) (chat.MessageRef, error) {
	if p.BeforePost != nil {
		p.BeforePost()
	}
	post := p.vet(channel, m)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.postErr != nil {
		return "", p.postErr
	}
	p.posts = append(p.posts, post)
	return chat.MessageRef(post.ID), nil
}

func (p platform) Edit(_ context.Context, channel chat.ChannelID, ref chat.MessageRef, m chat.Message) error {
	edit := p.vet(channel, m)
	edit.ID = string(ref)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.editErr != nil {
		return p.editErr
	}
	p.edits = append(p.edits, edit)
	return nil
}

// Posted returns the posts since it was last called.
func (s *School) Posted() Replies {
	s.mu.Lock()
	defer s.mu.Unlock()
	posts := s.posts
	s.posts = nil
	return Replies{All: posts, t: s.t, what: "the posts"}
}

// Edited returns every edit so far.
func (s *School) Edited() []Sent {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.edits)
}

// FailPosts makes every post fail with err, until it is called with nil.
func (s *School) FailPosts(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.postErr = err
}

// FailEdits is FailPosts for edits.
func (s *School) FailEdits(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.editErr = err
}

func (s *School) nextID() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.LastID++
	return strconv.Itoa(s.LastID)
}

// vet fails the test if a platform would refuse the message.
func (s *School) vet(channel chat.ChannelID, m chat.Message) Sent {
	ids := map[chat.ButtonID]bool{}
	for _, b := range m.Buttons {
		if ids[b.ID] || len(b.ID) > 100 || b.Label == "" || utf8.RuneCountInString(b.Label) > 75 {
			s.t.Errorf("bad button %+v", b)
		}
		ids[b.ID] = true
	}
	if m.Text == "" || utf8.RuneCountInString(m.Text) > s.Limits.Text || strings.Count(m.Text, "```")%2 != 0 ||
		strings.Contains(m.Text, "%!") && !strings.Contains(m.Text, "`") || len(m.Buttons) > 25 {
		s.t.Errorf("bad message:\n%s", m.Text)
	}
	return Sent{Message: m, Channel: channel, ID: s.nextID(), At: time.Now()}
}

// vetForm fails the test if a platform would refuse the form.
func (s *School) vetForm(f chat.Form) {
	longer := func(text string, n int) bool { return utf8.RuneCountInString(text) > n }
	if f.Title == "" || longer(f.Title, 24) || len(f.ID) > 100 || len(f.Fields) < 1 || len(f.Fields) > 5 ||
		slices.ContainsFunc(f.Fields, func(f chat.Field) bool { return f.Label == "" || longer(f.Label, 45) || longer(f.Hint, 100) }) {
		s.t.Errorf("bad form %+v", f)
	}
}
