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
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/design"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// release puts a few of a person's design into the world. It answers with a line and
// no board, since a whole class does this at once.
func release(c *channel.Call, typed string) error {
	d, err := design.Parse(typed)
	if err != nil {
		return err
	}
	return command.Change(c, func(ch *record.Channel, _ access.Actor) (chat.Message, error) {
		m := chat.Message{Buttons: buttons()}
		who, err := c.Claim(ch, access.ToRelease)
		if err != nil {
			return m, err
		}
		d.Owner = channel.Owner(ch, who.Person)
		line := syntax.Spell(d.Name, d.Settings)
		err = c.NewChange(ch, who).Apply("released "+line, channel.Action{Apply: func(change *channel.Change) error {
			did, err := releaseIn(change, d)
			m.Text = reply.NameOf(who.Person) + " has a new species. " + did
			return err
		}})
		design.Releases.Put(ch, who.ID, design.Release{Design: line, At: time.Now()})
		if !ch.Playing() {
			m.Text += "\n`/eco step 20` or `/eco play` moves the world on."
		}
		return m, err
	})
}

func releaseIn(change *channel.Change, d sim.Design) (did string, err error) {
	s, err := change.Edit()
	if err != nil {
		return "", err
	}
	w, err := design.World(s.World)
	if err != nil {
		return "", err
	}
	species := w.Status().Species
	if err := design.CheckPause(change.Channel, change.By, species, time.Now()); err != nil {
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

// withBallotAdvice helps a member who meant to change one of the world's own species.
func withBallotAdvice(err error, species []sim.Species, d sim.Design) error {
	theirs, ok := errors.AsType[*sim.UserError](err)
	if !ok || !slices.ContainsFunc(species, func(s sim.Species) bool { return s.Owner.ID == "" && strings.EqualFold(s.Key, d.Name) }) {
		return err
	}
	return sim.Errorf("%s To change that species, ask the class: %s.", theirs.Message, reply.LongQuote(syntax.Spell("/eco vote species "+d.Name, d.Settings)))
}
