package deliver

import (
	"context"
	"errors"
	"time"

	"ecobot/bot/chat"
)

// Wait returns when the channel's open round has closed and been announced or, with
// no round open, when a play that has an end is over. It says whether there was one.
func (d *Courier) Wait(ctx context.Context, id chat.ChannelID) (waited bool, err error) {
	ch, err := d.channels.Load(id)
	if err == nil && ch.Round == nil && ch.Play != nil && ch.Play.Length != 0 {
		return true, d.waitForPlay(ctx, id)
	}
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

func (d *Courier) waitForPlay(ctx context.Context, id chat.ChannelID) error {
	for d.Wake(id) {
		ch, err := d.channels.Load(id)
		if err != nil || !ch.Playing() && len(ch.Outbox) == 0 {
			return err
		}
		select {
		case <-time.After(time.Until(ch.Alarm())):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return errors.New("the world could not be played")
}
