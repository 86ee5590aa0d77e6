package ecosystem

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"ecobot/sim"
	"ecobot/sim/option"
)

// These are the values of a species' `mates`.
const (
	anywhereName = "anywhere"
	nearName     = "near"
)

var matesOption = option.Row[species]{
	Option: sim.Option{
		Name: "mates", Aliases: []string{"mate"}, Help: "where it finds a mate, if it has a gene",
		Type: sim.Word, Default: anywhereName, Choices: []string{anywhereName, nearName},
	},
	Get: func(s *species) string {
		if s.matesNear {
			return nearName
		}
		return anywhereName
	},
	Set: func(s *species, value string, _ sim.Limits) error {
		if s.matesNear = keyOf(value) == nearName; !s.matesNear && keyOf(value) != anywhereName {
			return sim.Errorf("`mates` must be `anywhere` or `near`, not %s.", sim.Quote(value))
		}
		return nil
	},
}

var geneOptions = option.Table[gene]{
	{
		Option: sim.Option{Name: "in", Help: "the species that has it", Type: sim.Word, Choices: []string{"rabbits"}, Fixed: true},
		Get:    func(g *gene) string { return g.in },
		Set: func(g *gene, value string, _ sim.Limits) (err error) {
			g.in, err = parseOne("in", "species", value)
			return err
		},
	},
	option.Probability(sim.Option{Name: "start", Help: "share of A among the founders' copies", Default: "0.5", Fixed: true},
		func(g *gene) *option.Chance { return &g.start }),
	{
		Option: sim.Option{Name: "sets", Help: "the trait that it decides", Type: sim.Word, Default: nothingName, Choices: []string{"shade", "speed", nothingName}},
		Get:    func(g *gene) string { return g.sets.String() },
		Set:    setGeneTrait,
	},
	{
		Option: sim.Option{Name: "values", Aliases: []string{"value"}, Help: "that trait in AA, Aa and aa", Type: sim.Word, Choices: []string{"90/90/20"}},
		Get:    func(g *gene) string { return formatValues(g.values) },
		Set: func(g *gene, value string, _ sim.Limits) (err error) {
			g.values, err = parseValues(value)
			return err
		},
	},
	{
		Option: sim.Option{
			Name: "survive", Aliases: []string{"survives", "survival"}, Help: "chance that a newborn AA, Aa or aa lives",
			Type: sim.Word, Default: "100%/100%/100%", Choices: []string{"100%/100%/0%", "50%/100%/80%"},
		},
		Get: func(g *gene) string { return formatSurvival(g.survive) },
		Set: func(g *gene, value string, _ sim.Limits) (err error) {
			g.survive, err = parseSurvival(value)
			return err
		},
	},
	{
		Option: sim.Option{Name: "resists", Aliases: []string{"resist"}, Help: "a disease that a bearer of A cannot catch", Type: sim.Word, Default: nothingName, Choices: []string{"malaria", nothingName}},
		Get:    func(g *gene) string { return cmp.Or(g.resists, nothingName) },
		Set: func(g *gene, value string, _ sim.Limits) error {
			key, err := parseOne("resists", "disease", value)
			g.resists = ifSet(key != nothingName, key)
			return err
		},
	},
	option.Probability(sim.Option{Name: "mutation", Help: "chance that a copy changes as it is passed on", Default: "0"},
		func(g *gene) *option.Chance { return &g.mutation }),
}

var defaultGene = sync.OnceValue(func() gene { return defaults(geneOptions) })

// parseOne reads the name of one thing, of the sort that is given.
func parseOne(option, sort, value string) (string, error) {
	keys, err := parseList(option, value)
	if err != nil || len(keys) > 1 {
		return "", sim.Errorf("`%s` takes the name of one %s, not %s.", option, sort, sim.Quote(value))
	}
	return keys[0], nil
}

func setGeneTrait(g *gene, value string, _ sim.Limits) error {
	key, err := parseOne("sets", "trait", value)
	switch t := slices.Index(traitNames(), key); {
	case err != nil:
		return err
	case key == nothingName:
		g.sets, g.values = 0, nil
	case t < 0:
		return sim.Errorf("There is no trait %s for a gene to set.%s", sim.Quote(key), advise(key, traitNames()))
	default:
		g.sets = 1 << t
	}
	return nil
}

// byGenotype cuts a value into its three parts.
func byGenotype(option, value, example string) ([]string, error) {
	parts := strings.Split(value, "/")
	if len(parts) == 1 {
		parts = strings.Split(value, ",")
	}
	if len(parts) != len(sim.GenePool{}) {
		return nil, sim.Errorf("`%s` needs three numbers, for AA, Aa and aa, as in `%[1]s=%s`, but %s has %d.", option, example, sim.Quote(value), len(parts))
	}
	return parts, nil
}

// parseValues takes fractions, so that a heterozygote can lie between its kin.
func parseValues(value string) ([]int, error) {
	parts, err := byGenotype("values", value, "90/90/20")
	var values []int
	for _, part := range parts {
		n, err := strconv.ParseFloat(part, 64)
		if err != nil || math.IsNaN(n) || n < 0 || n > math.MaxUint16 {
			return nil, sim.Errorf("Each of `values` must be a number in the trait's range, such as 2 or 1.5, not %s.", sim.Quote(part))
		}
		values = append(values, int(math.Round(n*hundredths)))
	}
	return values, err
}

func formatValues(values []int) string {
	var parts []string
	for _, value := range values {
		parts = append(parts, formatTrait(value))
	}
	return strings.Join(parts, "/")
}

// formatTrait writes a number of hundredths as "2" or "1.25".
func formatTrait(value int) string {
	return strconv.FormatFloat(float64(value)/hundredths, 'f', -1, 64)
}

func parseSurvival(value string) (chances [3]option.Chance, err error) {
	parts, err := byGenotype("survive", value, "100%/100%/0%")
	for i, part := range parts {
		if chances[i], err = option.ParseChance("survive", part); err != nil {
			break
		}
	}
	return chances, err
}

func formatSurvival(chances [3]option.Chance) string {
	var parts []string
	for _, c := range chances {
		parts = append(parts, strconv.FormatFloat(float64(c)/float64(option.Certain/100), 'f', -1, 64)+"%")
	}
	return strings.Join(parts, "/")
}
