// Package option binds a table of options, a kind of world's or a command's,
// to the fields of its configuration, so that a name, its range and its field are written once.
// It imports only sim.
package option

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"ecobot/sim"
)

// A Chance is a probability in millionths. It is an integer so that a stored
// world goes on the same on every CPU.
type Chance int32

// Certain is the chance of what always happens.
const Certain Chance = 1_000_000

func (c Chance) String() string {
	return strconv.FormatFloat(float64(c)/float64(Certain), 'f', -1, 64)
}

// ParseChance reads "0.25" or "25%" as the value of the option with that name.
func ParseChance(name, value string) (Chance, error) {
	number, percent := strings.CutSuffix(value, "%")
	p, err := strconv.ParseFloat(number, 64)
	if percent {
		p /= 100
	}
	if err != nil || math.IsNaN(p) || p < 0 || p > 1 {
		return 0, sim.Errorf("`%s` must be a chance from 0 to 1, such as 0.25 or 25%%, not %s.", name, sim.Quote(value))
	}
	return Chance(math.Round(p * float64(Certain))), nil
}

// A Row is an option together with its place in a configuration C.
type Row[C any] struct {
	sim.Option
	Set func(c *C, value string, l sim.Limits) error
	Get func(c *C) string // nil for an option that only sets others
}

// Whole binds a [sim.Whole] or [sim.Side] option to one or more fields.
func Whole[C any, N int | int64](o sim.Option, fields ...func(*C) *N) Row[C] {
	row := Row[C]{Option: o, Set: func(c *C, value string, l sim.Limits) error {
		most := o.Max
		if o.Type == sim.Side {
			most = int64(l.Side)
		} else if o.PerCell {
			most = min(most, int64(l.Side)*int64(l.Side))
		}
		n, err := sim.ParseWhole("`"+o.Name+"`", value, o.Min, most)
		for _, field := range fields {
			*field(c) = N(n)
		}
		return err
	}}
	if len(fields) == 1 {
		row.Get = func(c *C) string { return strconv.FormatInt(int64(*fields[0](c)), 10) }
	}
	return row
}

// Parsed binds a [sim.Word] option to a field, by a parser of its own.
func Parsed[C, V any](o sim.Option, parse func(string) (V, error), field func(*C) *V) Row[C] {
	o.Type = sim.Word
	return Row[C]{Option: o, Set: func(c *C, value string, _ sim.Limits) (err error) {
		*field(c), err = parse(value)
		return err
	}}
}

// Probability binds a [sim.Chance] option.
func Probability[C any](o sim.Option, field func(*C) *Chance) Row[C] {
	o.Type = sim.Chance
	return Row[C]{
		Option: o,
		Get:    func(c *C) string { return field(c).String() },
		Set: func(c *C, value string, _ sim.Limits) (err error) {
			*field(c), err = ParseChance(o.Name, value)
			return err
		},
	}
}

// Seed binds the option "seed".
func Seed[C any](field func(*C) *uint64) Row[C] {
	return Row[C]{
		Option: sim.Option{Name: "seed", Type: sim.Seed, Help: "the same seed gives the same world"},
		Set: func(c *C, value string, _ sim.Limits) (err error) {
			if *field(c), err = strconv.ParseUint(value, 10, 64); err != nil {
				return sim.Errorf("`seed` must be a whole number, 0 or more, of up to 19 digits, not %s.", sim.Quote(value))
			}
			return nil
		},
	}
}

// A Table is all the options of one kind of world, or of one command.
type Table[C any] []Row[C]

// Options returns the table as users see it.
func (t Table[C]) Options() []sim.Option {
	options := make([]sim.Option, len(t))
	for i, row := range t {
		options[i] = row.Option
	}
	return options
}

// New returns the defaults and a fresh seed, overlaid with the settings.
func (t Table[C]) New(settings []sim.Setting, l sim.Limits) (C, error) {
	var c C
	for _, row := range t {
		value := row.Default
		if row.Type == sim.Seed {
			value = strconv.Itoa(10_000 + rand.IntN(90_000)) // short enough for a worksheet
		}
		if value == "" {
			continue
		}
		if err := row.Set(&c, value, l); err != nil {
			return c, err
		}
	}
	return t.overlay(c, settings, l, false)
}

// Change returns a running world's configuration overlaid with the settings.
func (t Table[C]) Change(c C, settings []sim.Setting, l sim.Limits) (C, error) {
	return t.overlay(c, settings, l, true)
}

func (t Table[C]) overlay(c C, settings []sim.Setting, l sim.Limits, running bool) (C, error) {
	options := t.Options()
	for _, s := range settings {
		i, err := sim.FindOption(options, s.Key)
		if err != nil {
			return c, err
		}
		if running && t[i].Fixed {
			return c, sim.Errorf("`%s` only shapes how a world starts. Give it to `new`, or use `add` and `remove`.", t[i].Name)
		}
		if err := t[i].Set(&c, s.Value, l); err != nil {
			return c, err
		}
	}
	return c, nil
}

// Changed lists the options in which c differs from the defaults.
func (t Table[C]) Changed(c C) []sim.Setting {
	var changed []sim.Setting
	for _, row := range t {
		if row.Get != nil && row.Get(&c) != row.Default {
			changed = append(changed, sim.Setting{Key: row.Name, Value: row.Get(&c)})
		}
	}
	return changed
}
