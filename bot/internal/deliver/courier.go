// Package deliver does what nobody is waiting on: it wakes channels when their
// alarms are due, sends what is in their outboxes, and paces the edits of messages.
package deliver

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
)

// A Courier delivers for one platform.
type Courier struct {
	channels *channel.Channels
	platform chat.Platform
	editor   editor
	released chan struct{} // released is full when a lease has been given up.
}

// New returns a courier, which keeps no deadline until [Courier.WatchAlarms] runs.
func New(channels *channel.Channels, platform chat.Platform) *Courier {
	return &Courier{channels: channels, platform: platform, released: make(chan struct{}, 1), editor: editor{queues: map[chat.ChannelID]*editQueue{}}}
}
