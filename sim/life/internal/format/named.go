package format

import (
	"slices"
	"strings"
	"unicode"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
	"ecobot/sim/life/internal/rule"
)

type classic struct {
	name    string
	rle     string
	aliases []string
}

// classics has the best known first, since autocomplete shows only the first few.
var classics = []classic{
	{"glider", "bo$2bo$3o", nil},
	{"blinker", "3o", nil},
	{"block", "2o$2o", nil},
	{"gosper-gun", "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o",
		[]string{"gosper-glider-gun", "glider-gun", "gosper", "gun"}},
	{"r-pentomino", "b2o$2o$bo", []string{"f-pentomino"}},
	{"acorn", "bo$3bo$2o2b3o", nil},
	{"diehard", "6bo$2o$bo3b3o", nil},
	{"pulsar", "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o", nil},
	{"pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo", nil},
	{"lwss", "bo2bo$o$o3bo$4o", []string{"lightweight-spaceship", "spaceship"}},
	{"mwss", "3bo$bo3bo$o$o4bo$5o", []string{"middleweight-spaceship"}},
	{"hwss", "3b2o$bo4bo$o$o5bo$6o", []string{"heavyweight-spaceship"}},
	{"toad", "b3o$3o", nil},
	{"beacon", "2o$2o$2b2o$2b2o", nil},
	{"beehive", "b2o$o2bo$b2o", nil},
	{"loaf", "b2o$o2bo$bobo$2bo", nil},
	{"boat", "2o$obo$bo", nil},
	{"ship", "2o$obo$b2o", nil},
	{"tub", "bo$obo$bo", nil},
	{"pond", "b2o$o2bo$o2bo$b2o", nil},
	{"eater", "2o$obo$2bo$2b2o", []string{"eater-1", "fishhook"}},
	{"barge", "bo$obo$bobo$2bo", nil},
	{"snake", "2obo$ob2o", nil},
	{"clock", "2bo$obo$bobo$bo", nil},
	{"figure-eight", "3o$3o$3o$3b3o$3b3o$3b3o", []string{"figure-8"}},
	{"octagon", "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o", []string{"octagon-2"}},
	{"galaxy", "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o", []string{"kok's-galaxy"}},
	{"tumbler", "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o", nil},
	{"queen-bee-shuttle", "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo", nil},
	{"copperhead", "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o", nil},
	{"loafer", "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o", nil},
	{"weekender", "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o", nil},
	{"simkin-gun", "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo",
		[]string{"simkin-glider-gun", "simkin"}},
	{"puffer-train", "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o", []string{"puffer"}},
	{"infinite-growth", "8ob5o3b3o6b7ob5o", nil},
	{"t-tetromino", "3o$bo", nil},
	{"b-heptomino", "ob2o$3o$bo", nil},
	{"pi-heptomino", "3o$obo$obo", []string{"pi"}},
	{"herschel", "o$3o$obo$2bo", nil},
	{"thunderbird", "3o2$bo$bo$bo", nil},
	{"rabbits", "o3b3o$3o2bo$bo", nil},
	{"row-of-ten", "10o", []string{"ten-cell-row"}},
}

// showpieces are patterns that show off another rule than Conway's.
var showpieces = []struct {
	classic
	rule    string
	starter bool // a soup of the rule does nothing worth seeing
}{
	// A loop sends an electron every eight steps towards two diodes, of which one lets it pass.
	{classic{"wireworld-diodes", "11.AC$6.4CBA.5CB$.CBA.C5.AC$C3.C$.3C.C5.AC$6.4CB.7C$11.AC", []string{"wireworld", "diodes"}}, "WireWorld", true},
	{classic{"brain-burst", "A.A$2A.A$2.2A$.2A", []string{"brians-brain"}}, "BriansBrain", false},
	{classic{"langtons-ant", "B", []string{"ant"}}, "Langtons-Ant", true},
	{classic{"highlife-replicator", "2b3o$bo2bo$o3bo$o2bo$3o", []string{"replicator"}}, "HighLife", false},
}

// Starter returns the name of the pattern with which a rule starts in place of a soup, or "".
func Starter(r pattern.Rule) string {
	for _, s := range showpieces {
		if s.starter && r.Automaton != nil && r.Automaton.Name == s.rule {
			return s.name
		}
	}
	return ""
}

// Names lists the patterns that [Named] knows, the best known first.
func Names() []string {
	names := make([]string, len(classics))
	for i, c := range classics {
		names[i] = c.name
	}
	for _, s := range showpieces {
		names = append(names, s.name)
	}
	return names
}

// Named returns a classic pattern, or that of an apgcode, with its top left at
// 0, 0. Case, spaces and punctuation in a name do not matter, nor a plural.
func Named(name string) (*pattern.Pattern, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	if looksLikeApgcode(name) {
		return readApgcode(name)
	}
	same := func(known string) bool {
		return letters(known) == letters(name) || letters(known)+"s" == letters(name)
	}
	for _, c := range classics {
		if same(c.name) || slices.ContainsFunc(c.aliases, same) {
			return decodeClassic(c.rle, pattern.Conway())
		}
	}
	for _, s := range showpieces {
		if same(s.name) || slices.ContainsFunc(s.aliases, same) {
			own, err := rule.Parse(s.rule)
			if err != nil {
				return nil, err
			}
			return decodeClassic(s.rle, own)
		}
	}
	hint := sim.DidYouMean(name, Names())
	if hint == "" {
		hint = " Try `glider`, `pulsar`, `gosper-gun`, `acorn`, or an apgcode such as `xq4_153`."
	}
	return nil, sim.Errorf("I know no pattern called %s.%s", sim.Quote(name), hint)
}

func decodeClassic(rle string, rule pattern.Rule) (*pattern.Pattern, error) {
	body := runs{canvas: canvas{most: len(rle)}}
	body.useStates(rule.States())
	err := body.read(rle)
	return &pattern.Pattern{Rule: rule, Blocks: body.blocks, States: body.stains}, err
}

// named reads a text that is only an apgcode, or the name of a classic.
func (r *reader) named() (*File, Confidence, error) {
	if !r.unfolded {
		return nil, unlike, nil
	}
	name := strings.ToLower(r.text)
	p, err := Named(name)
	if err == nil && p.Rule == pattern.Conway() {
		p.Rule = r.defaultRule()
	}
	switch file := (&File{Pattern: p, Name: line{text: name}.head()}); {
	case looksLikeApgcode(name):
		return file, Certain, err
	case err == nil:
		return file, Possible, nil
	}
	return nil, unlike, nil
}

func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, name)
}
