// Package deliver does what nobody is waiting on: it wakes channels when their
// alarms are due, sends what is in their outboxes, and paces the edits of messages.
package deliver

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
)

// A Duty is work that falls due in a channel, and takes its own turn and slot.
type Duty struct {
	What string // for the log: "close a round"
	Due  func(*record.Channel) bool
	// Do is given the channel as it was last seen, and does nothing if another process was first.
	Do func(chat.ChannelID, *record.Channel) error
}

// A Courier delivers for one platform.
type Courier struct {
	// Duties must not change once [Courier.WatchAlarms] runs.
	Duties []Duty

	channels   *channel.Channels
	platform   chat.Platform
	editor     editor
	leaseFreed chan struct{} // is full when a lease has been given up
}

// New returns a courier, which keeps no deadline until [Courier.WatchAlarms] runs.
func New(channels *channel.Channels, platform chat.Platform) *Courier {
	return &Courier{channels: channels, platform: platform, leaseFreed: make(chan struct{}, 1), editor: editor{queues: map[chat.ChannelID]*editQueue{}}}
}
