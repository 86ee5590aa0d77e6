// Package chat holds the types that adapters and the bot exchange: what somebody
// did, what the bot says, and what a platform can do. Package bot's comment says how
// an adapter uses them.
//
// It imports nothing else of this module.
package chat

import (
	"context"
	"errors"
	"time"
)

type (
	// A ChannelID names a place with a world of its own.
	ChannelID string
	// A UserID names a person, in every channel of their platform.
	UserID string
	// A RequestID is unique in its channel.
	RequestID string
	// A MessageID is unique in its channel.
	MessageID string
)

// A ButtonID is at most 100 ASCII characters, unique in its message, that the
// adapter hands back unread when the button is pressed.
type ButtonID string

// A MessageRef is whatever an adapter needs to edit a message, or to post near
// it, days and restarts later. The bot stores it unread and never logs it.
type MessageRef string

// A Platform delivers what the bot says unasked: results, and a round's counts.
type Platform interface {
	// Post sends a public message, in the same thread as near if that is not "".
	Post(ctx context.Context, channel ChannelID, near MessageRef, m Message) (MessageRef, error)
	// Edit replaces a message's text and buttons.
	Edit(ctx context.Context, channel ChannelID, ref MessageRef, m Message) error
}

// ErrUndeliverable is wrapped by a [Platform]'s error when trying again cannot
// help: the message or channel is gone, or the bot has no access.
var ErrUndeliverable = errors.New("undeliverable")

// Limits are what an adapter states about its platform.
type Limits struct {
	Text int   // code points in a message
	File int64 // bytes in an attachment

	EditEvery time.Duration // the pause between calls of [Platform.Edit]
	// EditsShared is set if that is across channels, not in each. Where ids hold a
	// slash, it is across those that agree before it.
	EditsShared bool
	// FrameEvery is the pause between frames of playing boards, across all channels.
	FrameEvery time.Duration

	// Throttle holds each person to the limits on commands.
	Throttle bool
	// FileAdvice is a sentence that says how to send a file with a command.
	FileAdvice string
}

// A Finding is one result of checking a platform's set-up.
type Finding struct {
	What string // what was checked, and how it stands
	Fix  string // where to click, or "" if all is well
}
