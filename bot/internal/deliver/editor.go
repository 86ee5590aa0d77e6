package deliver

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"ecobot/bot/chat"
	"ecobot/bot/internal/work"
)

// An editor paces the edits of messages to the platform's limit. A
// message has at most one edit waiting, the latest, so thirty votes cost only as
// many edits as there is time for.
type editor struct {
	mu     sync.Mutex                    // guards the queues, and the edits in them
	queues map[chat.ChannelID]*editQueue // those with a goroutine draining them
}

// An editQueue holds the edits that share one rate limit.
type editQueue struct{ waiting []*pendingEdit }

type pendingEdit struct {
	channel chat.ChannelID
	ref     chat.MessageRef
	message chat.Message
	round   uint64 // round is the one whose running count the message shows, if it does.
	done    chan struct{}
	// frame, if set, sends a playing board's frame in place of the message.
	frame func(context.Context) error
}

// urgency puts closing edits first, then rounds' counts, and frames last.
func (e *pendingEdit) urgency() int {
	switch {
	case e.frame != nil:
		return 0
	case e.message.Interim:
		return 1
	}
	return 2
}

// edit queues an edit. The channel that it returns is closed once that edit, or
// a later one of the same message, has been tried. The caller must itself be
// one of the tasks.
func (d *Courier) edit(id chat.ChannelID, ref chat.MessageRef, m chat.Message) <-chan struct{} {
	return d.editOfRound(id, ref, m, 0)
}

// editOfRound is edit for a message that may show an open round.
func (d *Courier) editOfRound(id chat.ChannelID, ref chat.MessageRef, m chat.Message, round uint64) <-chan struct{} {
	return d.enqueue(&pendingEdit{channel: id, ref: ref, message: m, round: round})
}

// SendFrame calls send in the place of one edit, once no other kind of edit is waiting
// for the same rate limit. It returns after that, or when the bot stops.
func (d *Courier) SendFrame(id chat.ChannelID, send func(context.Context) error) {
	<-d.enqueue(&pendingEdit{channel: id, message: chat.Message{Interim: true}, frame: send})
}

// queueKey names the rate limit that a channel's edits count towards.
func (d *Courier) queueKey(id chat.ChannelID) chat.ChannelID {
	if !d.channels.Limits.EditsShared {
		return id
	}
	return id[:max(strings.IndexByte(string(id), '/'), 0)]
}

func (d *Courier) enqueue(e *pendingEdit) <-chan struct{} {
	key := d.queueKey(e.channel)
	d.editor.mu.Lock()
	defer d.editor.mu.Unlock()
	q := d.editor.queues[key]
	if q == nil {
		q = new(editQueue)
		d.editor.queues[key] = q
		d.channels.Tasks.Go(func() { d.drain(key) })
	}
	for _, old := range q.waiting {
		if old.channel == e.channel && old.ref == e.ref {
			old.message, old.round, old.frame = e.message, e.round, e.frame
			return old.done
		}
	}
	e.done = make(chan struct{})
	q.waiting = append(q.waiting, e)
	return e.done
}

func (d *Courier) drain(key chat.ChannelID) {
	for e := d.editor.next(key); e != nil; e = d.editor.next(key) {
		if d.channels.Tasks.Context().Err() != nil || e.message.Interim && d.channels.Tasks.IsClosing() {
			close(e.done)
			continue
		}
		err := work.Recover(func() error {
			ctx, cancel := context.WithTimeout(d.channels.Tasks.Context(), sendWithin)
			defer cancel()
			switch shared := d.channels.Store.Shared(); {
			case e.frame != nil && shared:
				d.awaitPace(key)
				return e.frame(ctx)
			case e.frame != nil:
				return e.frame(ctx)
			case shared:
				return d.editAmongPeers(ctx, key, e)
			}
			return d.platform.Edit(ctx, e.channel, e.ref, e.message)
		})
		if err != nil && !errors.Is(err, chat.ErrUndeliverable) {
			d.channels.Log.Warn("could not edit a message", "channel", e.channel, "error", err)
		}
		close(e.done)
		d.channels.Tasks.Sleep(d.channels.Limits.EditEvery)
	}
}

// next takes a queue's oldest edit of the greatest urgency. It removes a queue
// that is empty.
func (ed *editor) next(key chat.ChannelID) *pendingEdit {
	ed.mu.Lock()
	defer ed.mu.Unlock()
	q := ed.queues[key]
	if len(q.waiting) == 0 {
		delete(ed.queues, key)
		return nil
	}
	e := slices.MaxFunc(q.waiting, func(a, b *pendingEdit) int { return a.urgency() - b.urgency() })
	q.waiting = slices.DeleteFunc(q.waiting, func(other *pendingEdit) bool { return other == e })
	return e
}
