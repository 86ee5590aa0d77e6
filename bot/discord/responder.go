package discord

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/reply"

	"github.com/bwmarrin/discordgo"
)

const (
	// deferAfter leaves half of the time for a first response to the network.
	deferAfter = discordgo.InteractionDeadline / 2
	// quickUpload is the most bytes of files that may share that time.
	quickUpload = 128 << 10

	original = "@original" // the id of a first response, or of the pressed message
)

// The stages of an interaction.
type stage uint8

const (
	fresh    stage = iota // nothing has been sent
	thinking              // a placeholder is on show, and the next message will fill it
	answered              // further messages are follow-ups
	missed                // the first response failed, so the token is of no use
)

// A responder is the [chat.Responder] of an interaction.
type responder struct {
	api       *rest
	log       *slog.Logger
	id        string
	hook      webhook
	channel   chat.ChannelID
	pressed   string // the id of the message, for a button or a form
	submitted bool   // the interaction is a form coming back
	private   bool   // whether a placeholder is for the asker alone
	canAttach bool
	arrived   time.Time

	// These are guarded by lock.
	stage   stage
	replied bool // the first response was a new message, so "@original" is not the pressed one
}

// lock is held across calls, so that a deferral and an answer take turns.
func (r *responder) lock() (unlock func()) { return r.api.queues.Take("interaction " + r.id) }

type response struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data any                               `json:"data,omitempty"`
}

func (r *responder) callback() call {
	return call{
		method: http.MethodPost, path: "interactions/" + r.id + "/" + r.hook.Token + "/callback",
		token: r.hook.Token, retryFor: discordgo.InteractionDeadline - 500*time.Millisecond - time.Since(r.arrived),
	}
}

// recordFirst takes the outcome of a first response, and moves to the next stage
// if it arrived. It returns an error only if Discord refused that response and
// would still take another.
func (r *responder) recordFirst(err error, next stage) error {
	switch code := codeOf(err); {
	case err == nil, code == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged: // An earlier try arrived, and its answer was lost.
		r.stage = next
	case refused(err) && code != discordgo.ErrCodeUnknownInteraction:
		return err
	default:
		r.log.Warn("an interaction's first response failed", "channel", r.channel, "error", err)
		r.stage = missed
	}
	return nil
}

// acknowledge makes a deferral the first response, if there has been none yet.
func (r *responder) acknowledge(ctx context.Context) {
	defer r.lock()()
	r.deferReply(ctx, r.private)
}

func (r *responder) deferReply(ctx context.Context, private bool) {
	if r.stage != fresh {
		return
	}
	c, next := r.callback(), thinking
	switch {
	case r.pressed != "":
		c.body, next = response{Type: discordgo.InteractionResponseDeferredMessageUpdate}, answered
	case private:
		c.body = response{discordgo.InteractionResponseDeferredChannelMessageWithSource, map[string]discordgo.MessageFlags{"flags": discordgo.MessageFlagsEphemeral}}
	default:
		c.body = response{Type: discordgo.InteractionResponseDeferredChannelMessageWithSource}
	}
	r.private = private
	if err := r.recordFirst(r.api.do(ctx, c), next); err != nil {
		r.log.Warn("could not defer an interaction", "channel", r.channel, "error", err)
	}
}

// respond tries to make m the first response. If done is false, the caller must
// send m in another way.
func (r *responder) respond(ctx context.Context, kind discordgo.InteractionResponseType, m chat.Message) (done bool, err error) {
	if reply.FileBytes(m) > quickUpload {
		r.deferReply(ctx, m.Private)
	}
	if r.stage != fresh {
		return false, nil
	}
	err = r.recordFirst(r.api.send(ctx, r.callback(), m, func(p payload) any { return response{kind, p} }), answered)
	return r.stage != missed, err
}

func (r *responder) Reply(ctx context.Context, m chat.Message) (chat.MessageRef, error) {
	defer r.lock()()
	if !r.canAttach {
		m = withoutFiles(m, noteForbidden)
	}
	posted := sent{original}
	done, err := r.respond(ctx, discordgo.InteractionResponseChannelMessageWithSource, m)
	if !done {
		err = r.followUp(ctx, m, &posted)
	} else if r.replied = err == nil; r.replied && m.Tracked { // If its id cannot be had, the webhook can still edit it.
		_ = r.api.do(ctx, r.hook.call(http.MethodGet, original, &posted))
	}
	switch {
	case err == nil:
		return ref{posted.ID, r.hook}.encode(), nil
	case m.Private:
		return "", err
	}
	// The change has been made, so the class must see it somehow.
	return channels{r.api}.Post(ctx, r.channel, "", m)
}

var errMissed = errors.New("the interaction was not answered in time")

func (r *responder) followUp(ctx context.Context, m chat.Message, posted *sent) error {
	switch {
	case r.stage == missed:
		return errMissed
	case r.stage == thinking && m.Private == r.private:
		m.Private = false // The placeholder has already fixed who can see it.
		err := r.api.send(ctx, r.hook.call(http.MethodPatch, original, posted), m, bare)
		if err == nil {
			r.stage = answered
		}
		return err
	case r.stage == thinking:
		if err := r.withdraw(ctx); err != nil {
			return err
		}
	}
	return r.api.send(ctx, r.hook.call(http.MethodPost, "", posted), m, bare)
}

// withdraw takes the placeholder away. Until it has been filled, a follow-up
// would fill it, and be seen by whoever can see it.
func (r *responder) withdraw(ctx context.Context) error {
	if err := r.api.send(ctx, r.hook.call(http.MethodPatch, original, nil), chat.Message{Text: "…"}, bare); err != nil {
		return err
	}
	r.stage = answered
	_ = r.api.do(ctx, r.hook.call(http.MethodDelete, original, nil)) // At worst the dots stay.
	return nil
}

func (r *responder) Update(ctx context.Context, m chat.Message) error {
	defer r.lock()()
	if !r.canAttach {
		m = withoutFiles(m, noteForbidden)
	}
	m.Private = false // An edit cannot change who sees a message.
	if done, err := r.respond(ctx, discordgo.InteractionResponseUpdateMessage, m); done {
		return err
	}
	if r.stage == missed || r.replied {
		return channels{r.api}.Edit(ctx, r.channel, ref{ID: r.pressed}.encode(), m)
	}
	return r.api.send(ctx, r.hook.call(http.MethodPatch, original, nil), m, bare)
}

// finish leaves no placeholder behind, and stops a late deferral.
func (r *responder) finish(ctx context.Context) {
	defer r.lock()()
	if r.stage == thinking {
		_ = r.withdraw(ctx) // The bot has already logged why there was no answer.
	}
	r.stage = answered
}
