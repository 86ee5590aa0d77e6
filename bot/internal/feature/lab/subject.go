package lab

import (
	"cmp"
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/sim"
)

// A subject is the species that a lab is about.
type subject struct {
	Species int    `json:"species"` // its index, which stays while the lab holds the world still
	Name    string `json:"name"`    // as typed, in letters, digits and hyphens
	// Secret seeds all of the lab's chance, so that a person is dealt the same however often
	// they look, and nothing need be stored until they answer.
	Secret uint64 `json:"secret"`
}

func newSecret() uint64 {
	var b [8]byte
	cryptorand.Read(b[:])
	return binary.LittleEndian.Uint64(b[:])
}

// dice returns a person's own in a round, or the class's if the user is "".
func (s subject) dice(r *record.Round, user string) *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, s.Secret, " ", r.ID, " ", user))))
}

// findSubject returns the species that some words name. The scenario is one that suits the lab.
func findSubject(w sim.World, words []string, scenario string, mustMove bool) (subject, error) {
	if _, ok := w.(sim.Catchable); !ok {
		return subject{}, sim.Errorf("That lab needs an ecosystem. `/eco new ecosystem scenario=%s` starts one that suits it.", scenario)
	}
	q, err := findQuantity(w, words)
	if err != nil {
		return subject{}, err
	}
	s := w.Status().Species[q.Species]
	switch {
	case s.Count == 0:
		err = sim.Errorf("This world has no %s left. `/eco add %[1]s 100` brings some.", s.Key)
	case mustMove && s.Level == 0:
		err = sim.Errorf("That lab is for an animal, and `%s` is a plant.", s.Key)
	}
	return subject{q.Species, s.Key, newSecret()}, err
}

// findQuantity is [sim.FindQuantity], but with no words it takes the commonest animal.
func findQuantity(w sim.World, words []string) (sim.Quantity, error) {
	if len(words) == 0 {
		words = []string{slices.MaxFunc(w.Status().Species, func(a, b sim.Species) int {
			return cmp.Or(cmp.Compare(min(a.Level, 1), min(b.Level, 1)), cmp.Compare(a.Count, b.Count))
		}).Key}
	}
	return sim.FindQuantity(w, strings.Join(words, " "))
}

// all lists the subject's individuals in a world.
func (s subject) all(w sim.World) []sim.Individual {
	return w.(sim.Catchable).Sample(s.Species, w.Status().Bounds)
}

// shuffled is all, in the order of the class's dice.
func (s subject) shuffled(w sim.World, r *record.Round) []sim.Individual {
	all := s.all(w)
	s.dice(r, "").Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

func places(some []sim.Individual) (at []sim.Point) {
	for _, one := range some {
		at = append(at, one.At)
	}
	return at
}

// hold returns the channel's world, to be changed. [findSubject] has checked that it is catchable.
func hold(change *channel.Change) (sim.Catchable, error) {
	s, err := change.Edit()
	if err != nil {
		return nil, err
	}
	return s.World.(sim.Catchable), nil
}

// takeAndRegrow removes a catch from the world that a change holds, and then steps it.
func (s subject) takeAndRegrow(change *channel.Change, caught []sim.Individual, steps int64) error {
	change.Scene.World.(sim.Catchable).Catch(s.Species, places(caught))
	change.Scene.Series.Record(change.Scene.World)
	return change.Apply(fmt.Sprint("caught ", len(caught), " ", s.Name), channel.Step(steps))
}
