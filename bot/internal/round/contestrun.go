package round

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

// contestSlice is the longest that a contest holds its channel's turn and its slot at a time.
const contestSlice = 2 * time.Second

// settleContest runs a contest for one slice. Until it has taken all its steps, its world
// is kept aside, so that the channel sees one change or, after a cancel, none.
func settleContest(change *channel.Change, entries []record.Answer) (settlement, error) {
	ch, contest := change.Channel, change.Channel.Round.Contest
	if len(entries) == 0 {
		return settlement{text: "The contest closed with no designs, so nothing happens."}, nil
	}
	change.Job.Shorten(contestSlice)
	s, start, err := contestWorld(change, entries)
	if err != nil {
		return settlement{}, err
	}
	reached := s.Run.To
	err = change.Job.DoSlow(func(ctx context.Context) error {
		return s.Series.Advance(ctx, s.World, s.Run, s.Run.From+contest.Steps)
	})
	if errors.Is(err, work.ErrTimeLimit) && s.Run.To > reached {
		snapshot, err := channel.Snapshot(s)
		if err == nil {
			ch.SaveStage(record.Reached, snapshot)
		}
		return settlement{unfinished: true}, err
	}
	if err != nil {
		return settlement{}, err
	}
	logged := fmt.Sprintf("held a contest of %s for %s", sim.Count(len(entries), "design"), sim.Count(contest.Steps, "step"))
	err = change.Apply(logged, channel.Action{Apply: func(change *channel.Change) error {
		change.Adopt(s, start.World)
		return nil
	}})
	if err != nil {
		return settlement{}, err
	}
	return standings(ch, s.World, entries)
}

// contestWorld returns the world that a contest has reached, and the one that it started
// from. The first time, it releases the designs.
func contestWorld(change *channel.Change, entries []record.Answer) (s *reply.Scene, start *record.Snapshot, err error) {
	ch, r := change.Channel, change.Channel.Round
	if r.Contest.Running {
		var reached *record.Snapshot
		if start, err = ch.Stage(r.ID, record.Start); err == nil {
			reached, err = ch.Stage(r.ID, record.Reached)
		}
		if err == nil {
			s, err = channel.DecodeScene(change.Job, reached)
		}
		if !errors.Is(err, record.ErrLost) { // If it is, the contest starts again.
			return s, start, err
		}
	}
	if s, err = change.Edit(); err != nil {
		return nil, nil, err
	}
	// With a fresh seed and order, nobody can try designs out on an exported copy, or gain by their id.
	rand.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	if err := s.World.Set([]sim.Setting{freshSeed()}); err != nil {
		return nil, nil, err
	}
	if err := releaseAll(ch, s.World, entries); err != nil {
		return nil, nil, err
	}
	s.Series.Record(s.World)
	s.Series.Mark("contest")
	s.Run, r.Contest.Running = sim.NewRun(s.World), true
	if start, err = channel.Snapshot(s); err == nil {
		ch.SaveStage(record.Start, start)
	}
	return s, start, err
}

// standings ranks a contest's designs among themselves, and sorts the entries to match.
// A species that has died out has a place, but no points.
func standings(ch *record.Channel, w sim.World, entries []record.Answer) (settlement, error) {
	world, err := channel.Designable(w)
	if err != nil {
		return settlement{}, err
	}
	owners := make([]string, len(entries))
	for i, entry := range entries {
		owners[i] = channel.Owner(ch, entry.Person).ID
	}
	ranked := slices.DeleteFunc(world.Standings(), func(s sim.Standing) bool { return !slices.Contains(owners, s.Species.Owner.ID) })
	unsorted := slices.Clone(entries)
	for i, s := range ranked {
		entries[i] = unsorted[slices.Index(owners, s.Species.Owner.ID)]
	}
	r := ch.Round
	result := settlement{
		text:    fmt.Sprintf("The contest has ended: %s, after %s.", sim.Count(len(ranked), "design"), sim.Count(r.Contest.Steps, "step")),
		buttons: reply.SpeciesButtons()[1:],
	}
	result.text += reply.ScoreNote(ranked)
	if !r.Hosted {
		result.text += " This was for practice: only a host's contest scores points."
	}
	for i, place := range rank(len(ranked), func(i int) bool { return ranked[i].Rank == ranked[i-1].Rank }) {
		s, points := ranked[i], 0
		line := fmt.Sprint(place, ") ", reply.SpeciesName(s.Species), " · ", reply.Fate(s))
		if r.Hosted && s.Species.Count > 0 {
			points = pointsFor(place)
		}
		if points > 0 {
			line += " · " + sim.Count(points, "point")
		}
		result.list = append(result.list, line+"\n"+reply.LongQuote(s.Species.Design))
		result.points = append(result.points, points)
		ch.SetRelease(entries[i].ID, record.Release{Design: entries[i].Design, At: time.Now()})
	}
	return result, nil
}
