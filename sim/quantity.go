package sim

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Quantity is one number about a world that a class can guess: a population, a gene's p,
// or the mean of a trait that varies. It can be stored, and read in any future of its world
// that has the same species.
type Quantity struct {
	Key     string  `json:"-"`                // as typed: "moths", "colour", "moths shade"
	Name    string  `json:"name"`             // as shown: "Moths", "Colour p", "Moths, mean shade"
	Species int     `json:"species"`          // the index of the species that it is about
	Measure Measure `json:"measure,omitzero"` // zero for a population
}

// QuantitiesOf lists a world's populations, and then its genes and traits.
func QuantitiesOf(w World) (all []Quantity) {
	st := w.Status()
	for i, s := range st.Species {
		all = append(all, Quantity{Key: s.Key, Name: s.Name, Species: i})
	}
	for _, m := range MeasuresOf(w) {
		if g, err := FindGene(st, m.Of); err == nil && m.Type == AlleleShare {
			all = append(all, Quantity{g.Key, g.Name + " p", g.Species, m})
		} else if i := slices.IndexFunc(st.Species, func(s Species) bool { return s.Key == m.Of }); i >= 0 && m.Type == TraitMean {
			all = append(all, Quantity{m.Of + " " + m.Trait, st.Species[i].Name + ", mean " + m.Trait, i, m})
		}
	}
	return all
}

// FindQuantity returns the quantity that some words name or, given none, the first. The error is a [UserError].
func FindQuantity(w World, words string) (Quantity, error) {
	typed := strings.Join(strings.Fields(strings.NewReplacer("_", " ", ",", " ").Replace(strings.ToLower(words))), "-")
	options := w.Status().Kind.Options
	if i, err := FindOption(options, typed); err == nil { // The option that sets a species' number may have aliases.
		typed = options[i].Name
	}
	all := QuantitiesOf(w)
	if i := slices.IndexFunc(all, func(q Quantity) bool { return q.Key == typed || typed == "" }); i >= 0 {
		return all[i], nil
	}
	named := slices.DeleteFunc(slices.Clone(all), func(q Quantity) bool { return !slices.Contains(q.spellings(), typed) })
	switch len(named) {
	case 0:
		return Quantity{}, Errorf("This world has no %s. Choose %s.", Quote(words), quantityKeys(all))
	case 1:
		return named[0], nil
	default:
		return Quantity{}, Errorf("%s could mean several things here. Choose %s.", Quote(words), quantityKeys(named))
	}
}

// spellings lists the other ways to type a quantity, with hyphens for spaces.
func (q Quantity) spellings() []string {
	switch of, trait := q.Measure.Of, q.Measure.Trait; q.Measure.Type {
	case AlleleShare:
		return []string{of + "-p", "p-of-" + of, "p"}
	case TraitMean:
		return []string{of + "-" + trait, of + "-mean-" + trait, trait + "-of-" + of, "mean-" + trait + "-of-" + of, trait, "mean-" + trait}
	default:
		return []string{strings.TrimSuffix(q.Key, "s")}
	}
}

func quantityKeys(all []Quantity) string {
	const most = 12
	var keys []string
	for _, q := range all[:min(len(all), most)] {
		keys = append(keys, "`"+q.Key+"`")
	}
	if len(all) > most {
		keys = append(keys, Count(len(all)-most, "other"))
	}
	last := len(keys) - 1
	if last == 0 {
		return keys[0]
	}
	return strings.Join(keys[:last], ", ") + " or " + keys[last]
}

// InHundredths reports whether the quantity's values are hundredths, as all but a population's are.
func (q Quantity) InHundredths() bool { return q.Measure != Measure{} }

// In returns the quantity's value in a world. A gene or a trait has none once its species has
// died out, which is a [UserError].
func (q Quantity) In(w World) (int64, error) {
	if !q.InHundredths() {
		return w.Populations()[q.Species], nil
	}
	i := slices.Index(MeasuresOf(w), q.Measure)
	if i < 0 || ReadingsOf(w)[i] == NoReading {
		return 0, Errorf("No %s are left, so %s has no value.", w.Status().Species[q.Species].Name, Quote(q.Name))
	}
	reading := ReadingsOf(w)[i]
	if q.Measure.IsShare() {
		const hundredth = WholeShare / 100
		reading = (reading + hundredth/2) / hundredth
	}
	return reading, nil
}

// Form says what a value looks like, and gives an example that is the same in every world.
func (q Quantity) Form() (form, example string) {
	switch {
	case q.Measure.IsShare():
		return "a share from 0 to 1", "0.5"
	case q.InHundredths():
		return "a number, 0 or more", "2.5"
	default:
		return "a whole number, 0 or more", "400"
	}
}

var decimal = regexp.MustCompile(`^(?:p ?= ?)?(\d{1,9}(?:[.,]\d+)?|[.,]\d+) ?(%?)$`)

// Parse reads a value as somebody typed it. A share may be a percentage, which from 2 up needs no sign.
func (q Quantity) Parse(text string) (value int64, ok bool) {
	text = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), ".")
	if !q.InHundredths() {
		value, err := ParseWhole("", text, 0, math.MaxInt64)
		return value, err == nil
	}
	m := decimal.FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	x, err := strconv.ParseFloat(strings.Replace(m[1], ",", ".", 1), 64)
	isShare, hasSign := q.Measure.IsShare(), m[2] != ""
	if isShare && (hasSign || x > 1) {
		return int64(math.Round(x)), err == nil && x <= 100 && (hasSign || x >= 2)
	}
	return int64(math.Round(100 * x)), err == nil && !hasSign
}

// Format writes one of the quantity's values: "1,200" or "0.62".
func (q Quantity) Format(value int64) string {
	if q.InHundredths() {
		return Hundredths(value)
	}
	return Commas(value)
}

// Hundredths writes a number of hundredths, which is not negative, as "0.62".
func Hundredths(n int64) string { return fmt.Sprintf("%s.%02d", Commas(n/100), n%100) }
