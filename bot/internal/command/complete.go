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
	maxCompletions     = 25
	maxCompletionRunes = 100
	// maxPeekBytes bounds a world that is decoded for each key that is typed.
	maxPeekBytes = 512 << 10
)

// A suggestion is a word that could come next, with a hint such as its range.
type suggestion struct{ word, hint string }

// typing is what a command's suggestions have to go on.
type typing struct {
	words   []string // those that are finished
	limits  sim.Limits
	partial string // the one being typed
	kind    *sim.Kind
	world   sim.Designable // nil unless its species can be described
	round   *record.Round
}

// Complete offers what could come next in a command's text. It reads the
// channel out of turn and waits for no slot, so it is always quick.
func (t *Table) Complete(id chat.ChannelID, name, typed string) []chat.Completion {
	cmd, _, err := t.find(name)
	if err != nil {
		return nil
	}
	typed = strings.TrimLeft(syntax.WithoutHints(typed), " ")
	done, suggestions := "", plain(cmd.examples)
	if cmd.suggest != nil {
		done = typed[:strings.LastIndexByte(typed, ' ')+1]
		s := typing{words: strings.Fields(strings.ToLower(done)), partial: strings.ToLower(typed[len(done):]), limits: t.features.Channels.Pool.Limits()}
		t.peek(id, &s)
		suggestions = cmd.suggest(s)
	}
	var offers []chat.Completion
	for _, s := range suggestions {
		offer := chat.Completion{Label: done + s.word, Value: done + s.word}
		if s.hint != "" {
			offer.Label += " ‹" + reply.Clip(s.hint, max(maxCompletionRunes-3-utf8.RuneCountInString(offer.Value), 2)) + "›"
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
	offers = slices.DeleteFunc(offers, func(o chat.Completion) bool { return utf8.RuneCountInString(o.Label) > maxCompletionRunes })
	return offers[:min(len(offers), maxCompletions)]
}

// peek fills in what a channel has of a kind, a world and a round.
func (t *Table) peek(id chat.ChannelID, s *typing) {
	ch, err := t.features.Channels.Load(id)
	if err != nil {
		return
	}
	if s.round = ch.Round; ch.Current() == nil {
		return
	}
	stored, err := ch.Snapshot(ch.Current().World)
	if err != nil {
		return
	}
	if s.kind, _ = catalog.Find(stored.Kind); s.kind != nil && s.kind.Designable && len(stored.World) <= maxPeekBytes {
		w, _ := s.kind.Decode(stored.World, sim.ChatLimits())
		s.world, _ = w.(sim.Designable)
	}
}

func (s typing) options() []sim.Option {
	if s.world != nil {
		return s.world.Options()
	}
	return s.kind.Options
}

func (s typing) things() []string {
	if s.world != nil {
		return s.world.Things()
	}
	return s.kind.Things
}
