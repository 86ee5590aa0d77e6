package deliver

import (
	"context"
	"errors"
	"time"

	"ecobot/bot/internal/chat"
	"ecobot/bot/internal/record"
	"ecobot/bot/internal/session"
	"ecobot/bot/internal/work"
)

// WakeRetry is how long a channel is left after it could not be woken.
const WakeRetry = 5 * time.Second

const (
	maxWaking = 256 // channels at once, so that a long outage ends in no stampede
	// Timers stand still while a laptop sleeps, so the clock is read this often.
	longestSleep = time.Minute
)

// WatchAlarms wakes each channel when the store's index says that it is due.
// That index is the only schedule there is, so a restart forgets nothing. It
// returns when the bot stops.
func (d *Courier) WatchAlarms() {
	d.channels.Tasks.Go(d.watchClock)
	waking := map[chat.ChannelID]bool{}
	woken := make(chan chat.ChannelID, maxWaking)
	for {
		sleep := longestSleep
		for alarm, err := range d.channels.Store.Alarms(d.channels.Platform) {
			if err != nil {
				d.channels.Log.Error("could not read the deadlines", "error", err)
				continue
			}
			if wait := time.Until(alarm.At); wait > 0 {
				sleep = min(sleep, wait)
				break
			}
			if len(waking) == maxWaking {
				break
			}
			if id := chat.ChannelID(alarm.Channel.ID); !waking[id] {
				waking[id] = true
				d.channels.Tasks.Go(func() {
					if !d.Wake(id) {
						d.channels.Tasks.Sleep(WakeRetry)
					}
					woken <- id
				})
			}
		}
		select {
		case id := <-woken:
			delete(waking, id)
		case <-d.channels.AlarmSet():
		case <-time.After(sleep):
		case <-d.channels.Tasks.Closing():
			return
		}
	}
}

// Wake does whatever is due in a channel, and says whether it could.
func (d *Courier) Wake(id chat.ChannelID) bool {
	defer d.waking.Take(id)()
	err := work.Recover(func() error {
		if err := d.catchUp(id); err != nil {
			return err
		}
		return d.announce(id)
	})
	if err != nil && !errors.Is(err, work.ErrStopping) {
		d.channels.Log.Error("could not close a round", "channel", id, "error", err)
	}
	return err == nil
}

// catchUp closes a round whose time is up or, failing that, drops what has expired.
func (d *Courier) catchUp(id chat.ChannelID) error {
	var due *record.Round
	err := d.channels.Update(id, func(ch *record.Channel) error {
		due = nil
		if ch.Round != nil && !time.Now().Before(ch.Round.Closes()) {
			due = ch.Round
		}
		if due != nil || len(ch.Outbox) > 0 && !time.Now().Before(ch.Outbox[0].Due) {
			return session.ErrUnchanged // the commits that follow will set the alarm
		}
		err := ch.DropExpiredUploads()
		ch.ResetAlarm()
		return err
	})
	if err != nil || due == nil {
		return err
	}
	return d.channels.CloseRound(id, due.ID)
}

// Wait returns when the channel's open round has closed and been announced. It
// says whether there was one.
func (d *Courier) Wait(ctx context.Context, id chat.ChannelID) (waited bool, err error) {
	ch, err := d.channels.Load(id)
	if err != nil || ch.Round == nil && len(ch.Outbox) == 0 {
		return false, err
	}
	for ch.Round != nil && time.Now().Before(ch.Round.Closes()) {
		select {
		case <-time.After(time.Until(ch.Round.Closes())):
		case <-ctx.Done():
			return true, ctx.Err()
		}
	}
	if !d.Wake(id) {
		return true, errors.New("the round could not be closed")
	}
	return true, nil
}
