// Package design has what releasing a species and entering a contest have in common: a
// member's design, its form, and the wait between one and the next.
package design

import (
	"slices"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

const (
	maxBytes = 500 // of the line that describes a species
	// pause keeps a member from topping a living species up again and again.
	pause = 2 * time.Minute
)

// Parse reads a name and its options.
func Parse(line string) (sim.Design, error) {
	switch {
	case line == "":
		return sim.Design{}, reply.Refusal{Reason: sim.Errorf("Press Design, or give a name and options, as in %s.", Example), Buttons: []chat.Button{Button(0)}}
	case len(line) > maxBytes:
		return sim.Design{}, sim.Errorf("A species' line can be up to %d characters long. Leave some options out.", maxBytes)
	}
	return sim.ParseDesign(syntax.Unquote(line))
}

// CutKeyword splits what follows `species` at a space alone, so that "design-a" can be a name.
func CutKeyword(args string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.Join(strings.Fields(args), " "), " ")
	return strings.ToLower(word), rest
}

// ParseRename reads what follows `species rename`.
func ParseRename(args string) (from, to string, err error) {
	names := strings.Fields(args)
	if len(names) == 3 && strings.EqualFold(names[1], "to") {
		names = slices.Delete(names, 1, 2)
	}
	if len(names) != 2 {
		return "", "", sim.Errorf("Give the old name and then the new, as in `/eco species rename rabbits hares`.")
	}
	return names[0], names[1], nil
}

// A Release is a person's latest species, as they typed it.
type Release struct {
	Design string    `json:"design"`
	At     time.Time `json:"at"`
}

// Releases are everybody's latest.
var Releases = record.PerPerson[Release]("release/")

// CheckPause refuses a member a new species at some time, if their last still lives and is too young.
func CheckPause(ch *record.Channel, who access.Actor, species []sim.Species, at time.Time) error {
	owner := channel.Owner(ch, who.Person)
	i := slices.IndexFunc(species, func(s sim.Species) bool { return s.Owner.ID == owner.ID && s.Count > 0 })
	if i < 0 || who.Host {
		return nil
	}
	last, err := Releases.Get(ch, who.ID)
	// A release that is still to come was made while the clock ran ahead.
	if at.Sub(last.At) < pause && !last.At.After(time.Now()) {
		return access.NotForMembers("Your %s still live, and you have one species at a time. You can replace them in %s, or as soon as they die out. `/eco species mine` says how they are doing.",
			sim.Quote(species[i].Name), reply.Span(pause-time.Since(last.At)))
	}
	return err
}
