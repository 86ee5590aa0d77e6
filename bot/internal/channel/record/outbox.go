package record

import (
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
)

// An Announcement is something to say unasked. It is stored with the change
// that it tells of, and removed once it has been sent.
type Announcement struct {
	Text     string       `json:"text,omitempty"`
	World    uint64       `json:"world,omitempty"`    // a snapshot, whose board goes under Text
	Revision uint64       `json:"revision,omitempty"` // for that board's buttons
	Round    uint64       `json:"round,omitempty"`    // or a round to show, if it is still open
	Chart    bool         `json:"chart,omitempty"`    // the chart of the channel's world goes with Text
	Film     *Film        `json:"film,omitempty"`     // or an animation
	Result   *card.Result `json:"result,omitempty"`   // or a round's result, in the place of Text

	Buttons []chat.Button `json:"buttons,omitempty"`
	OldList []string      `json:"list,omitempty"` // format 2's lines under Text

	Near    string   `json:"near,omitempty"`    // a ref to post beside
	Closing []string `json:"closing,omitempty"` // refs to the messages of a round that has ended,
	Closed  string   `json:"closed,omitempty"`  // and what they now say

	Due      time.Time `json:"due"`
	Failures int       `json:"failures,omitempty"`
}

// A Film is an animation, to be made by taking a round's steps again.
type Film struct {
	Of    RoundKind `json:"of"`
	Start string    `json:"start"` // the name of a [Snapshot]'s record
	Steps int64     `json:"steps"`

	OldRound uint64 `json:"round,omitempty"` // format 2's contest
}

// Announce adds to the outbox. If the platform has been failing for so long
// that it is full, the oldest news goes.
func (h *Head) Announce(a Announcement) {
	const most = 50
	h.Outbox = append(h.Outbox[max(0, len(h.Outbox)-most+1):], a)
}
