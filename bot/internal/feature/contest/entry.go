package contest

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/design"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

// An entry is one person's design.
type entry struct {
	Design string `json:"design"` // a name and options, or "" if a host has taken it out
	// Name is set once a host has renamed or removed it. Whatever the person enters later
	// has that name, so that one which a host has refused cannot come back at the last moment.
	Name string `json:"name,omitempty"`
}

// intercept takes those `species` commands and buttons that are meant for a contest.
func intercept(rounds *round.Rounds, c *channel.Call, args string, next func() error) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	r, isOpen := kind.Read(ch.Round)
	verb, numbers, _ := reply.ParseID(c.Button)
	id := numbers[0]
	if isOpen && (verb != design.Verb || id == 0 || c.Via == chat.Press) {
		id = r.ID
	}
	word, rest := design.CutKeyword(args)
	isLine := word == "design" || strings.ContainsAny(args, "=:")
	if word == "design" {
		args = rest
	}
	// A design that was meant to be secret must not be released for all to see.
	late := round.LateAnswer - time.Since(ch.RoundEnded)
	switch {
	case id == 0 && ch.EndedKind == name && late > 0 && (c.Via == chat.Submit || word == "design" || isLine && !c.Actor(ch).Host):
		return sim.Errorf("The contest has just closed, so that design did not count. To release it now, send it again in %s.", reply.Span(late))
	case id == 0:
		return next()
	case c.Via == chat.Submit:
		return design.Submit(c, id, func(line string) error { return rounds.Answer(c, id, round.Input{Text: line}) })
	case verb == design.Verb:
		return rounds.OpenForm(c, id)
	case isLine:
		return rounds.Answer(c, id, round.Input{Text: args})
	case args == "" && c.Actor(ch).Host:
		return listEntries(c, id)
	case (word == "rename" || word == "remove") && c.Actor(ch).Host:
		return vet(rounds, c, id, word, rest)
	}
	return next()
}

func form(a round.Attempt[contest, entry]) chat.Form {
	last, _ := design.Releases.Get(a.Channel, string(a.Call.User.ID)) // Without it, the form is only empty.
	if a.Previous != nil && a.Previous.Design != "" {
		last.Design = a.Previous.Design
	}
	return design.Form(a.Round.ID, last.Design)
}

func accept(a round.Attempt[contest, entry]) (e entry, err error) {
	d, err := design.Parse(a.Text)
	if err != nil {
		return e, err
	}
	if a.Previous != nil {
		e.Name, d.Name = a.Previous.Name, cmp.Or(a.Previous.Name, d.Name)
		withdraw(a.Round.State, *a.Previous)
	}
	e.Design = syntax.Spell(d.Name, d.Settings)
	who := a.Call.Person()
	if !a.Round.Hosted { // A contest of their own is no way round the wait between a member's designs.
		if w, err := design.CurrentWorld(a.Call.Job, a.Channel); err == nil {
			if err := design.CheckPause(a.Channel, a.Call.Actor(a.Channel), w.Status().Species, a.Round.Deadline); err != nil {
				return e, err
			}
		}
	}
	return e, checkEntry(a.Call.Job, a.Channel, a.Round.State, round.Answer[entry]{Person: who, Given: e})
}

func withdraw(c *contest, e entry) {
	if e.Design == "" {
		c.Removed--
	}
}

func confirm(r round.Receipt[contest, entry]) chat.Message {
	text := "Your design is in: " + reply.LongQuote(r.Given.Design) + ". "
	if r.Given.Name != "" {
		text += "A host has set its name. "
	}
	return chat.Message{
		Text:    text + "Only hosts see its name, and you may change it, until the contest closes in " + r.Left + ".",
		Buttons: []chat.Button{design.Button(r.Round.ID)},
	}
}

// entries returns those of the open contest that a host has not taken out.
func entries(ch *record.Channel) ([]round.Answer[entry], error) {
	all, err := round.Answers[entry](ch)
	return slices.DeleteFunc(all, isRemoved), err
}

func isRemoved(a round.Answer[entry]) bool { return a.Given.Design == "" }

// checkEntry tries a design out on copies of the contest's world, so that nobody can enter one
// that would void the contest. It is tried alone first, so that it cannot depend on another's,
// nor learn of one by a refusal.
func checkEntry(job *work.Job, ch *record.Channel, c *contest, e round.Answer[entry]) error {
	w, err := c.world(job, ch)
	if err != nil {
		return err
	}
	others, err := entries(ch)
	if err != nil {
		return err
	}
	others = slices.DeleteFunc(others, func(other round.Answer[entry]) bool { return other.ID == e.ID })
	return job.Do(func(context.Context) error {
		if err := releaseAll(ch, w.Clone(), e); err != nil {
			return err
		}
		if releaseAll(ch, w, append(others, e)...) != nil {
			return sim.Errorf("This contest is full: its world has no room for another design like that beside the %d that are in. Join somebody else's, or wait for the next.", len(others))
		}
		return nil
	})
}

func releaseAll(ch *record.Channel, w sim.World, all ...round.Answer[entry]) error {
	world, err := design.World(w)
	if err != nil {
		return err
	}
	designs := make([]sim.Design, len(all))
	for i, e := range all {
		if designs[i], err = sim.ParseDesign(e.Given.Design); err != nil {
			return err
		}
		designs[i].Owner = channel.Owner(ch, e.Person)
	}
	_, err = world.Release(designs...)
	return err
}
