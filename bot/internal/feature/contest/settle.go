package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/design"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

// slice is the longest that a contest holds its channel's turn and its slot at a time.
const slice = 2 * time.Second

// stages keeps two worlds of the latest contest aside: its start, which outlives it for the
// animation, and the one that it has reached.
var stages = record.Expendable[record.Snapshot]("contest/")

func startKey(r *record.Round) string   { return record.Group(r.ID) + "start" }
func reachedKey(r *record.Round) string { return record.Group(r.ID) + "reached" }

// settle runs a contest for one slice. Until it has taken all its steps, its world
// is kept aside, so that the channel sees one change or, after a cancel, none.
func settle(change *channel.Change, r round.Round[contest], all []round.Answer[entry]) (o round.Outcome, err error) {
	ch, steps := change.Channel, r.State.Steps
	if all = slices.DeleteFunc(slices.Clone(all), isRemoved); len(all) == 0 {
		o.Title = "The contest closed with no designs, so nothing happens."
		return o, nil
	}
	change.Job.Shorten(slice)
	s, start, err := resume(change, r.Round)
	if errors.Is(err, record.ErrLost) {
		s, start, err = begin(change, r, all)
	}
	if err != nil {
		return o, err
	}
	reached := s.Run.To
	err = change.Job.DoSlow(func(ctx context.Context) error { return s.Series.Advance(ctx, s.World, s.Run, s.Run.From+steps) })
	if errors.Is(err, work.ErrTimeLimit) && s.Run.To > reached {
		snapshot, err := channel.Snapshot(s)
		if err == nil {
			stages.Put(ch, reachedKey(r.Round), *snapshot)
		}
		return round.Outcome{Unfinished: true}, err
	}
	if err != nil {
		return o, err
	}
	stages.Delete(ch, reachedKey(r.Round))
	logged := fmt.Sprintf("held a contest of %s for %s", sim.Count(len(all), "design"), sim.Count(steps, "step"))
	err = change.Apply(logged, channel.Action{Apply: func(change *channel.Change) error {
		change.Adopt(s, start.World)
		return nil
	}})
	if err != nil {
		return o, err
	}
	change.Notes = nil // The ranking says who died out.
	return rank(ch, r, s.World, all)
}

// resume returns the world that a contest has reached, and the one that it started from. The
// error wraps [record.ErrLost] if it must start, or start again.
func resume(change *channel.Change, r *record.Round) (s *reply.Scene, start *record.Snapshot, err error) {
	var reached *record.Snapshot
	if start, err = change.Channel.SnapshotNamed(stages.Name(startKey(r))); err == nil {
		reached, err = change.Channel.SnapshotNamed(stages.Name(reachedKey(r)))
	}
	if err == nil {
		s, err = channel.DecodeScene(change.Job, reached)
	}
	return s, start, err
}

// begin releases the designs.
func begin(change *channel.Change, r round.Round[contest], all []round.Answer[entry]) (s *reply.Scene, start *record.Snapshot, err error) {
	ch := change.Channel
	if s = new(reply.Scene); r.State.Arena == "" {
		s, err = change.Edit()
	} else {
		s.World, err = r.State.world(change.Job, ch)
	}
	if err != nil {
		return nil, nil, err
	}
	// With a fresh seed and order, nobody can try designs out on an exported copy, or gain by their id.
	rand.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	if err := cmp.Or(s.World.Set([]sim.Setting{round.FreshSeed()}), releaseAll(ch, s.World, all...)); err != nil {
		return nil, nil, err
	}
	s.Series.Record(s.World)
	s.Series.Mark("contest")
	s.Run = sim.NewRun(s.World)
	if start, err = channel.Snapshot(s); err == nil {
		stages.Clear(ch)
		stages.Put(ch, startKey(r.Round), *start)
	}
	return s, start, err
}

// rank ranks a contest's designs among themselves. A species that has died out has a place, but no points.
func rank(ch *record.Channel, r round.Round[contest], w sim.World, all []round.Answer[entry]) (o round.Outcome, err error) {
	world, err := design.World(w)
	if err != nil {
		return o, err
	}
	entryOf := func(s sim.Standing) int {
		return slices.IndexFunc(all, func(e round.Answer[entry]) bool { return channel.Owner(ch, e.Person).ID == s.Species.Owner.ID })
	}
	ranked := slices.DeleteFunc(world.Standings(), func(s sim.Standing) bool { return entryOf(s) < 0 })
	o.Title = fmt.Sprintf("The contest has ended: %s, after %s.", sim.Count(len(ranked), "design"), sim.Count(r.State.Steps, "step")) + design.ScoreNote(ranked)
	if !r.Hosted {
		o.Title += " This was for practice: only a host's contest scores points."
	}
	o.Points, o.Buttons = map[chat.UserID]int{}, []chat.Button{design.MineButton()}
	o.Film = &record.Film{Of: name, Start: stages.Name(startKey(r.Round)), Steps: r.State.Steps}
	var places []card.Place
	for i, place := range card.Rank(len(ranked), func(i int) bool { return ranked[i].Rank == ranked[i-1].Rank }) {
		s, e := ranked[i], all[entryOf(ranked[i])]
		p := card.Place{Place: place, Name: s.Species.Owner.Name, Entry: s.Species.Name, Detail: design.Fate(s), Note: s.Species.Design, Score: s.Score, Species: &s.Species.ID}
		if s.Species.Count > 0 {
			p.Points = round.PointsFor(r.Round, place)
		}
		places, o.Points[chat.UserID(e.ID)] = append(places, p), p.Points
		design.Releases.Put(ch, e.ID, design.Release{Design: e.Given.Design, At: time.Now()})
	}
	o.Parts = []card.Part{{Ranking: places}}
	return o, nil
}
