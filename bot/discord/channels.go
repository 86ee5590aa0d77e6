package discord

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"ecobot/bot/chat"

	"github.com/bwmarrin/discordgo"

	"ecobot/bot/internal/backoff"
)

// A webhook is an interaction's way to post and edit, for a quarter of an hour.
// It works where the bot itself has no access, as in a private channel.
type webhook struct {
	App     string    `json:"app"`
	Token   string    `json:"token"`
	Expires time.Time `json:"expires"`
}

const webhookLife = 15*time.Minute - 10*time.Second

func (w webhook) alive() bool { return time.Now().Before(w.Expires) }

func (w webhook) call(method, message string, result any) call {
	path := "webhooks/" + w.App + "/" + w.Token
	if message != "" {
		path += "/messages/" + message
	}
	return call{method: method, path: path, result: result, token: w.Token, retryFor: usualRetry}
}

// A ref is what a [chat.MessageRef] holds. Stores keep them, so fields may be
// added but not changed.
type ref struct {
	ID   string  `json:"id"`
	Hook webhook `json:"hook,omitzero"`
}

func (r ref) encode() chat.MessageRef {
	data, _ := json.Marshal(r) // Strings and a time near now always marshal.
	return chat.MessageRef(data)
}

func decodeRef(text chat.MessageRef) (r ref) {
	_ = json.Unmarshal([]byte(text), &r) // "" is the zero ref
	return r
}

// sent is the part that we read of Discord's copy of a message.
type sent struct{ ID string }

// channels is the [chat.Platform]. A thread is a channel with an id of its own.
type channels struct{ api *rest }

func (c channels) Post(ctx context.Context, channel chat.ChannelID, near chat.MessageRef, m chat.Message) (chat.MessageRef, error) {
	hook := decodeRef(near).Hook
	posted, err := c.post(ctx, channel, "", m)
	if errors.Is(err, chat.ErrUndeliverable) && hook.alive() {
		err = c.api.send(ctx, hook.call(http.MethodPost, "", &posted), m, bare)
	}
	if err != nil {
		return "", err
	}
	if !hook.alive() {
		hook = webhook{}
	}
	return ref{posted.ID, hook}.encode(), nil
}

const codeCannotReply = discordgo.ErrCodeCannotReplyWithoutPermissionToReadMessageHistory

// post sends a public message, as a reply to another unless that is "".
func (c channels) post(ctx context.Context, channel chat.ChannelID, replyTo string, m chat.Message) (posted sent, err error) {
	m.Private = false
	path, nonce := "channels/"+string(channel)+"/messages", rand.Text()[:24]
	create := call{method: http.MethodPost, path: path, result: &posted, bucket: "post " + path, retryFor: usualRetry}
	wrap := func(p payload) any {
		p.Nonce, p.EnforceNonce = nonce, true // so that a second try cannot post it twice
		if replyTo != "" {
			p.Reference = &reference{MessageID: replyTo}
		}
		return p
	}
	err = c.api.send(ctx, create, m, wrap)
	if codeOf(err) == codeCannotReply {
		replyTo = ""
		err = c.api.send(ctx, create, m, wrap)
	}
	return posted, err
}

func (c channels) Edit(ctx context.Context, channel chat.ChannelID, message chat.MessageRef, m chat.Message) error {
	r, path := decodeRef(message), "channels/"+string(channel)+"/messages/"
	m.Private = false
	// Even an interim edit waits out a limit, such as the one on old messages, since
	// it may be the last for hours.
	edit := call{method: http.MethodPatch, path: path + r.ID, bucket: "edit " + path, retryFor: 3 * usualRetry}
	err := chat.ErrUndeliverable
	if r.ID != original { // Only the webhook can edit a message whose id we never learnt.
		err = c.api.send(ctx, edit, m, bare)
	}
	// Nothing in an archived thread can be edited until a post revives it. A round's
	// result is about to.
	for _, wait := range []time.Duration{time.Second, 5 * time.Second} {
		if codeOf(err) == discordgo.ErrCodePerformedOperationOnArchivedThread && !m.Interim && backoff.Sleep(ctx, wait) == nil {
			err = c.api.send(ctx, edit, m, bare)
		}
	}
	if errors.Is(err, chat.ErrUndeliverable) && r.Hook.alive() {
		return c.api.send(ctx, r.Hook.call(http.MethodPatch, r.ID, nil), m, bare)
	}
	return err
}
