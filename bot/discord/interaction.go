package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"

	"ecobot/bot/chat"

	"github.com/bwmarrin/discordgo"

	"ecobot/bot/internal/address"
)

const hostPermissions = discordgo.PermissionAdministrator | discordgo.PermissionManageChannels

// onInteraction runs on the gateway's goroutine, and must not wait.
func (a *adapter) onInteraction(state *discordgo.State, in *discordgo.Interaction, event json.RawMessage) {
	if in == nil || in.Token == "" || a.repeated(in.ID) {
		return
	}
	r := &responder{
		api: a.api, log: a.log, id: in.ID, channel: chat.ChannelID(in.ChannelID), arrived: time.Now(),
		hook:      webhook{cmp.Or(in.AppID, a.self.Load().application), in.Token, time.Now().Add(webhookLife)},
		canAttach: appMay(in, discordgo.PermissionAttachFiles),
	}
	req := chat.Request{ID: chat.RequestID(in.ID), Channel: r.channel, Direct: in.GuildID == "", Server: in.GuildID, Sent: timeOf(in.ID), Responder: r}
	if in.Member != nil {
		req.User = person(in.Member.User, in.Member)
	} else {
		req.User = person(in.User, nil)
	}
	req.IsHost = func(context.Context) (bool, error) {
		return in.Member == nil || in.Member.Permissions&hostPermissions != 0, nil
	}
	req.Reach = a.reach(state, in)

	switch data := in.Data.(type) {
	case discordgo.MessageComponentInteractionData:
		r.pressed = in.Message.ID
		req.Via, req.Button, req.Message = chat.Press, chat.ButtonID(data.CustomID), chat.MessageID(in.Message.ID)
	case discordgo.ApplicationCommandInteractionData:
		resolved := cmp.Or(data.Resolved, &discordgo.ApplicationCommandInteractionDataResolved{})
		name, text, files := typed(data, resolved)
		if in.Type == discordgo.InteractionApplicationCommandAutocomplete {
			a.spawn(func() { a.complete(r, name, text) })
			return
		}
		if name == fileName {
			name, text = carried(text)
		}
		command, _ := address.Command(name)
		r.private = command.Private
		req.Text, req.Files = strings.TrimSpace(name+" "+text), a.uploads(files)
		req.FindUser = a.userFinder(in.GuildID, func(id string) chat.User { return person(resolved.Users[id], resolved.Members[id]) })
	default:
		if in.Type == discordgo.InteractionModalSubmit && a.readSubmission(event, &req) == nil {
			r.pressed, r.submitted, req.Message = in.Message.ID, true, chat.MessageID(in.Message.ID)
			break
		}
		// discordgo cannot parse the layouts of other bots' newer messages.
		a.spawn(func() {
			a.say(r, "I cannot read that message. Save its file, and send it with `/eco file`.")
		})
		return
	}
	a.spawn(func() {
		deferral := time.AfterFunc(deferAfter, func() { r.acknowledge(a.work) })
		defer deferral.Stop()
		defer r.finish(a.work)
		a.handle(req)
	})
}

// say answers what never became a request.
func (a *adapter) say(r chat.Responder, text string) {
	if _, err := r.Reply(a.work, chat.Message{Text: text, Private: true}); err != nil {
		a.log.Warn("could not reply", "error", err)
	}
}

// typed returns what a slash command or the message command amounts to.
func typed(data discordgo.ApplicationCommandInteractionData, resolved *discordgo.ApplicationCommandInteractionDataResolved) (name, text string, files []*discordgo.MessageAttachment) {
	if target := resolved.Messages[data.TargetID]; target != nil {
		if len(target.Attachments) > 0 {
			return "load", "", target.Attachments
		}
		return "load", target.Content, nil
	}
	for _, sub := range data.Options { // there is one
		name = sub.Name
		for _, option := range sub.Options {
			value, _ := option.Value.(string)
			if option.Type == discordgo.ApplicationCommandOptionString {
				text = value
			} else if file := resolved.Attachments[value]; file != nil {
				files = append(files, file)
			}
		}
	}
	return name, text, files
}

// appMay says whether the bot has permissions where an interaction was made.
// Where Discord does not say, the way to find out is to try.
func appMay(in *discordgo.Interaction, wanted int64) bool {
	has := in.AppPermissions
	return in.GuildID == "" || has == 0 || has&discordgo.PermissionAdministrator != 0 || has&wanted == wanted
}

// reach returns an interaction's [chat.Request.Reach]. Where the bot cannot post, it
// has only the interaction's webhook.
func (a *adapter) reach(state *discordgo.State, in *discordgo.Interaction) func(context.Context) (time.Duration, string) {
	const throughWebhook = 14 * time.Minute
	// The gateway tells of every channel but a private thread that the bot is not in,
	// and an archived thread.
	c, err := state.Channel(in.ChannelID)
	unsure := in.GuildID != "" && (err != nil || c.Type == discordgo.ChannelTypeGuildPrivateThread)
	send := int64(discordgo.PermissionSendMessages)
	if unsure || err == nil && c.IsThread() {
		send = discordgo.PermissionSendMessagesInThreads
	}
	return func(ctx context.Context) (time.Duration, string) {
		switch {
		case !appMay(in, discordgo.PermissionViewChannel|send):
			return throughWebhook, "A server admin can give me the View Channel and Send Messages permissions here."
		case unsure && errors.Is(a.api.get(ctx, "channels/"+in.ChannelID, nil), chat.ErrUndeliverable):
			return throughWebhook, "To add me to this private thread, mention me in it."
		}
		return 0, ""
	}
}

// timeOf returns when Discord made an id, or else the zero time. The id's counter is
// added as nanoseconds, to keep those of one millisecond in order.
func timeOf(id string) time.Time {
	made, err := discordgo.SnowflakeTimestamp(id)
	if err != nil {
		return time.Time{}
	}
	number, _ := strconv.ParseInt(id, 10, 64) // It has just been parsed.
	return made.Add(time.Duration(number & 0xFFF))
}
