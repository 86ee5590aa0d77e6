package channel

import (
	"errors"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// Rules are what the features add to the path of change.
type Rules struct {
	Guards []Guard
	// GuardsRead names the records that guards get for most actions, which are read with the head.
	GuardsRead []string
	Secrets    []Secret
	Tables     []record.Schema
	Timers     []Timer
	// BoardButtons each give some of the buttons under a board.
	BoardButtons []func(reply.Board) []chat.Button
}

// A Guard stands between every action and the world. It calls apply, or refuses.
type Guard func(c *Change, a Action, apply func() error) error

// A Secret refuses to let a call see the future of a file's world or input, if that would
// give something away. It is part of a job's attempt.
type Secret func(c *Call, f sim.File) error

// ErrInPublic is wrapped by a [Secret]'s refusal to a host, who may know the answers but would show
// them to the class. They may still make the file the channel's world.
var ErrInPublic = errors.New("in public")

// A Timer is what a feature does, in a transaction, when its [record.Timer] is due. It
// must set that again, or remove it.
type Timer struct {
	Name record.TimerName
	Run  func(*record.Channel) error
}

// Draw makes a board's message. Call it outside the channel's turn.
func (cs *Channels) Draw(b reply.Board) chat.Message {
	m := b.Message(cs.Limits, cs.Log)
	m.Buttons = cs.BoardButtons(b)
	return m
}

// BoardButtons returns the buttons that go under a board.
func (cs *Channels) BoardButtons(b reply.Board) (all []chat.Button) {
	for _, buttons := range cs.Rules.BoardButtons {
		all = append(all, buttons(b)...)
	}
	return all
}
