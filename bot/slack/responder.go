package slack

import (
	"context"
	"errors"
	"time"

	"ecobot/bot/chat"
)

// A responder answers one request. It is a [chat.Responder].
type responder struct {
	*workspace
	place
	user chat.UserID
	hook hook // zero for a message

	trigger chat.RequestID // of a press, which can open a form

	// Of the message that was pressed:
	message   chat.MessageID
	ephemeral bool
	tag       tag
}

// Reply implements [chat.Responder].
func (r *responder) Reply(ctx context.Context, m chat.Message) (chat.MessageRef, error) {
	switch {
	case m.Tracked && !m.Private:
		return r.publish(ctx, r.place, r.withFiles(ctx, m), r.hook)
	case r.hook.URL != "":
		return "", r.replyByHook(ctx, r.withFiles(ctx, m))
	case isDirect(r.channel): // as private as can be, and it outlasts a reload
		m.Private = false
		return r.publish(ctx, r.place, r.withFiles(ctx, m))
	case m.Private:
		return "", r.whisper(ctx, r.withFiles(ctx, m))
	}
	return "", r.replyInTurn(ctx, m)
}

// say answers, privately, what never became a request.
func (r *responder) say(ctx context.Context, text string) {
	if _, err := r.Reply(ctx, chat.Message{Text: text, Private: true}); err != nil {
		r.log.Warn("could not reply", "error", err)
	}
}

func (r *responder) replyByHook(ctx context.Context, m chat.Message) error {
	err := r.respond(ctx, &r.hook, 0, r.scope.webhook(m, r.thread, ""))
	switch {
	case err == nil || r.isOutside(ctx, r.channel):
	case m.Private:
		err = r.whisper(ctx, m)
	default:
		_, err = r.publish(ctx, r.place, m)
	}
	return err
}

// longestQueue is how long a reply to a message waits for its turn to be posted.
const longestQueue = 4 * time.Second

// replyInTurn answers a message in public. When a whole class writes at once, the
// last would wait half a minute, so those far back are answered privately.
func (r *responder) replyInTurn(ctx context.Context, m chat.Message) error {
	queue, leave := context.WithTimeout(ctx, longestQueue)
	defer leave()
	if r.pace(queue, r.channel) != nil {
		m.Private = true
		return r.whisper(ctx, noted(r.withFiles(ctx, m), "Only you can see this: Slack lets me post once a second, and there is a queue."))
	}
	m = r.withFiles(ctx, m)
	_, err := r.postMessage(ctx, r.place, m)
	if errors.Is(err, chat.ErrUndeliverable) && !notMember(err) &&
		r.whisper(ctx, noted(m, "Only you can see this: Slack does not let me post here.")) == nil {
		return nil
	}
	return err
}

func (r *responder) whisper(ctx context.Context, m chat.Message) error {
	return r.call(ctx, "chat.postEphemeral", func() error {
		_, err := r.api.PostEphemeralContext(ctx, string(r.channel), string(r.user), r.scope.options(m, r.thread)...)
		return err
	})
}

// Update implements [chat.Responder]. It goes through the press's hook, which alone
// can change an ephemeral message, and spends none of the workspace's edits.
func (r *responder) Update(ctx context.Context, m chat.Message) error {
	m.Private = r.ephemeral
	if len(m.Files) > 0 {
		// A file is a message of its own, and one for each press would push the buttons off the screen.
		m = noted(m, "`/eco show` adds a picture of this step.")
		m.Files = nil
	}
	if r.respond(ctx, &r.hook, 0, r.scope.replacement(m, r.tag)) == nil {
		return nil
	}
	return r.replyByHook(ctx, m) // most likely somebody deleted the message
}

func (r *responder) withFiles(ctx context.Context, m chat.Message) chat.Message {
	if m.Private {
		return r.attachPrivately(ctx, r.place, r.user, m)
	}
	return r.attach(ctx, r.place, m)
}

// reach is a [chat.Request]'s Reach.
func (r *responder) reach(ctx context.Context) (time.Duration, string) {
	if r.hook.URL == "" || !r.isOutside(ctx, r.channel) {
		return 0, ""
	}
	const forTheResult = 4 * time.Minute
	return hookLife - forTheResult, r.invitation(r.channel)
}

// noted adds a line of the adapter's own to a message.
func noted(m chat.Message, note string) chat.Message {
	m.Text += "\n" + note
	return m
}
