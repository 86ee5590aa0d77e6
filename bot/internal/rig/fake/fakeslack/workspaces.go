package fakeslack

import (
	"fmt"
	"slices"
	"strings"
)

// A workspace is one of Slack's teams.
type workspace struct {
	name, id   string
	enterprise string // enterprise is the id of the organisation that it is part of, if any.
	botUser    string
	token      string // token is the app's, or "" while the app is not installed.
}

// workspace returns the workspace with a name. The first one's is "".
func (s *Server) workspace(name string) *workspace {
	if s.workspaces[name] == nil {
		id := strings.ToUpper(name)
		s.workspaces[name] = &workspace{name: name, id: "T0" + id, botUser: BotUser + id}
	}
	return s.workspaces[name]
}

// workspaceOf returns the workspace that a user's or a channel's name puts it in.
func (s *Server) workspaceOf(name string) *workspace {
	if prefix, _, found := strings.Cut(name, ":"); found {
		return s.workspace(prefix)
	}
	return s.workspace("")
}

// installed returns the workspace whose token that is, or nil.
func (s *Server) installed(token string) *workspace {
	for _, w := range s.workspaces {
		if w.token == token && token != "" {
			return w
		}
	}
	return nil
}

// sees refuses a workspace's call about a channel of another's.
func (s *Server) sees(w *workspace, channelID string) *refusal {
	if c := s.channels[channelID]; c != nil && c.workspace != w && !slices.Contains(c.guests, w) {
		return violation("channel_not_found", "the token of %s was used for %s", w.id, c.name)
	}
	return nil
}

// WorkspaceID returns Slack's id for a workspace.
func (s *Server) WorkspaceID(name string) (id string) {
	s.do(func() { id = s.workspace(name).id })
	return id
}

// Token returns the app's token in a workspace, or "" if it is not installed there.
func (s *Server) Token(workspace string) (token string) {
	s.do(func() { token = s.workspace(workspace).token })
	return token
}

// Organise makes a workspace part of an organisation, which installs apps as a whole.
func (s *Server) Organise(workspace string) {
	s.do(func() { s.workspace(workspace).enterprise = "E0" + strings.ToUpper(workspace) })
}

// Connect shares a channel with another workspace, whose people use it by the same name.
func (s *Server) Connect(channel, workspace string) {
	s.do(func() {
		c := s.place("", channel)
		c.guests = append(c.guests, s.workspace(workspace))
	})
}

// ReportAs has the events of a shared channel's messages name one of its workspaces.
// Slack sends each event once, and may name any that has the app.
func (s *Server) ReportAs(channel, workspace string) {
	s.do(func() { s.place("", channel).reporter = s.workspace(workspace) })
}

// BotTag returns a mention of the bot of a workspace.
func (s *Server) BotTag(workspace string) (tag string) {
	s.do(func() { tag = "<@" + s.workspace(workspace).botUser + ">" })
	return tag
}

// Uninstall removes the app from a workspace, and sends those of the events
// app_uninstalled and tokens_revoked that are named, in that order.
func (s *Server) Uninstall(workspace string, events ...string) {
	s.do(func() {
		w := s.workspace(workspace)
		s.revoked, w.token = append(s.revoked, w.token), ""
		for _, name := range events {
			if slices.Contains(s.manifest.Settings.Events.Bot, name) {
				s.sendEvent(w, object{"type": name, "tokens": object{"bot": []string{w.botUser}}})
			}
		}
	})
}

func (s *Server) install(w *workspace) {
	if w.token == "" {
		w.token = fmt.Sprintf("xoxb-%d-2-fakebotsecret", s.next())
	}
}
