package sim

import (
	"regexp"
	"slices"
	"strings"
)

// A Designable world is one whose species its users describe. Its status has a
// [Habitat]. It knows who owns a species, but leaves it to the caller to decide
// who may change one.
//
// A method that changes the world says in a sentence what it did. After an
// error, which is a [UserError], the world is as it was. After a success, the
// species may be in another order, which [Series.Record] follows.
type Designable interface {
	World

	// Options lists the kind's options, and then those of this world's species,
	// diseases and genes, such as "foxes-speed", with their present values as defaults.
	Options() []Option
	// Things lists what [World.Edit] can add to this world.
	Things() []string
	// Restart returns a new world of this one's description and map, at step 0,
	// overlaid with any of Options. Without a seed among them it draws one.
	Restart([]Setting, Limits) (World, error)

	// Define adds a species, or changes the one of that name, with no limit on
	// its options. Given "infects", it does the same for a disease, and given
	// "in" for a gene.
	Define(name string, settings []Setting) (string, error)
	// Rename gives a species, a disease or a gene another name.
	Rename(from, to string) (string, error)
	// Delete takes a species, a disease or a gene out of the world and its description.
	Delete(name string) (string, error)

	// DesignOptions lists the options that a member's design may have.
	DesignOptions() []Option
	// Release puts a few creatures of each design at random places, with the same
	// total energy for every design. Each takes the place of its owner's earlier
	// species. Where all places are taken, extinct species give up theirs. To
	// check a design without releasing it, release it in a clone.
	Release(...Design) (string, error)
	// Reown gives each member's species the owner that f returns for its present one, and says whether
	// any changed. With the zero owner it is a member's still, but nobody's in particular.
	Reown(f func(Owner) Owner) bool
	// Standings tells how every species has fared: the animals, best first, and
	// then the plants.
	Standings() []Standing
}

// OptionsOf lists every option that a world takes.
func OptionsOf(w World) []Option {
	if d, ok := w.(Designable); ok {
		return d.Options()
	}
	return w.Status().Kind.Options
}

// An Owner is the member who designed a species.
type Owner struct {
	ID   string // opaque, and at most 200 bytes
	Name string // users' text, so see [Quote]
}

// A Design is a species as somebody typed it.
type Design struct {
	Name     string
	Settings []Setting
	Owner    Owner
}

// HunterWorth is how many grazers of its size one hunter counts for in a score.
const HunterWorth = 13

// A Standing is how one species has fared since it joined the world.
type Standing struct {
	Species Species
	// Score is what ranks the living: their number, weighted so that hunters,
	// which are always few, can win. Where no species has an owner nobody competes,
	// and it is their number alone. The extinct rank by how long they lasted.
	Score int64
	Rank  int // from 1 among the animals, shared by equals; 0 for a plant

	Born, Starved, Eaten, Diseased, Aged, Removed int64
	// EatenBy counts the eaten by the name of their eater, the most first. It
	// leaves out eaters that have since been deleted.
	EatenBy []Event

	DiedOut int64  // the step at which the last one died, if Species.Count is 0
	Cause   string // why, as a clause: "most were eaten by Foxes"; "" while it lives
}

var (
	firstSetting = regexp.MustCompile(`\pL[\pL\pM\pN_-]*\s*[=:]`)
	listComma    = regexp.MustCompile(`\s*,\s*|\s+and\s+`)
	listSlash    = regexp.MustCompile(`\s*/\s*`)
)

// ParseDesign reads what follows the word `species`: a name, whose letter case
// it keeps and whose spaces become hyphens, and then settings. It takes
// "eats=grass, clover" and "eats=grass and clover" for "eats=grass,clover", and
// "values=2 / 2 / 1" for "values=2/2/1".
func ParseDesign(line string) (Design, error) {
	line = strings.Join(strings.Fields(line), " ")
	name, end := line, len(line)
	starts := firstSetting.FindAllStringIndex(line, -1)
	settings := make([]string, len(starts))
	for i, start := range slices.Backward(starts) {
		settings[i] = listComma.ReplaceAllString(strings.TrimRight(line[start[0]:end], ", "), ",")
		settings[i] = listSlash.ReplaceAllString(settings[i], "/")
		name, end = line[:start[0]], start[0]
	}
	d := Design{Name: strings.ReplaceAll(strings.TrimRight(name, ", "), " ", "-")}
	var stray []string
	if stray, d.Settings = SplitWords(strings.Join(settings, " ")); len(stray) > 0 {
		return d, Errorf("I don't know what %s means there. After the name, write each option as `key=value`, as in `eats=grass,clover speed=2`.", Quote(stray[0]))
	}
	if d.Name == "" {
		return d, Errorf("The name must come first, as in `species rabbits eats=grass`.")
	}
	return d, nil
}

// Describe carries out a line that starts with the word "species", "disease" or "gene". It is
// [Designable.Define], but a line that is meant for a disease or a gene never touches a species.
func Describe(w Designable, word string, d Design) (string, error) {
	is := func(key string) bool { return strings.EqualFold(key, d.Name) }
	has := func(keys ...string) bool {
		return slices.ContainsFunc(d.Settings, func(s Setting) bool { return slices.Contains(keys, s.Key) })
	}
	switch h := w.Status().Habitat; {
	case word == "gene" && !has("in") && !slices.ContainsFunc(h.Genes, func(g Gene) bool { return is(g.Key) }):
		return "", Errorf("This world has no gene %s. For a new one, say which species has it, as in `gene fur in=rabbits start=20%%`.", Quote(d.Name))
	case word == "disease" && !has("infects", "infect") && !slices.ContainsFunc(h.Diseases, func(x Disease) bool { return is(x.Key) }):
		return "", Errorf("This world has no disease %s. For a new one, say what it infects, as in `disease mange infects=foxes`.", Quote(d.Name))
	}
	return w.Define(d.Name, d.Settings)
}
