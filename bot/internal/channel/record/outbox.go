package record

import "time"

// An Announcement is something to say unasked. It is stored with the change
// that it tells of, and removed once it has been sent.
type Announcement struct {
	Text     string `json:"text,omitempty"`
	World    uint64 `json:"world,omitempty"`    // a snapshot, whose board goes under Text
	Revision uint64 `json:"revision,omitempty"` // for that board's buttons
	Round    uint64 `json:"round,omitempty"`    // or a round to show, if it is still open
	Chart    bool   `json:"chart,omitempty"`    // the chart of the channel's world goes with Text
	Film     *Film  `json:"film,omitempty"`     // or the animation of a contest does

	List    []string `json:"list,omitempty"` // lines under Text, as many as fit, and all in a file
	Buttons []Button `json:"buttons,omitempty"`

	Near    string   `json:"near,omitempty"`    // a ref to post beside
	Closing []string `json:"closing,omitempty"` // refs to the messages of a round that has ended,
	Closed  string   `json:"closed,omitempty"`  // and what they now say

	Due      time.Time `json:"due"`
	Failures int       `json:"failures,omitempty"`
}

// A Film names the steps that a contest took.
type Film struct {
	Round uint64 `json:"round"`
	Steps int64  `json:"steps"`
}

// A Button goes under an announcement.
type Button struct {
	Label string `json:"label"`
	ID    string `json:"id"`
}

// Announce adds to the outbox. If the platform has been failing for so long
// that it is full, the oldest news goes.
func (h *Head) Announce(a Announcement) {
	const most = 50
	h.Outbox = append(h.Outbox[max(0, len(h.Outbox)-most+1):], a)
}
