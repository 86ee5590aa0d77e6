package slack

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"ecobot/bot/chat"

	"github.com/slack-go/slack"
)

// This file is what a workspace knows of its people and channels.

type person struct {
	name, team, zone string
	admin            bool // of our workspace
}

// The zero conversation is the best guess when Slack cannot be asked.
type conversation struct {
	outside bool // the bot is not a member
	creator chat.UserID
	teams   []string // the workspaces that share it, if any do
}

func (w *workspace) askPerson(ctx context.Context, id string) (person, error) {
	u, err := w.api.GetUserInfoContext(ctx, id)
	if err != nil {
		return person{}, err
	}
	// Those who run another workspace are guests in a channel shared with it.
	ours := u.TeamID == w.self.ID || w.self.Enterprise != "" && u.Enterprise.EnterpriseID == w.self.Enterprise
	return person{cmp.Or(u.Profile.DisplayName, u.RealName, u.Name), u.TeamID, u.TZ, ours && (u.IsAdmin || u.IsOwner)}, nil
}

func (w *workspace) askConversation(ctx context.Context, id string) (conversation, error) {
	ch, err := w.api.GetConversationInfoContext(ctx, &slack.GetConversationInfoInput{ChannelID: id})
	if err == nil {
		return conversation{!ch.IsMember && !ch.IsIM, chat.UserID(ch.Creator), slices.Concat(ch.SharedTeamIDs, ch.ConnectedTeamIDs)}, nil
	}
	if notMember(err) {
		return conversation{outside: true}, nil
	}
	return conversation{}, err
}

// name returns what a user is called, or "".
func (w *workspace) name(ctx context.Context, user chat.UserID, u urgency) string {
	p, _ := w.people.get(ctx, w, string(user), u)
	return p.name
}

func (w *workspace) zone(ctx context.Context, user chat.UserID) string {
	p, _ := w.people.get(ctx, w, string(user), urgent)
	return p.zone
}

var errNotAsked = errors.New("could not ask Slack")

func (w *workspace) isHost(ctx context.Context, channel chat.ChannelID, user chat.UserID, u urgency) (bool, error) {
	p, personKnown := w.people.get(ctx, w, string(user), u)
	if p.admin {
		return true, nil
	}
	c, channelKnown := w.channels.get(ctx, w, string(channel), urgent)
	if c.creator != user && (!personKnown || !channelKnown) {
		return false, errNotAsked
	}
	return c.creator == user, nil
}

func (w *workspace) isOutside(ctx context.Context, channel chat.ChannelID) bool {
	c, _ := w.channels.get(ctx, w, string(channel), urgent)
	return c.outside
}

// noteMembership takes in what an event or an error has shown.
func (w *workspace) noteMembership(channel chat.ChannelID, member bool) {
	w.channels.forgetIf(w, string(channel), func(c conversation) bool { return c.outside == member })
}

func (w *workspace) findUser(ctx context.Context, word string) (chat.User, bool) {
	id, ok := mentionedUser(word)
	if !ok {
		return chat.User{}, false
	}
	return chat.User{ID: w.scope.user(id), Name: w.name(ctx, id, urgent)}, true
}

// invitation is a sentence that says how to make the bot a member.
func (w *workspace) invitation(channel chat.ChannelID) string {
	if isDirect(channel) { // between two people, which no app can join
		return "Use a channel that I have been invited to, or message me directly."
	}
	return "Type `/invite @" + w.self.BotName + "` to add me to this channel."
}
