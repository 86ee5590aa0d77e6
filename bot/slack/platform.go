package slack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"ecobot/bot/chat"

	"golang.org/x/time/rate"

	"ecobot/bot/slack/internal/install"
)

// A place is a channel, or a thread in one.
type place struct {
	channel chat.ChannelID
	thread  string
}

// A ref is what a [chat.MessageRef] holds. It is stored, so its fields keep their
// names. It leaves the channel out, as that can change its id.
type ref struct {
	Thread string `json:"thread,omitempty"`
	TS     string `json:"ts,omitempty"` // of a message that was posted as a member

	// Of a message that was sent through a response URL:
	Hook hook `json:"hook,omitzero"`
	Tag  tag  `json:"tag,omitempty"`
}

func (r ref) encode() chat.MessageRef {
	data, _ := json.Marshal(r) // strings, a number and a time near now
	return chat.MessageRef(data)
}

// decodeRef makes the zero ref, the channel itself, of "".
func decodeRef(encoded chat.MessageRef) (r ref) {
	_ = json.Unmarshal([]byte(encoded), &r)
	return r
}

// Post implements [chat.Platform].
func (a *adapter) Post(ctx context.Context, id chat.ChannelID, near chat.MessageRef, m chat.Message) (chat.MessageRef, error) {
	w, channel, err := a.locate(id)
	if err != nil {
		return "", err
	}
	n := decodeRef(near)
	to := place{channel, n.Thread}
	m = w.attach(ctx, to, m)
	latest, _ := w.latest.Get(id)
	return w.publish(ctx, to, m, n.Hook, *latest)
}

// locate returns the workspace of one of the bot's channels, and Slack's id for that.
func (a *adapter) locate(id chat.ChannelID) (*workspace, chat.ChannelID, error) {
	s, channel := unscope(id)
	w, err := a.inScope(s)
	if errors.Is(err, install.ErrNotAdded) || errors.Is(err, errNotListed) {
		err = fmt.Errorf("%w (%w)", err, chat.ErrUndeliverable)
	}
	return w, channel, err
}

// publish sends a public message that can be edited later: as a member if it
// can, or else through the first of the hooks that still works.
func (w *workspace) publish(ctx context.Context, to place, m chat.Message, hooks ...hook) (chat.MessageRef, error) {
	err := fmt.Errorf("not a member of the channel (%w)", chat.ErrUndeliverable)
	if !w.isOutside(ctx, to.channel) {
		if err := w.pace(ctx, to.channel); err != nil {
			return "", err
		}
		var posted chat.MessageRef
		if posted, err = w.postMessage(ctx, to, m); !errors.Is(err, chat.ErrUndeliverable) {
			return posted, err
		}
	}
	for _, h := range hooks {
		t := newTag()
		switch failure := w.respond(ctx, &h, 0, w.scope.webhook(m, to.thread, t)); {
		case failure == nil:
			return ref{Thread: to.thread, Hook: h, Tag: t}.encode(), nil
		case !errors.Is(failure, chat.ErrUndeliverable):
			return "", failure
		}
	}
	return "", err
}

const postBurst = 5

func newPacer() *rate.Limiter { return rate.NewLimiter(rate.Every(time.Second), postBurst) }

// pace waits for a turn at chat.postMessage: one a second in a channel, with the
// short bursts that Slack allows. It fails at once if ctx would end first.
func (w *workspace) pace(ctx context.Context, channel chat.ChannelID) error {
	p, _ := w.paces.Get(w.scope.channel(channel))
	if err := p.Wait(ctx); err != nil || !w.store.Shared() {
		return err
	}
	return w.quota("post "+string(channel), time.Second, postBurst).Wait(ctx)
}

// postMessage is for those who have waited their turn with pace.
func (w *workspace) postMessage(ctx context.Context, to place, m chat.Message) (chat.MessageRef, error) {
	posted := ref{Thread: to.thread}
	err := w.call(ctx, "chat.postMessage", func() (err error) {
		_, posted.TS, err = w.api.PostMessageContext(ctx, string(to.channel), w.scope.options(m, to.thread)...)
		return err
	})
	switch {
	case err == nil:
		return posted.encode(), nil
	case to.thread != "" && (code(err) == "thread_not_found" || code(err) == "cannot_reply_to_message"):
		return w.postMessage(ctx, place{channel: to.channel}, m)
	case notMember(err):
		w.noteMembership(to.channel, false)
	}
	return "", err
}

// Edit implements [chat.Platform].
func (a *adapter) Edit(ctx context.Context, id chat.ChannelID, encoded chat.MessageRef, m chat.Message) error {
	w, channel, err := a.locate(id)
	if err != nil {
		return err
	}
	r := decodeRef(encoded)
	if r.TS != "" {
		return w.call(ctx, "chat.update", func() error {
			_, _, _, err := w.api.UpdateMessageContext(ctx, string(channel), r.TS, w.scope.options(m, "")...)
			return err
		})
	}
	// Only a press on the message gives a way to change it. The hook that sent
	// it is left whole for the result.
	pressed, _ := w.pressed.Get(r.Tag)
	h := *pressed
	if !m.Interim {
		return w.respond(ctx, &h, 0, w.scope.replacement(m, r.Tag))
	}
	const keep = 2 // the closing edit, and the result should its own hook fail
	if err := w.respond(ctx, &h, keep, w.scope.replacement(m, r.Tag)); !errors.Is(err, errSpent) {
		return err
	}
	return nil
}
