package lab

import (
	"cmp"
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
	"ecobot/sim/option"
)

// A lab is a kind of round, with the command that opens it.
type lab[S, A any] struct {
	round.Kind[S, A]
	heading
	policy record.Policy // which is made to hold the world still
	// begin returns the first state. It may change the world.
	begin func(*channel.Change, sim.World, plan) (S, error)
	// deal, unless it is nil, shows one person what they have to work on.
	deal func(w sim.Catchable, r round.Round[S], user string) (chat.Message, error)
}

// anyLab is a *[lab], whatever its types.
type anyLab interface {
	round.Plugin
	about() heading
	open(*round.Rounds, *channel.Call, plan) error
	dealTo(*channel.Call, *record.Channel) (chat.Message, error)
}

// A heading says how a lab is typed.
type heading struct {
	word, usage, summary string
	options              syntax.Options[plan]
	rounds               int // how many it always has, or 0 if that is one or an option
}

func (h heading) about() heading { return h }

// A plan is a lab as a host typed it.
type plan struct {
	words         []string
	length        time.Duration
	rounds, quota int
	steps         int64
}

func lengthOption(usual string) option.Row[plan] {
	return syntax.Length(usual, func(p *plan) *time.Duration { return &p.length })
}

func stepsOption(usual, help string) option.Row[plan] {
	return option.Whole(sim.Option{Name: "steps", Help: help, Min: 1, Max: 2000, Default: usual}, func(p *plan) *int64 { return &p.steps })
}

func roundsOption(usual string) option.Row[plan] {
	return option.Whole(sim.Option{Name: "rounds", Help: "how many in a row", Min: 1, Max: 30, Default: usual}, func(p *plan) *int { return &p.rounds })
}

func (l *lab[S, A]) open(rounds *round.Rounds, c *channel.Call, p plan) error {
	ch, err := c.Load()
	if err != nil {
		return err
	}
	if !c.Actor(ch).Host {
		return access.NotForMembers("Only a host can open a lab. To take part in one that is open, type `/eco lab mine`.")
	}
	o := round.Opening[S]{Needs: access.ToPredict, Length: p.length, Rounds: cmp.Or(p.rounds, l.rounds, 1), Policy: l.policy}
	o.Policy.Holds, o.Policy.OneChange = record.Always, true
	o.Prepare = func(ch *record.Channel, who access.Actor, r round.Round[S]) error {
		s, err := channel.CurrentScene(c.Job, ch)
		if err == nil {
			*r.State, err = l.begin(c.NewChange(ch, who), s.World, p)
		}
		return err
	}
	return l.Open(rounds, c, o)
}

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
	cryptorand.Read(b[:]) //nolint:errcheck // It never fails.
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

// hold returns the channel's world, to be changed. A lab has checked at its opening that it can be.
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

// view completes a lab's view, given how to answer by typing.
func view(r *record.Round, title, instruction string, buttons ...chat.Button) card.View {
	return card.View{Title: title, Answered: number(r.Answered) + " answered.", Instruction: instruction, Invitation: instruction, Buttons: buttons}
}

// numberForm asks for one number.
func numberForm(title, label string, r *chat.Range) chat.Form {
	field := chat.Field{Label: reply.Clip(label, 45), Hint: "A number", Range: r}
	if r != nil {
		field.Hint += fmt.Sprintf(" from %g to %g", r.Min, r.Max)
	}
	return chat.Form{Title: title, Fields: []chat.Field{field}}
}

var withUnit = regexp.MustCompile(`^(\d[\d,]*) *(%|\pL+)?$`)

// parseWhole reads a number that may have its unit after it: "5 nets".
func parseWhole(r *record.Round, what, text string, least, most int) (int, error) {
	n, err := sim.ParseWhole(what, withUnit.ReplaceAllString(text, "$1"), int64(least), int64(most))
	if err != nil {
		return 0, reply.Refusal{Reason: err, Buttons: r.View.Buttons}
	}
	return int(n), nil
}

// refuse gives the reason why an answer did not count, with the round's buttons.
func refuse(r *record.Round, format string, args ...any) error {
	return reply.Refusal{Reason: sim.Errorf(format, args...), Buttons: r.View.Buttons}
}

// number writes the nearest whole number, for a sentence.
func number[N int | int64 | float64](n N) string { return sim.Commas(int64(math.Round(float64(n)))) }

// column makes a cell of `export answers`.
func column[N int | int64 | float64](name string, n N) record.Column {
	return record.Column{Name: name, Value: strconv.FormatFloat(math.Round(100*float64(n))/100, 'f', -1, 64)}
}
