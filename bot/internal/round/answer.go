package round

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

var errClosed = sim.Errorf("That round has closed. Type `/eco show` to see the world, or `/eco vote` for the next ballot.")

// Closed refuses an answer to a past round, and offers the present one.
func Closed(open *record.Round) error {
	if open == nil {
		return errClosed
	}
	return reply.Refusal{Reason: sim.Errorf("That round has closed, so this did not count. Answer the %s that is open now:", open.Kind), Buttons: reply.RoundButtons(open)}
}

// find loads a channel in which a round is open, and finds that round's kind. The id 0 is for whichever is open.
func (rs *Rounds) find(c *channel.Call, round uint64) (*record.Channel, Plugin, error) {
	ch, err := c.Load()
	switch {
	case err != nil:
		return nil, nil, err
	case ch.Round == nil && round == 0:
		return nil, nil, sim.Errorf("No round is open, so there is nothing to answer. `/eco vote` or `/eco predict` opens one.")
	case ch.Round == nil || round != 0 && ch.Round.ID != round:
		return nil, nil, Closed(ch.Round)
	}
	kind, err := rs.kindOf(ch.Round)
	return ch, kind, err
}

// Answer records a person's answer in a round, or in whichever is open if that is 0.
func (rs *Rounds) Answer(c *channel.Call, round uint64, in Input) error {
	c.Private = true
	ch, kind, err := rs.find(c, round)
	if err == nil {
		err = kind.answer(rs, c, ch.Round.ID, in)
	}
	// A form has closed by now, so the refusal is the only copy of what was written in it.
	const worthKeeping = 40
	if len(in.Text) > worthKeeping && !c.PublicOnly {
		return reply.Extend(err, "You wrote: "+reply.LongQuote(in.Text))
	}
	return err
}

func (k *Kind[S, A]) answer(rs *Rounds, c *channel.Call, round uint64, in Input) error {
	person := func() record.Person { return channel.Person(c.User.ID, c.User.Name) }
	if !k.Anonymous {
		c.LookUpNameAhead()
		person = c.Person
	}
	var got Receipt[S, A]
	err := c.CommitEvenIfBusy(func(ch *record.Channel) error {
		switch r := ch.Round; {
		case r == nil || r.ID != round:
			return Closed(r)
		case r.Settling || !c.Arrived.Before(r.Closes()):
			return sim.Errorf("The %s has closed, so that %s did not count. Its result is on its way.", k.Name, k.Noun)
		case c.PublicOnly && !k.Anonymous:
			return reply.Refusal{
				Reason:  sim.Errorf("Everybody can see a mention, so that %s did not count. Use the button or the slash command `/eco answer`, which are private.", k.Noun),
				Buttons: r.View.Buttons,
			}
		}
		old, previous, err := k.answerOf(ch, string(c.User.ID))
		if err != nil {
			return err
		}
		rs.Refresh(c, ch)
		return k.Edit(ch.Round, func(r Round[S]) (err error) {
			got = Receipt[S, A]{Round: r, Left: reply.Span(time.Until(r.Deadline))}
			if previous != nil && !c.Sent.IsZero() && c.Sent.Before(old.Sent) { // It was overtaken on its way.
				got.Given = *previous
				return nil
			}
			if got.Given, err = k.Accept(Attempt[S, A]{in, c, ch, r, previous}); err != nil {
				return err
			}
			if got.Previous = previous; previous == nil {
				r.Answered++
			}
			answer := Answer[A]{person(), got.Given}
			return cmp.Or(k.keep(ch, r, answer), put(ch, answer, c.Sent))
		})
	})
	if err != nil {
		return err
	}
	return c.Reply(k.Confirm(got))
}

func put[A any](ch *record.Channel, a Answer[A], sent time.Time) error {
	given, err := json.Marshal(a.Given)
	record.Answers.Put(ch, a.ID, record.Answer{Person: a.Person, Given: given, Sent: sent})
	return err
}

// Amend changes an answer of the open round, as a host may.
func Amend[A any](ch *record.Channel, a Answer[A]) error { return put(ch, a, time.Time{}) }

// Refresh brings the open round's messages up to date, once a call that changes it has committed.
func (rs *Rounds) Refresh(c *channel.Call, ch *record.Channel) { rs.courier.Refresh(c.Channel, ch) }

// answerOf returns a person's answer in the open round. What they gave is nil if they have none.
func (k *Kind[S, A]) answerOf(ch *record.Channel, user string) (stored record.Answer, given *A, err error) {
	if stored, err = record.Answers.Get(ch, user); err == nil && stored.Given != nil {
		err = json.Unmarshal(stored.Given, &given)
	}
	return stored, given, err
}

// Answers returns those of the open round, whose kind must have answers of type A.
func Answers[A any](ch *record.Channel) ([]Answer[A], error) {
	stored, err := record.Answers.All(ch, "")
	answers := make([]Answer[A], len(stored))
	for i, a := range stored {
		answers[i].Person = a.Person
		err = errors.Join(err, json.Unmarshal(a.Given, &answers[i].Given))
	}
	return answers, err
}

// OpenForm answers a press with a round's form.
func (rs *Rounds) OpenForm(c *channel.Call, round uint64) error {
	ch, kind, err := rs.find(c, round)
	if err != nil {
		return err
	}
	form, err := kind.form(c, ch)
	if err != nil {
		return err
	}
	return c.OpenForm(*form, ch.Round.View.Instruction)
}

func (k *Kind[S, A]) form(c *channel.Call, ch *record.Channel) (*chat.Form, error) {
	r, ok := k.Read(ch.Round)
	if !ok || k.Form == nil {
		return nil, reply.ErrUnknownButton
	}
	_, previous, err := k.answerOf(ch, string(c.User.ID))
	form := k.Form(Attempt[S, A]{Call: c, Channel: ch, Round: r, Previous: previous})
	form.ID = cmp.Or(form.ID, reply.ID(reply.AnswerVerb, r.ID))
	return &form, err
}

// Submit takes the form that [Rounds.OpenForm] opened.
func (rs *Rounds) Submit(c *channel.Call, round uint64) error {
	if len(c.Fields) == 0 || round == 0 {
		return reply.ErrUnknownButton
	}
	return rs.Answer(c, round, Input{Text: strings.TrimSpace(strings.Join(c.Fields, " "))})
}

// Withdraw takes a person's answer out of the open round's count, inside the transaction that erases them.
func (rs *Rounds) Withdraw(c *channel.Call, ch *record.Channel, user string) error {
	if ch.Round == nil {
		return nil
	}
	kind, err := rs.kindOf(ch.Round)
	if err != nil {
		return err
	}
	rs.Refresh(c, ch)
	return kind.withdraw(ch, user)
}

func (k *Kind[S, A]) withdraw(ch *record.Channel, user string) error {
	_, given, err := k.answerOf(ch, user)
	if given == nil || err != nil {
		return err
	}
	return k.Edit(ch.Round, func(r Round[S]) error {
		if r.Answered--; k.Withdraw != nil {
			k.Withdraw(r.State, *given)
		}
		return nil
	})
}
