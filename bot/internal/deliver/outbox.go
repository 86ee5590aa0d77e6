package deliver

import (
	"context"
	"errors"
	"strings"
	"time"

	"ecobot/bot/internal/chat"
	"ecobot/bot/internal/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/session"
	"ecobot/bot/internal/work"
)

// EditHeadway is how long a result waits for its round's message to be edited, since
// a ballot looks best closed before its result appears.
const EditHeadway = 300 * time.Millisecond

const (
	sendWithin  = time.Minute
	maxFailures = 24 * 60 // about a day of retries
)

// announce sends a channel's due announcements in order, outside its turn. Each
// is removed only after it has gone, so a crash may repeat one but loses none.
func (d *Courier) announce(id chat.ChannelID) error {
	for {
		ch, err := d.channels.Load(id)
		if err != nil || len(ch.Outbox) == 0 || time.Now().Before(ch.Outbox[0].Due) {
			return err
		}
		a, shown := ch.Outbox[0], ch.Round
		var ref chat.MessageRef
		failure := work.Recover(func() (err error) {
			ref, err = d.send(id, ch, a)
			return err
		})
		if failure != nil {
			d.channels.Log.Warn("could not announce a round", "channel", id, "error", failure)
		}
		// Only the commit is tried again, so that a full disk does not repeat the post.
		for {
			err := d.channels.Update(id, func(ch *record.Channel) error {
				settleSending(ch, a, failure)
				if a.Round != 0 {
					d.Track(id, ch, shown, ref)
				}
				return nil
			})
			if err == nil {
				break
			}
			if d.channels.Tasks.Sleep(WakeRetry); d.channels.Tasks.IsClosing() {
				return err
			}
		}
	}
}

// settleSending takes an announcement out of the outbox, or puts it off.
func settleSending(ch *record.Channel, a record.Announcement, failure error) {
	switch {
	case len(ch.Outbox) == 0 || !ch.Outbox[0].Due.Equal(a.Due): // it was dropped meanwhile
	case failure == nil || errors.Is(failure, chat.ErrUndeliverable) || a.Failures == maxFailures:
		ch.Outbox = ch.Outbox[1:]
	default:
		ch.Outbox[0].Due = time.Now().Add(min(time.Second<<min(a.Failures, 6), record.LongestRetry))
		ch.Outbox[0].Failures++
	}
}

func (d *Courier) send(id chat.ChannelID, ch *record.Channel, a record.Announcement) (chat.MessageRef, error) {
	m := chat.Message{Text: a.Text}
	switch {
	case a.Round != 0 && (ch.Round == nil || ch.Round.ID != a.Round):
		return "", nil
	case a.Round != 0:
		m = reply.RoundMessage(ch.Round)
		m.Tracked = true
	case a.World != 0:
		m = d.drawBoard(ch, a)
	}
	for i, ref := range a.Closing {
		if done := d.edit(id, chat.MessageRef(ref), chat.Message{Text: a.Closed}); i == 0 {
			select {
			case <-done:
			case <-time.After(EditHeadway):
			}
		}
	}
	ctx, cancel := context.WithTimeout(d.channels.Tasks.Context(), sendWithin)
	defer cancel()
	return d.platform.Post(ctx, id, chat.MessageRef(a.Near), m)
}

// drawBoard draws an announcement's world under its text, or says how to see the world.
func (d *Courier) drawBoard(ch *record.Channel, a record.Announcement) chat.Message {
	job := d.channels.NewJob(d.channels.Tasks.Context(), "", "", time.Now())
	defer job.Release()
	var m chat.Message
	err := job.Run(work.Deadline, func() error {
		s, err := session.SharedScene(job, ch, a.World)
		if err == nil {
			m = reply.Board{Scene: s, Revision: a.Revision, Lead: a.Text}.Message(d.channels.Limits, d.channels.Log)
		}
		return err
	})
	if err != nil { // most likely it has since been dropped from the timeline
		return chat.Message{Text: strings.TrimSpace(a.Text + "\nType `/eco show` to see the world.")}
	}
	return m
}
