package deliver

import (
	"context"
	"errors"
	"sync"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/work"
	"ecobot/persist"
)

// EditHeadway is how long a result waits for its round's message to be edited, since
// a ballot looks best closed before its result appears.
const EditHeadway = 300 * time.Millisecond

const (
	sendWithin  = time.Minute
	maxFailures = 24 * 60 // about a day of retries
)

// announceOrAwait returns once a channel has no announcement due, whether it has sent
// them itself or the holder of the channel's lease has.
func (d *Courier) announceOrAwait(id chat.ChannelID) error {
	tasks := d.channels.Tasks
	for pause := time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		if ch, err := d.channels.Load(id); err != nil || !hasNewsDue(ch) {
			return err
		}
		lease, err := d.channels.Store.Lease(tasks.Context(), d.channels.Key(id))
		if err == nil {
			defer d.release(lease)
			return d.announce(lease.Context, id)
		}
		if !errors.Is(err, persist.ErrLocked) {
			return err
		}
		if tasks.Sleep(pause); tasks.IsClosing() {
			return work.ErrStopping
		}
	}
}

func hasNewsDue(ch *record.Channel) bool {
	return len(ch.Outbox) > 0 && !time.Now().Before(ch.Outbox[0].Due)
}

// announce sends a channel's due announcements in order, outside its turn, for as
// long as its lease lasts. Each is removed only after it has gone, so a crash may
// repeat one but loses none.
func (d *Courier) announce(leased context.Context, id chat.ChannelID) error {
	done := make(chan struct{})
	defer close(done)
	keepTime := sync.OnceFunc(func() { d.channels.Tasks.Go(func() { d.keepTime(id, done) }) })
	for {
		ch, err := d.channels.Load(id)
		if err != nil || !hasNewsDue(ch) || leased.Err() != nil {
			return err
		}
		keepTime()
		a, shown := ch.Outbox[0], ch.Round
		var ref chat.MessageRef
		failure := work.Recover(func() (err error) {
			ref, err = d.send(leased, id, ch, a)
			return err
		})
		if failure != nil {
			d.channels.Log.Warn("could not announce", "channel", id, "error", failure)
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
	case len(ch.Outbox) == 0 || !isSame(ch.Outbox[0], a): // It was dropped, or settled elsewhere, meanwhile.
	case failure == nil || errors.Is(failure, chat.ErrUndeliverable) || a.Failures == maxFailures:
		ch.Outbox = ch.Outbox[1:]
	default:
		ch.Outbox[0].Due = time.Now().Add(min(time.Second<<min(a.Failures, 6), record.LongestRetry))
		ch.Outbox[0].Failures++
	}
}

// isSame tells apart even the announcements of one commit, which may be due at one instant.
func isSame(a, b record.Announcement) bool {
	return a.Due.Equal(b.Due) && a.Text == b.Text && a.World == b.World && a.Round == b.Round && (a.Result == nil) == (b.Result == nil)
}

func (d *Courier) send(leased context.Context, id chat.ChannelID, ch *record.Channel, a record.Announcement) (chat.MessageRef, error) {
	m := chat.Message{Text: a.Text}
	switch {
	case a.Round != 0 && (ch.Round == nil || ch.Round.ID != a.Round):
		return "", nil
	case a.Round != 0:
		m = reply.RoundMessage(ch.Round)
		m.Tracked = true
	case a.World != 0:
		m = d.drawBoard(ch, a)
	case a.Chart:
		m = d.drawChart(ch, a)
	case a.Film != nil:
		m = d.drawFilm(ch, a)
	case a.Result != nil:
		m = d.drawResult(ch, *a.Result)
	}
	m.Buttons = append(m.Buttons, a.Buttons...)
	for i, ref := range a.Closing {
		if done := d.edit(id, chat.MessageRef(ref), chat.Message{Text: a.Closed}); i == 0 {
			select {
			case <-done:
			case <-time.After(EditHeadway):
			}
		}
	}
	if m.Text == "" { // It only closes messages.
		return "", nil
	}
	ctx, cancel := context.WithTimeout(leased, sendWithin)
	defer cancel()
	return d.platform.Post(ctx, id, chat.MessageRef(a.Near), reply.Fit(m, d.channels.Limits))
}
