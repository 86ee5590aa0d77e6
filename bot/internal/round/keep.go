package round

import (
	"slices"
	"time"

	"ecobot/bot/internal/channel/record"
	"ecobot/sim"
)

var (
	errNearlyFull = sim.Errorf("This channel has kept nearly all the answers that it can, which is %d MiB of them. Download them with `/eco export answers`, and then make room with `/eco ask clear`.", record.RoomyKeptBytes>>20)
	errFull       = sim.Errorf("This channel can keep no more answers, so this one did not count. Ask a host to make room with `/eco export answers` and `/eco ask clear`.")
)

// keeps says whether a round's answers are kept. A member's round is only practice, and
// must not use up the room that the hosts' rounds need.
func (k *Kind[S, A]) keeps(r *record.Round) bool { return k.Row != nil && r.Hosted }

// keep files an answer in the commit that accepts it, so that not even a round that is cancelled loses it.
func (k *Kind[S, A]) keep(ch *record.Channel, r Round[S], a Answer[A]) error {
	if !k.keeps(r.Round) {
		return nil
	}
	old, err := record.KeptAnswers.Get(ch, record.Group(r.ID)+a.ID)
	if err != nil {
		return err
	}
	r.Accepted++
	kept := record.KeptAnswer{Person: a.Person, Round: r.ID, Kind: k.Name, Number: r.Accepted, At: time.Now().UTC(), Row: k.Row(r, a.Given)}
	if ch.KeptBytes += kept.Size() - old.Size(); ch.KeptBytes > record.MaxKeptBytes {
		return errFull
	}
	record.KeptAnswers.Put(ch, kept.Key(), kept)
	return nil
}

// completeRows adds to the kept answers whatever settling their round has found out.
func (k *Kind[S, A]) completeRows(ch *record.Channel, r Round[S], answers []Answer[A]) error {
	if !k.keeps(r.Round) {
		return nil
	}
	for _, a := range answers {
		kept, err := record.KeptAnswers.Get(ch, record.Group(r.ID)+a.ID)
		if err != nil {
			return err
		}
		row := k.Row(r, a.Given)
		if kept.Round == 0 || row.Answer == kept.Answer && slices.Equal(row.Columns, kept.Columns) {
			continue
		}
		ch.KeptBytes -= kept.Size()
		kept.Row = row
		ch.KeptBytes += kept.Size()
		record.KeptAnswers.Put(ch, kept.Key(), kept)
	}
	return nil
}
