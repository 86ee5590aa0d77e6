package channel

import (
	"context"
	"errors"
	"fmt"

	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/internal/work"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

// ErrDamaged refuses a command because the channel's world cannot be read.
var ErrDamaged = sim.Errorf("This channel's stored world is damaged. Type `/eco undo` to get back the newest good one, or %s to start again.", StartCommand())

// NoWorld refuses a command because the channel has no world.
func NoWorld() error {
	return sim.Errorf("This channel has no world yet. Start one with %s.", syntax.ListOf(KindNames(), "/eco new "))
}

// StartCommand returns the command that a newcomer should start with, for a sentence.
func StartCommand() string { return "`/eco new " + KindNames()[0] + "`" }

// KindNames lists the kinds of world, as they are typed.
func KindNames() []string {
	var names []string
	for _, kind := range catalog.Kinds() {
		names = append(names, kind.Name)
	}
	return names
}

// OpenScene decodes a snapshot, as part of a job's attempt. The error wraps
// record.ErrLost if it is damaged or gone.
func OpenScene(job *work.Job, ch *record.Channel, id uint64) (*reply.Scene, error) {
	s, err := ch.Snapshot(id)
	if err != nil {
		return nil, err
	}
	return DecodeScene(job, s)
}

// DecodeScene is [OpenScene] for a snapshot that has been read.
func DecodeScene(job *work.Job, s *record.Snapshot) (*reply.Scene, error) {
	w, err := decode(job, s)
	if err != nil {
		return nil, err
	}
	return &reply.Scene{World: w, Series: s.Series, Run: s.Run}, nil
}

// Snapshot makes a scene ready to be stored, or refuses one that is too large.
func Snapshot(s *reply.Scene) (*record.Snapshot, error) {
	data, err := s.World.MarshalBinary()
	if err != nil {
		return nil, err
	}
	if len(data) > record.MaxWorldBytes {
		return nil, sim.Errorf("That world would take %.1f MiB to store, and the limit is 2 MiB, so nothing was changed. Ask for less, or use eco's command line, which has no such limit.", float64(len(data))/(1<<20))
	}
	return &record.Snapshot{Kind: s.World.Status().Kind.Name, World: data, Series: s.Series, Run: s.Run}, nil
}

// SharedScene is OpenScene for a job that will not change the world, which it may
// then share with others who look at it. Whatever shows a world gets it here, so this is
// the one guard on a round that hides the totals.
func SharedScene(job *work.Job, ch *record.Channel, id uint64) (*reply.Scene, error) {
	if ch.HidesTotals() {
		return nil, access.NotDuring(ch.Round, "The world is hidden")
	}
	s, err := ch.Snapshot(id)
	if err != nil {
		return nil, err
	}
	key := work.WorldKey{Platform: ch.Key().Platform, Channel: ch.Key().ID, Snapshot: id}
	w, err := job.Share(key, func() (sim.World, error) { return decode(job, s) })
	if err != nil {
		return nil, err
	}
	return &reply.Scene{World: w, Series: s.Series, Run: s.Run}, nil
}

func decode(job *work.Job, s *record.Snapshot) (w sim.World, err error) {
	err = job.Do(func(context.Context) error {
		kind, err := catalog.Find(s.Kind)
		if err == nil {
			w, err = kind.Decode(s.World, job.Limits())
		}
		if limit, ok := errors.AsType[*sim.UserError](err); err == nil || ok && limit.Memory {
			return err
		}
		return fmt.Errorf("%w: %s", record.ErrLost, err.Error()) // not wrapped, since it is no user's error
	})
	return w, err
}

// CurrentScene is [SharedScene] for the channel's world, with errors for users.
func CurrentScene(job *work.Job, ch *record.Channel) (*reply.Scene, error) {
	return current(SharedScene, job, ch)
}

// OwnScene returns a copy of the channel's world that the caller may change. It does so even
// while a round hides the totals, and the caller must then keep them from members.
func OwnScene(job *work.Job, ch *record.Channel) (*reply.Scene, error) {
	return current(OpenScene, job, ch)
}

func current(open func(*work.Job, *record.Channel, uint64) (*reply.Scene, error), job *work.Job, ch *record.Channel) (*reply.Scene, error) {
	if ch.Current() == nil {
		return nil, NoWorld()
	}
	s, err := open(job, ch, ch.Current().World)
	if errors.Is(err, record.ErrLost) {
		return nil, ErrDamaged
	}
	return s, err
}
