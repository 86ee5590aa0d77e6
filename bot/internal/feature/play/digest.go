package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"ecobot/bot/internal/channel/record"
	"ecobot/sim"
)

const (
	digestEvery = 24 * time.Hour
	mostNamed   = 5 // species in one line of a digest
)

func takeCensus(world sim.Status, at time.Time) record.Census {
	c := record.Census{At: at}
	for _, s := range world.Species {
		c.Species = append(c.Species, record.Population{Name: s.Name, Count: s.Count})
	}
	return c
}

// postDigest announces how a long play's species have fared, once a day.
func postDigest(ch *record.Channel, world sim.Status) {
	p := ch.Play
	days := time.Since(p.Census.At) / digestEvery
	if p.Census.At.IsZero() || days < 1 {
		return
	}
	ch.Announce(record.Announcement{Text: digest(p.Census, world), Chart: true, Near: p.Board, Due: time.Now()})
	p.Census = takeCensus(world, p.Census.At.Add(days*digestEvery))
}

// A trend is one species' population at two times.
type trend struct {
	name        string
	before, now int64
}

// size is the factor by which the population has grown or shrunk.
func (t trend) size() float64 {
	return float64(max(t.before, t.now)) / float64(max(min(t.before, t.now), 1))
}

// digest compares a world with an earlier census, the greatest changes first.
func digest(before record.Census, world sim.Status) string {
	var trends []trend
	for _, s := range world.Species {
		t := trend{name: s.Name, now: s.Count}
		if i := slices.IndexFunc(before.Species, func(p record.Population) bool { return p.Name == s.Name }); i >= 0 {
			t.before = before.Species[i].Count
		}
		trends = append(trends, t)
	}
	slices.SortStableFunc(trends, func(a, b trend) int { return cmp.Compare(b.size(), a.size()) })

	var rose, fell, died []string
	for _, t := range trends {
		change := fmt.Sprintf("%s %s → %s", t.name, sim.Commas(t.before), sim.Commas(t.now))
		switch {
		case t.now > t.before:
			rose = append(rose, change)
		case t.now == t.before:
		case t.now == 0:
			died = append(died, t.name)
		default:
			fell = append(fell, change)
		}
	}
	body := list("Rose", rose) + list("Fell", fell) + list("Died out", died)
	return fmt.Sprintf("Daily digest · step %s%s", sim.Commas(world.Step), cmp.Or(body, "\nEvery population is as it was."))
}

// list writes one line of a digest, or nothing if it has no items.
func list(heading string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	if more := len(items) - mostNamed; more > 0 {
		items = append(items[:mostNamed], fmt.Sprintf("and %d more", more))
	}
	return "\n" + heading + ": " + strings.Join(items, "; ") + "."
}
