package command

import (
	"slices"
	"strings"
	"unicode/utf8"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

const (
	maxCompletionRunes = 100
	// maxPeekBytes bounds a world that is decoded for each key that is typed.
	maxPeekBytes = 512 << 10
)

// A Suggestion is a word that could come next, with a hint such as its range.
type Suggestion struct{ Word, Hint string }

// Typing is what a command's suggestions have to go on.
type Typing struct {
	Words   []string // those that are finished
	limits  sim.Limits
	Partial string // the one being typed
	Kind    *sim.Kind
	World   sim.Designable // nil unless its species can be described
	Round   *record.Round
}

// Complete offers what could come next in a command's text. It reads the
// channel out of turn and waits for no slot, so it is always quick.
func (core *Core) Complete(id chat.ChannelID, name, typed string) []chat.Completion {
	cmd, _, err := core.Find(name)
	if err != nil {
		return nil
	}
	typed = strings.TrimLeft(syntax.WithoutHints(typed), " ")
	done, suggestions := "", Plain(cmd.Examples)
	if cmd.Suggest != nil {
		done = typed[:strings.LastIndexByte(typed, ' ')+1]
		s := Typing{Words: strings.Fields(strings.ToLower(done)), Partial: strings.ToLower(typed[len(done):]), limits: core.Channels.Pool.Limits()}
		core.peek(id, &s)
		suggestions = core.suggest(cmd, s)
	}
	var offers []chat.Completion
	for _, s := range suggestions {
		offer := chat.Completion{Label: done + s.Word, Value: done + s.Word}
		if s.Hint != "" {
			offer.Label += " ‹" + reply.Clip(s.Hint, max(maxCompletionRunes-3-utf8.RuneCountInString(offer.Value), 2)) + "›"
		}
		if strings.HasPrefix(strings.ToLower(offer.Value), strings.ToLower(typed)) {
			offers = append(offers, offer)
		}
	}
	// Enter takes the first offer, so that must never replace what was typed in full.
	if exact := strings.TrimSpace(typed); exact != "" && (len(offers) == 0 || offers[0].Value != exact) {
		offers = slices.DeleteFunc(offers, func(o chat.Completion) bool { return o.Value == exact })
		offers = slices.Insert(offers, 0, chat.Completion{Label: exact, Value: exact})
	}
	return slices.DeleteFunc(offers, func(o chat.Completion) bool { return utf8.RuneCountInString(o.Label) > maxCompletionRunes })
}

// suggest asks a command, or else the word that another feature has added to it.
func (core *Core) suggest(cmd *Command, s Typing) []Suggestion {
	if len(s.Words) == 0 {
		return append(cmd.Suggest(s), Plain(core.WordsAdded(cmd.Name))...)
	}
	added := core.named(cmd.Name + " " + s.Words[0])
	switch {
	case added == nil:
		return cmd.Suggest(s)
	case added.Suggest == nil:
		return Plain(added.Examples)
	}
	s.Words = s.Words[1:]
	return added.Suggest(s)
}

// peek fills in what a channel has of a kind, a world and a round.
func (core *Core) peek(id chat.ChannelID, s *Typing) {
	ch, err := core.Channels.Load(id)
	if err != nil {
		return
	}
	if s.Round = ch.Round; ch.Current() == nil {
		return
	}
	stored, err := ch.Snapshot(ch.Current().World)
	if err != nil {
		return
	}
	if s.Kind, _ = catalog.Find(stored.Kind); s.Kind != nil && s.Kind.Designable && len(stored.World) <= maxPeekBytes {
		w, _ := s.Kind.Decode(stored.World, sim.ChatLimits())
		s.World, _ = w.(sim.Designable)
	}
}

// Options lists those of the channel's world, which it must have.
func (s Typing) Options() []sim.Option {
	if s.World != nil {
		return s.World.Options()
	}
	return s.Kind.Options
}

func (s Typing) things() []string {
	if s.World != nil {
		return s.World.Things()
	}
	return s.Kind.Things
}
