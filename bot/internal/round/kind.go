package round

import (
	"encoding/json"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
)

// A Kind is a kind of round. Its state, S, and each person's answer, A, are stored as
// JSON, so their fields may be added to but never renamed.
type Kind[S, A any] struct {
	Name  record.RoundKind
	Noun  string       // for one answer: "vote"
	Tally record.Tally // what taking part counts as
	// Anonymous is set if no result names anybody. An answer may then come by a mention, and
	// does not wait for the platform to look up a name. Any other kind's answers are secret.
	Anonymous bool
	// Deserted is what to say when a repeating round ends because nobody takes part.
	Deserted string

	// View says what everybody may know of the round. It is called after each change until it closes.
	View func(Round[S]) card.View
	// Accept checks an answer, in the channel's turn. It may change the round's state.
	Accept func(Attempt[S, A]) (A, error)
	// Confirm privately tells a person of their answer, once it is stored.
	Confirm func(Receipt[S, A]) chat.Message
	// Settle carries the round out at its deadline, within the change's job. A user's error
	// cancels it, and then only the title of the outcome is told.
	Settle func(*channel.Change, Round[S], []Answer[A]) (Outcome, error)

	// The remaining fields are optional.

	// Form asks for an answer, outside the turn and with no input. What they fill in is accepted
	// as if it had been typed. Its id may be left out.
	Form func(Attempt[S, A]) chat.Form
	// Next returns the state of the round that follows in a repeat, or false to end it early. The
	// change has no scene if the world did not change. Without Next the state stays as it is.
	Next func(*channel.Change, Round[S]) (S, bool)
	// Row has the answers to hosts' rounds kept, for `export answers`. It is called as each is
	// accepted, and again with the state and the answers as Settle has left them.
	Row func(Round[S], A) record.Row
	// Withdraw takes an answer out of the state, when its person is erased.
	Withdraw func(*S, A)
}

// A Round is an open round, as its kind sees it.
type Round[S any] struct {
	*record.Round
	State *S
}

// An Answer is one person's.
type Answer[A any] struct {
	record.Person
	Given A
}

// An Input is an answer as it came.
type Input struct {
	Text   string
	Choice int // from 1, if it was made with a [ChoiceButton]
}

// An Attempt is an answer on its way in.
type Attempt[S, A any] struct {
	Input
	Call     *channel.Call
	Channel  *record.Channel
	Round    Round[S]
	Previous *A // that it would replace, or nil
}

// A Receipt is what became of an answer.
type Receipt[S, A any] struct {
	Round    Round[S]
	Given    A      // the one that stands, which may be a later one that overtook it
	Previous *A     // that it replaced, or nil
	Left     string // the time until the round closes, in words
}

// An Outcome is what came of carrying a round out.
type Outcome struct {
	card.Result
	Points  map[chat.UserID]int // from [PointsFor]
	Film    *record.Film
	NoBoard bool // the world that it has changed is not to be posted
	// Unfinished is set by a slow round that has run for one slice, and must be settled again.
	Unfinished bool
}

// ChoiceButton answers a round with one of its choices, counted from 0.
func ChoiceButton(label string, r *record.Round, choice int) chat.Button {
	return reply.Button(label, reply.ChooseVerb, r.ID, uint64(choice))
}

// FormButton opens a round's form.
func FormButton(label string, r *record.Round) chat.Button {
	return reply.Button(label, reply.AnswerVerb, r.ID)
}

// A Plugin is a *[Kind], whatever its types.
type Plugin interface {
	name() record.RoundKind
	answer(*Rounds, *channel.Call, uint64, Input) error
	form(*channel.Call, *record.Channel) (*chat.Form, error)
	settle(*channel.Change) (Outcome, error)
	repeat(*channel.Change, *record.Round) error
	withdraw(ch *record.Channel, user string) error
}

func (k *Kind[S, A]) name() record.RoundKind { return k.Name }

// Read returns a round with its state, or false if it is nil or of another kind.
func (k *Kind[S, A]) Read(r *record.Round) (Round[S], bool) {
	typed := Round[S]{r, new(S)}
	return typed, r != nil && r.Kind == k.Name && json.Unmarshal(r.State, typed.State) == nil
}

// Edit lets f change a round's state, and then stores that and the view of it.
func (k *Kind[S, A]) Edit(r *record.Round, f func(Round[S]) error) error {
	return k.editState(r, func(typed Round[S]) error {
		if err := f(typed); err != nil {
			return err
		}
		r.View = k.View(typed)
		return nil
	})
}

// editState is [Kind.Edit] for a round that has closed, whose view must go on saying what was asked.
func (k *Kind[S, A]) editState(r *record.Round, f func(Round[S]) error) error {
	typed := Round[S]{r, new(S)}
	unknown, err := record.Decode(r.State, typed.State)
	if err == nil {
		err = f(typed)
	}
	if err == nil {
		r.State, err = unknown.Encode(typed.State)
	}
	return err
}

// begin opens a round with its first state.
func (k *Kind[S, A]) begin(ch *record.Channel, r *record.Round, state *S) (err error) {
	ch.OpenRound(r)
	r.Kind = k.Name
	r.View = k.View(Round[S]{r, state})
	r.State, err = json.Marshal(state)
	return err
}
