package deliver

import (
	"context"
	"errors"
	"slices"
	"sync"

	"ecobot/bot/internal/chat"
	"ecobot/bot/internal/work"
)

// An editor paces the edits of rounds' messages to the platform's limit. A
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
}

// edit queues an edit. The channel that it returns is closed once that edit, or
// a later one of the same message, has been tried. The caller must itself be
// one of the tasks.
func (d *Courier) edit(id chat.ChannelID, ref chat.MessageRef, m chat.Message) <-chan struct{} {
	return d.editOfRound(id, ref, m, 0)
}

// editOfRound is edit for a message that may show an open round.
func (d *Courier) editOfRound(id chat.ChannelID, ref chat.MessageRef, m chat.Message, round uint64) <-chan struct{} {
	key := id
	if d.channels.Limits.EditsShared {
		key = ""
	}
	d.editor.mu.Lock()
	defer d.editor.mu.Unlock()
	q := d.editor.queues[key]
	if q == nil {
		q = new(editQueue)
		d.editor.queues[key] = q
		d.channels.Tasks.Go(func() { d.drain(key) })
	}
	for _, e := range q.waiting {
		if e.channel == id && e.ref == ref {
			e.message, e.round = m, round
			return e.done
		}
	}
	e := &pendingEdit{id, ref, m, round, make(chan struct{})}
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
			if d.channels.Store.Shared() {
				return d.editAmongPeers(ctx, key, e)
			}
			return d.platform.Edit(ctx, e.channel, e.ref, e.message)
		})
		if err != nil && !errors.Is(err, chat.ErrUndeliverable) {
			d.channels.Log.Warn("could not edit a round's message", "channel", e.channel, "error", err)
		}
		close(e.done)
		d.channels.Tasks.Sleep(d.channels.Limits.EditEvery)
	}
}

// next takes a queue's oldest closing edit, or else its oldest edit. It removes
// a queue that is empty.
func (ed *editor) next(key chat.ChannelID) *pendingEdit {
	ed.mu.Lock()
	defer ed.mu.Unlock()
	q := ed.queues[key]
	if len(q.waiting) == 0 {
		delete(ed.queues, key)
		return nil
	}
	i := max(slices.IndexFunc(q.waiting, func(e *pendingEdit) bool { return !e.message.Interim }), 0)
	e := q.waiting[i]
	q.waiting = slices.Delete(q.waiting, i, i+1)
	return e
}
