package discord

import (
	"context"
	"errors"
	"slices"
	"strings"

	"ecobot/bot/chat"

	"github.com/bwmarrin/discordgo"

	"ecobot/bot/internal/address"
)

// onMessage runs on the gateway's goroutine, and must not wait.
func (a *adapter) onMessage(state *discordgo.State, m *discordgo.Message) {
	if m == nil || m.Author == nil || m.Author.Bot || m.WebhookID != "" ||
		m.Type != discordgo.MessageTypeDefault && m.Type != discordgo.MessageTypeReply {
		return
	}
	self, direct := a.self.Load().user, m.GuildID == ""
	reply := replier{channels{a.api}, chat.ChannelID(m.ChannelID), m.ID}
	tags := []string{"<@" + self + ">", "<@!" + self + ">"}
	if role := ownRole(state, m, self); role != "" {
		if m.Content == "" { // without the intent, Discord hides all but the mention
			a.spawn(func() {
				a.say(reply, "That mentioned my role, so Discord hid the rest from me. Pick the entry marked APP, or use `/eco`.")
			})
			return
		}
		tags = append(tags, "<@&"+role+">")
	}

	via, text, ours := address.Message{Text: m.Content, Direct: direct, HasFiles: len(m.Attachments) > 0}.Read(tags...)
	if !ours {
		return
	}
	host := direct || isHost(state, m)
	req := chat.Request{
		ID: chat.RequestID(m.ID), Channel: reply.channel, Direct: direct, User: person(m.Author, m.Member), Via: via,
		Server: m.GuildID, Sent: timeOf(m.ID), Text: text, Files: a.uploads(m.Attachments), Responder: reply, PublicOnly: !direct,
		IsHost: func(context.Context) (bool, error) { return host, nil },
		FindUser: a.userFinder(m.GuildID, func(id string) chat.User {
			if i := slices.IndexFunc(m.Mentions, func(u *discordgo.User) bool { return u.ID == id }); i >= 0 {
				return person(m.Mentions[i], nil)
			}
			return chat.User{}
		}),
	}
	a.spawn(func() { a.handle(req) })
}

// ownRole returns the role that Discord made for the bot, if m mentions it. It
// has the bot's name, and people pick it by mistake.
func ownRole(state *discordgo.State, m *discordgo.Message, self string) string {
	member, err := state.Member(m.GuildID, self)
	if err != nil {
		return ""
	}
	for _, id := range member.Roles {
		mentioned := slices.Contains(m.MentionRoles, id) || strings.Contains(m.Content, "<@&"+id+">")
		if role, err := state.Role(m.GuildID, id); mentioned && err == nil && role.Managed {
			return id
		}
	}
	return ""
}

// isHost works out what an interaction would have stated. A thread has its
// parent's permissions.
func isHost(state *discordgo.State, m *discordgo.Message) bool {
	where := *m
	if c, err := state.Channel(m.ChannelID); err == nil && c.IsThread() {
		where.ChannelID = c.ParentID
	}
	permissions, err := state.MessagePermissions(&where)
	return err == nil && permissions&hostPermissions != 0
}

func (a *adapter) uploads(attachments []*discordgo.MessageAttachment) (files []chat.Upload) {
	for _, f := range attachments {
		files = append(files, chat.Upload{
			Name: f.Filename, MediaType: f.ContentType, Size: int64(f.Size),
			Read: func(ctx context.Context, limit int64) ([]byte, error) { return a.downloads.Get(ctx, f.URL, limit) },
		})
	}
	return files
}

// A replier is the [chat.Responder] of a message.
type replier struct {
	channels channels
	channel  chat.ChannelID
	message  string
}

func (r replier) Reply(ctx context.Context, m chat.Message) (chat.MessageRef, error) {
	posted, err := r.channels.post(ctx, r.channel, r.message, m)
	if err != nil {
		return "", err
	}
	return ref{ID: posted.ID}.encode(), nil
}

func (replier) Update(context.Context, chat.Message) error {
	return errors.New("no button was pressed, so there is no message to update")
}
