package slack

import (
	"cmp"
	"context"
	"regexp"
)

// When several workspaces that share a channel have added the app, Slack sends each
// message once, in the name of any one of them. Each has its own worlds and marks there,
// so the message itself must say whose it is.

var firstMention = regexp.MustCompile(`<@([UW][A-Z0-9]+)`)

// addressee returns the workspace that a message is for: the one whose bot it mentions,
// or else the sender's own, as for a slash command, if its bot is in the channel.
func (w *workspace) addressee(ctx context.Context, m message) *workspace {
	var mentioned string
	if match := firstMention.FindStringSubmatch(m.Text); match != nil {
		mentioned = match[1]
	}
	_, _, needsNoMention := m.said().Read()
	if w.registry == nil || isDirect(m.Channel) || mentioned == w.self.BotUser || mentioned == "" && !needsNoMention {
		return w
	}
	c, _ := w.channels.get(ctx, w, string(m.Channel), urgency(needsNoMention))
	for _, id := range c.teams {
		if other, err := w.ofTeam(team{ID: id}); err == nil && other.self.BotUser == mentioned {
			return other
		}
	}
	sender := cmp.Or(m.UserTeam, m.Team)
	if sender == "" && len(c.teams) > 1 { // A message with files may not say.
		p, _ := w.people.get(ctx, w, string(m.User), routine)
		sender = p.team
	}
	if own, err := w.ofTeam(team{ID: sender}); err == nil && sender != w.self.ID && !own.isOutside(ctx, m.Channel) {
		return own
	}
	return w
}
