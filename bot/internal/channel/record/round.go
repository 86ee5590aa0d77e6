package record

import (
	"encoding/json"
	"time"

	"ecobot/bot/internal/card"
)

// A Round collects one answer a person until its deadline. Its state belongs to its
// kind. The rest of the bot goes by its policy and its view, so it needs to know no kind.
type Round struct {
	ID     uint64 `json:"id"`
	Opener Person `json:"opener"`
	Hosted bool   `json:"hosted,omitempty"` // the opener was a host
	Server string `json:"server,omitempty"` // whose share of slow work it uses

	Kind   RoundKind       `json:"kind"`
	State  json.RawMessage `json:"state"`
	Policy Policy          `json:"policy,omitzero"`
	View   card.View       `json:"view"`
	Repeat Repeat          `json:"repeat"`

	Length     time.Duration `json:"length"`
	Deadline   time.Time     `json:"deadline"`
	ClosedAt   time.Time     `json:"closed_at,omitzero"` // by hand, before the deadline
	HostClosed bool          `json:"host_closed,omitempty"`

	Answered int      `json:"answered,omitempty"`
	Accepted int      `json:"accepted,omitempty"` // the number of its latest [KeptAnswer]
	Messages []string `json:"messages,omitempty"` // adapters' refs to where it is shown

	Changed  bool `json:"changed,omitempty"`  // the timeline's current entry is its [Policy.OneChange]
	Settling bool `json:"settling,omitempty"` // a slow round has begun to be carried out
	// Tries counts the processes that have begun to carry it out, the latest of
	// which is TriedBy, so that a winner that kills them is given up.
	Tries   int    `json:"tries,omitempty"`
	TriedBy uint32 `json:"tried_by,omitempty"`

	format2Round
}

// A RoundKind names a kind of round, in the store and in sentences: "ballot".
type RoundKind string

// A Policy says what an open round does to the rest of its channel.
type Policy struct {
	Holds Hold `json:"holds,omitempty"`
	// HidesFuture keeps members from seeing what the world will do.
	HidesFuture bool `json:"hides_future,omitempty"`
	// HidesTotals keeps the world itself from members and from screens. It needs [Always].
	HidesTotals bool `json:"hides_totals,omitempty"`
	// OneChange makes all that it and its repeats do to the world one entry of the timeline,
	// which one undo takes back. It needs [Always].
	OneChange bool `json:"one_change,omitempty"`
	// NeedsMandate is set if the round can be carried out only when [Round.HasMandate].
	NeedsMandate bool `json:"needs_mandate,omitempty"`
	// Slow is set if it is carried out in slices. Changes are refused meanwhile, and do not wait.
	Slow bool `json:"slow,omitempty"`
}

// HidesTotals says whether an open round keeps the world from members and from screens.
func (h *Head) HidesTotals() bool { return h.Round != nil && h.Round.Policy.HidesTotals }

// A Hold says when a round holds its channel's world still.
type Hold string

// The holds.
const (
	Never         Hold = ""
	UnlessPlaying Hold = "unless playing"
	Always        Hold = "always"
)

// Closes returns when the round stops taking answers.
func (r *Round) Closes() time.Time {
	if !r.ClosedAt.IsZero() {
		return r.ClosedAt
	}
	return r.Deadline
}

// IsDue says whether the round's time is up.
func (r *Round) IsDue() bool { return !time.Now().Before(r.Closes()) }

// FairNotice is how long a member's ballot must stay open for everybody to have a say.
const FairNotice = 30 * time.Second

// HasMandate says whether the round speaks for the class: a host opened or closed it,
// or it was open for [FairNotice].
func (r *Round) HasMandate() bool {
	return r.Hosted || r.HostClosed || r.OpenFor() >= FairNotice
}

// OpenFor returns the time from the round's opening to its close.
func (r *Round) OpenFor() time.Duration { return r.Length - r.Deadline.Sub(r.Closes()) }

// A Repeat is a round's place among those that follow one another.
type Repeat struct {
	Number int `json:"number"`          // from 1
	Of     int `json:"of"`              // or 0 for ever
	Empty  int `json:"empty,omitempty"` // rounds in a row before it with no answers
}

// Once is the place of a round that does not repeat.
var Once = Repeat{Number: 1, Of: 1}

// Repeats says whether another round is to follow this one.
func (r *Round) Repeats() bool { return r.Repeat.Number != r.Repeat.Of }

// First returns the id of the round that began this one's repeat, which may be its own.
func (r *Round) First() uint64 { return r.ID + 1 - uint64(r.Repeat.Number) }

// An Answer is one person's part in the open round. Each is a record of its own, so that
// the thousandth costs no more than the first.
type Answer struct {
	Person
	Given json.RawMessage `json:"given"`         // as the round's kind wrote it
	Sent  time.Time       `json:"sent,omitzero"` // by the platform's clock

	format2Answer
}

// Answers are those of the open round.
var Answers = PerPerson[Answer]("answer/")

// OpenRound gives a round its id, and opens it.
func (c *Channel) OpenRound(r *Round) {
	Answers.Clear(c) // Some may have outlived a damaged head.
	c.LastRound++
	r.ID, c.Round = c.LastRound, r
}

// EndRound removes the open round and its answers.
func (c *Channel) EndRound() {
	Answers.Clear(c)
	c.resumePlay()
	c.Round, c.RoundEnded, c.EndedKind = nil, time.Now(), c.Round.Kind
}

// A Result is how the latest round came out, for a screen.
type Result struct {
	Label string    `json:"label"` // such as "Ballot 2 of 3"
	Asked card.View `json:"asked"` // as it stood at the end
	card.Result
}

// Results holds the channel's one [Result].
var Results = Expendable[Result]("result")

// Reveal puts a result on the channel's screens, until a host moves on or the world is set aside.
func (c *Channel) Reveal(r Result) {
	Results.Put(c, "", r)
	c.Revealing = true
}

// SetWorldAside notes that the world on the screens gives way to another, and its result with it.
func (h *Head) SetWorldAside() { h.SetAside, h.Revealing = h.SetAside+1, false }
