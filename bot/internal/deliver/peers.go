package deliver

import (
	"context"
	"crypto/sha256"
	"fmt"

	"ecobot/bot/chat"
	"ecobot/bot/internal/reply"
	"ecobot/persist"
)

// editAmongPeers makes an edit when other processes may be editing the same message.
// They keep to one pace between them, and edit it one at a time. A round's running
// count is read again at the last moment, so that no process can put back an older
// count, or the buttons of a round that has closed.
func (d *Courier) editAmongPeers(ctx context.Context, queue chat.ChannelID, e *pendingEdit) error {
	d.awaitPace(queue)
	held, unlock, err := d.channels.Store.Lock(ctx, editLockName(d.channels.Key(e.channel), e.ref))
	if err == nil {
		defer unlock()
	}
	if !e.message.Interim {
		return d.platform.Edit(ctx, e.channel, e.ref, e.message) // Nothing follows it, so it can do without the lock.
	}
	if err != nil {
		return err
	}
	m := e.message
	if e.round != 0 {
		ch, err := d.channels.Load(e.channel)
		if err != nil || ch.Round == nil || ch.Round.ID != e.round {
			return err
		}
		m = reply.RoundMessage(ch.Round)
		m.Interim = true
	}
	return d.platform.Edit(held, e.channel, e.ref, m)
}

// editLockName names a message by a hash, because its ref may hold a token, and a
// lock's name appears in errors.
func editLockName(channel persist.Channel, ref chat.MessageRef) string {
	return fmt.Sprintf("edit %s %x", channel, sha256.Sum256([]byte(ref)))
}

// awaitPace waits for the queue's next edit to be allowed. If the store cannot say,
// this process's own pace has to do.
func (d *Courier) awaitPace(queue chat.ChannelID) {
	for every := d.channels.Limits.EditEvery; every > 0 && !d.channels.Tasks.IsClosing(); {
		wait, err := d.channels.Store.Take("edits "+d.channels.Key(queue).String(), every, 1)
		if err != nil || wait == 0 {
			return
		}
		d.channels.Tasks.Sleep(wait)
	}
}
