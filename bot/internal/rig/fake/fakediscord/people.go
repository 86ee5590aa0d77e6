package fakediscord

import (
	"cmp"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"ecobot/bot/internal/rig/fake"
)

// Mentions of the bot, and of the role of the same name that Discord makes for
// it. The client offers both to whoever types "@eco".
const (
	BotTag     = "<@" + botID + ">"
	BotRoleTag = "<@&" + botRoleID + ">"
)

// MakeHost implements [fake.Service] with a role that can manage channels.
func (s *Server) MakeHost(user string) {
	defer s.lock()()
	s.user(user).host = true
}

// Tag implements [fake.Service].
func (s *Server) Tag(user string) string {
	defer s.lock()()
	return "<@" + s.user(user).id + ">"
}

// Mention implements [fake.Service].
func (s *Server) Mention(user, channel, text string, files ...fake.File) {
	s.Say(user, channel, Post{Text: strings.TrimSpace(BotTag + " " + text), Files: files})
}

// Drop implements [fake.Service].
func (s *Server) Drop(user, channel string, files ...fake.File) {
	s.Say(user, channel, Post{Files: files})
}

// A Post is a message from anyone but the bot.
type Post struct {
	Text      string
	Files     []fake.File
	FileURL   string // replaces the files' addresses
	ToBot     bool   // it replies to the bot, and so pings it
	FromBot   bool   // its author is another bot
	NewLayout bool   // it is made of Components V2
}

// Say sends any message.
func (s *Server) Say(user, channel string, p Post) {
	defer s.lock()()
	u, c := s.user(user), s.channel(user, channel)
	m := s.post(u, c, p)
	if c.direct {
		s.dispatch(nil, intentDirectMessages, "MESSAGE_CREATE", m)
		return
	}
	m["guild_id"], m["member"] = c.guild.id, u.member()
	lacksIntent := slices.ContainsFunc(s.sessions, func(on *session) bool { return on.intents&intentContent == 0 })
	if lacksIntent && !p.ToBot && !strings.Contains(p.Text, BotTag) {
		m["content"], m["attachments"] = "", []object{}
	}
	if c.visible() {
		s.dispatch(c.guild, intentGuildMessages, "MESSAGE_CREATE", m)
	}
}

func (s *Server) post(u *user, c *channel, p Post) object {
	author, mentions, roles, attachments := u.json(), []object{}, []string{}, []object{}
	author["bot"] = p.FromBot
	for _, other := range s.tagged(p.Text) {
		mentions = append(mentions, other.json())
	}
	if p.ToBot || strings.Contains(p.Text, BotTag) {
		mentions = append(mentions, botUser())
	}
	if strings.Contains(p.Text, BotRoleTag) {
		roles = append(roles, botRoleID)
	}
	for _, f := range p.Files {
		attachments = append(attachments, s.upload(f, p.FileURL))
	}
	m := object{
		"id": s.newID(), "type": 0, "channel_id": c.id, "author": author, "content": p.Text,
		"timestamp": s.now().Format(time.RFC3339), "mentions": mentions, "mention_roles": roles, "attachments": attachments,
	}
	if p.ToBot {
		m["type"], m["referenced_message"] = 19, object{"id": s.newID(), "author": botUser()}
	}
	if p.NewLayout {
		m["flags"], m["components"] = 1<<15, []object{{"type": 10, "content": p.Text}}
	}
	return m
}

func (s *Server) tagged(text string) (users []*user) {
	if !strings.Contains(text, "<@") {
		return nil
	}
	for _, u := range s.users {
		if strings.Contains(text, "<@"+u.id+">") {
			users = append(users, u)
		}
	}
	return users
}

func (s *Server) upload(f fake.File, address string) object {
	id := s.newID()
	s.uploads[id] = f
	a := object{
		"id": id, "filename": f.Name, "size": len(f.Data),
		"url": cmp.Or(address, s.URL+"/attachments/"+id+"/"+url.PathEscape(f.Name)+"?ex=1&hm=signed"),
	}
	if kind := cmp.Or(f.MediaType, mime.TypeByExtension(path.Ext(f.Name))); kind != "" {
		a["content_type"] = kind
	}
	return a
}

func (s *Server) serveUpload(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	f, ok := s.uploads[r.PathValue("id")]
	s.stats.Downloads++
	if r.Header.Get("Authorization") != "" {
		s.violation("the token was sent to the file host")
	}
	latency, moved := s.settings.FileLatency, s.settings.FileMoved
	s.mu.Unlock()
	select {
	case <-time.After(latency):
	case <-r.Context().Done():
	}
	if moved != "" {
		http.Redirect(w, r, moved, http.StatusFound)
		return
	}
	if !ok || r.FormValue("hm") != "signed" {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", cmp.Or(f.MediaType, "application/octet-stream"))
	_, _ = w.Write(f.Data)
}

// UseOn picks the bot's message command from the menu of somebody's post.
func (s *Server) UseOn(user, channel string, p Post) {
	defer s.lock()()
	c, name := s.channel(user, channel), s.command(typeMessageCommand).Name
	if name == "" {
		s.violation("no message command is registered")
		return
	}
	m := s.post(s.user("somebody"), c, p)
	s.interact(typeCommand, s.user(user), c, object{
		"id": appID, "type": typeMessageCommand, "name": name, "target_id": m["id"],
		"resolved": object{"messages": object{m["id"].(string): m}},
	}, nil)
}

// Press implements [fake.Service]. The button may be one that an edit has since
// replaced, as it may on a slow phone.
func (s *Server) Press(user string, on fake.Message, b fake.Button) {
	defer s.lock()()
	m := s.messages[on.ID]
	if m == nil || m.only != "" && m.only != user {
		s.violation("%s cannot see the message with the button %q", user, b.Label)
		return
	}
	s.interact(typeComponent, s.user(user), m.channel, object{"component_type": 2, "custom_id": b.ID}, m)
}
