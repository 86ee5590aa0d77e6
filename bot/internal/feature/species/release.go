package species

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// redesignPause keeps a member from topping a living species up again and again.
const redesignPause = 2 * time.Minute

// design enters the caller's own species in the open contest or, with none open, releases it.
func design(c *channel.Call, rounds *round.Rounds, line string) error {
	if line == "" {
		return reply.Refusal{Reason: sim.Errorf("Press Design, or give a name and options, as in %s.", reply.DesignExample), Buttons: []chat.Button{reply.DesignButton(0)}}
	}
	d, err := parseDesign(line)
	if err != nil {
		return err
	}
	ch, err := c.Load()
	if err != nil {
		return err
	}
	if r := ch.Round; r != nil && r.Contest != nil {
		return rounds.Enter(c, r.ID, d)
	}
	// A design that was meant to be secret must not be released for all to see.
	if time.Since(ch.ContestEnded) < round.LateAnswer {
		return sim.Errorf("The contest has just closed, so that design did not count. To release it now, send it again in %s.", reply.Span(round.LateAnswer-time.Since(ch.ContestEnded)))
	}
	return release(c, d)
}

// release puts a few of a person's design into the world. It answers with a line and
// no board, since a whole class does this at once.
func release(c *channel.Call, d sim.Design) error {
	var said string
	err := c.Commit(func(ch *record.Channel) error {
		who := c.Actor(ch)
		if err := access.Check(ch, who, access.ToRelease); err != nil {
			return err
		}
		d.Owner = channel.Owner(ch, who.Person)
		line := syntax.Spell(d.Name, d.Settings)
		change := &channel.Change{Channel: ch, By: who, Job: c.Job}
		err := change.Apply("released "+line, channel.Action{Apply: func(change *channel.Change) error {
			did, err := releaseIn(change, d)
			said = reply.NameOf(who.Person) + " has a new species. " + did
			return err
		}})
		ch.SetRelease(who.ID, record.Release{Design: line, At: time.Now()})
		if !ch.Playing() {
			said += "\n`/eco step 20` or `/eco play` moves the world on."
		}
		return err
	})
	if err != nil {
		return err
	}
	return c.Reply(chat.Message{Text: said, Buttons: reply.SpeciesButtons()})
}

func releaseIn(change *channel.Change, d sim.Design) (did string, err error) {
	s, err := change.Edit()
	if err != nil {
		return "", err
	}
	w, err := channel.Designable(s.World)
	if err != nil {
		return "", err
	}
	species := w.Status().Species
	if err := checkPause(change, species, d.Owner); err != nil {
		return "", err
	}
	err = change.Job.Do(func(context.Context) (err error) {
		did, err = w.Release(d)
		return err
	})
	if err != nil {
		return "", withBallotAdvice(err, species, d)
	}
	s.Series.Record(w)
	return did, nil
}

func checkPause(change *channel.Change, species []sim.Species, owner sim.Owner) error {
	i := slices.IndexFunc(species, func(s sim.Species) bool { return s.Owner.ID == owner.ID && s.Count > 0 })
	if i < 0 || change.By.Host {
		return nil
	}
	last, err := change.Channel.LastRelease(change.By.ID)
	// A wait longer than the pause was set while the clock ran ahead.
	if wait := redesignPause - time.Since(last.At); wait > 0 && wait <= redesignPause {
		return access.NotForMembers("Your %s still live, and you have one species at a time. You can replace them in %s, or as soon as they die out. `/eco species mine` says how they are doing.",
			sim.Quote(species[i].Name), reply.Span(wait))
	}
	return err
}

// withBallotAdvice helps a member who meant to change one of the world's own species.
func withBallotAdvice(err error, species []sim.Species, d sim.Design) error {
	theirs, ok := errors.AsType[*sim.UserError](err)
	if !ok || !slices.ContainsFunc(species, func(s sim.Species) bool { return s.Owner.ID == "" && strings.EqualFold(s.Key, d.Name) }) {
		return err
	}
	return sim.Errorf("%s To change that species, ask the class: %s.", theirs.Message, reply.LongQuote(syntax.Spell("/eco vote species "+d.Name, d.Settings)))
}
