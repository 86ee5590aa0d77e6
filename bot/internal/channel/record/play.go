package record

import "time"

// ResumeAfter is how long a play waits after a round that held the world still,
// so that people can see how the round came out.
const ResumeAfter = 10 * time.Second

// A Play makes a channel's world step by itself. Each time it does so is a tick. It is in
// the head because the timeline, the alarm and people's rights all depend on it.
type Play struct {
	By     Person `json:"by"`
	Hosted bool   `json:"hosted,omitempty"` // a host started it
	Server string `json:"server,omitempty"` // whose share of slow work it uses

	Steps  int64         `json:"steps"` // in each tick
	Every  time.Duration `json:"every"`
	Length time.Duration `json:"length,omitempty"` // or 0 for ever
	Next   time.Time     `json:"next"`             // when the next tick is due
	Until  time.Time     `json:"until,omitzero"`

	// A stretch is a run of ticks with no other change between them, and is one entry
	// of the timeline. These are the revisions before and after the latest stretch.
	StretchFrom uint64 `json:"stretch_from"`
	StretchTo   uint64 `json:"stretch_to"`

	Board     string    `json:"board,omitempty"`      // an adapter's ref to the message that shows it
	BoardLost bool      `json:"board_lost,omitempty"` // that message can no longer be edited
	Posted    time.Time `json:"posted"`               // when a board was last posted, or that was tried

	Census Census `json:"census,omitzero"` // that the next digest is compared with
}

// A Census is a world's populations at one time.
type Census struct {
	At      time.Time    `json:"at"`
	Species []Population `json:"species"`
}

// A Population is how many there are of one species.
type Population struct {
	Name  string `json:"name"`
	Count int64  `json:"count"`
}

// Playing says whether the world is moving by itself: it has a play, and no open
// round holds it still.
func (h *Head) Playing() bool {
	return h.Play != nil && (h.Round == nil || h.Round.Policy.Holds != Always)
}

// TickDue says whether it is time for the world to move by itself.
func (h *Head) TickDue() bool { return h.Playing() && !time.Now().Before(h.Play.Next) }

// UnchangedSince says whether nothing but play has changed the world since a revision.
func (h *Head) UnchangedSince(revision uint64) bool {
	return revision == h.Revision || h.inStretch() && h.Play.StretchFrom <= revision && revision < h.Revision
}

func (h *Head) inStretch() bool { return h.Play != nil && h.Play.StretchTo == h.Revision }

// BeginTick prepares the timeline for the [Channel.Save] of a tick, which takes the
// place of the tick before it unless something else has changed the world since.
func (h *Head) BeginTick() {
	if h.inStretch() {
		h.Timeline = h.Timeline[:len(h.Timeline)-1]
	} else {
		h.Play.StretchFrom = h.Revision
	}
	h.Play.StretchTo = h.Revision + 1
}

// EndPlay stops the play, if there is one, and retires its board.
func (h *Head) EndPlay() {
	if h.Play != nil {
		h.RetireBoard(h.Play.Board)
		h.Play = nil
	}
}

// RetireBoard replaces a play's board with one line, so that it is not taken for a
// board that is still moving.
func (h *Head) RetireBoard(ref string) {
	if ref != "" {
		h.Announce(Announcement{Closing: []string{ref}, Closed: "The world played here. `/eco show` shows it as it is now.", Due: time.Now()})
	}
}

// resumePlay gives a play back the time for which the open round has held it still.
func (h *Head) resumePlay() {
	p, r := h.Play, h.Round
	if p == nil || h.Playing() {
		return
	}
	opened := r.Deadline.Add(-r.Length)
	held := max(time.Since(opened), 0) + ResumeAfter
	if p.Next = p.Next.Add(held); !p.Until.IsZero() {
		p.Until = p.Until.Add(held)
	}
}
