package reply

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ecobot/bot/chat"
	"ecobot/sim"
)

// A Verb starts a button's id, which is a short path: the verb, then the numbers
// that bind it to what it was drawn for. The id holds all that a press needs, so
// buttons outlive restarts. Those already posted must keep working: add verbs,
// but change none.
type Verb string

// The verbs of the buttons that any round may have, each with the numbers that follow it.
const (
	ChooseVerb Verb = "choose" // round, choice
	AnswerVerb Verb = "answer" // round; also its form's id
	CloseVerb  Verb = "close"  // round
	CancelVerb Verb = "cancel" // round
)

// ExportAnswersVerb is that of [ExportAnswersButton].
const ExportAnswersVerb Verb = "answers"

// ExportAnswersButton sends a host the answers that the channel has kept.
func ExportAnswersButton() chat.Button { return HostButton("Download answers", ExportAnswersVerb) }

// Numbers are those in a button's id. Any that it lacks are 0.
type Numbers [3]uint64

// ErrUnknownButton answers a press whose id cannot be read.
var ErrUnknownButton = sim.Errorf("That button is not one that this version of eco knows. Type `/eco show` for a fresh board.")

// ID returns the id of a button or a form.
func ID(v Verb, numbers ...uint64) chat.ButtonID {
	id := []byte(v)
	for _, n := range numbers {
		id = fmt.Append(id, "/", n)
	}
	return chat.ButtonID(id)
}

// Button returns a button.
func Button(label string, v Verb, numbers ...uint64) chat.Button {
	return chat.Button{Label: Clip(label, 75), ID: ID(v, numbers...)}
}

// HostButton returns a button that only a host has a use for. Its handler must still check the right.
func HostButton(label string, v Verb, numbers ...uint64) chat.Button {
	b := Button(label, v, numbers...)
	b.Hosts = true
	return b
}

// ParseID undoes [ID].
func ParseID(id chat.ButtonID) (Verb, Numbers, error) {
	parts := strings.Split(string(id), "/")
	var numbers Numbers
	for i, part := range parts[1:] {
		n, err := strconv.ParseUint(part, 10, 63)
		if err != nil || i == len(numbers) {
			return "", Numbers{}, ErrUnknownButton
		}
		numbers[i] = n
	}
	return Verb(parts[0]), numbers, nil
}

// A Refusal is a user's error that comes with buttons to press instead.
type Refusal struct {
	Reason  error // a sim.UserError
	Buttons []chat.Button
}

func (r Refusal) Error() string { return r.Reason.Error() }
func (r Refusal) Unwrap() error { return r.Reason }

// Extend adds a line and buttons to a user's error. It returns any other error as it is.
func Extend(err error, line string, buttons ...chat.Button) error {
	theirs, ok := errors.AsType[*sim.UserError](err)
	if !ok {
		return err
	}
	refusal, _ := errors.AsType[Refusal](err)
	return errors.Join(Refusal{sim.Errorf("%s\n%s", theirs.Message, line), slices.Concat(refusal.Buttons, buttons)}, err)
}
