package rule

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"ecobot/sim"
	"ecobot/sim/life/internal/automaton"
	"ecobot/sim/life/internal/rulefile"
)

// A usual is a name by which people know a rule.
type usual struct {
	name, notation string
	builtIn        func() *automaton.Automaton // for a rule that has no notation
}

// usuals has the best known first, since completion shows only the first few.
var usuals = []usual{
	{name: "Life", notation: "B3/S23"},
	{name: "HighLife", notation: "B36/S23"},
	{name: "Seeds", notation: "B2/S"},
	{name: "DayAndNight", notation: "B3678/S34678"},
	{name: "BriansBrain", notation: "/2/3"},
	{name: "WireWorld", builtIn: automaton.WireWorld},
	{name: "Langtons-Ant", builtIn: automaton.LangtonsAnt},
	{name: "LifeHistory", notation: "B3/S23History"},
	{name: "StarWars", notation: "345/2/4"},
	{name: "Maze", notation: "B3/S12345"},
	{name: "Bosco", notation: "R5,C0,M1,S34..58,B34..45,NM"},
	{name: "JustFriends", notation: "B2-a/S12"},

	{name: "2x2", notation: "B36/S125"},
	{name: "34Life", notation: "B34/S34"},
	{name: "Amoeba", notation: "B357/S1358"},
	{name: "Anneal", notation: "B4678/S35678"},
	{name: "AntiLife", notation: "B0123478/S01234678"},
	{name: "Assimilation", notation: "B345/S4567"},
	{name: "Coagulations", notation: "B378/S235678"},
	{name: "Conway", notation: "B3/S23"},
	{name: "Coral", notation: "B3/S45678"},
	{name: "Diamoeba", notation: "B35678/S5678"},
	{name: "DotLife", notation: "B3/S023"},
	{name: "DryLife", notation: "B37/S23"},
	{name: "EightLife", notation: "B3/S238"},
	{name: "Flock", notation: "B3/S12"},
	{name: "Fredkin", notation: "B1357/S02468"},
	{name: "Gnarl", notation: "B1/S1"},
	{name: "HoneyLife", notation: "B38/S238"},
	{name: "LifeWithoutDeath", notation: "B3/S012345678"},
	{name: "LiveFreeOrDie", notation: "B2/S0"},
	{name: "LongLife", notation: "B345/S5"},
	{name: "LowLife", notation: "B3/S13"},
	{name: "Mazectric", notation: "B3/S1234"},
	{name: "Morley", notation: "B368/S245"},
	{name: "Move", notation: "B368/S245"},
	{name: "PedestrianLife", notation: "B38/S23"},
	{name: "PseudoLife", notation: "B357/S238"},
	{name: "Replicator", notation: "B1357/S1357"},
	{name: "Serviettes", notation: "B234/S"},
	{name: "Stains", notation: "B3678/S235678"},
	{name: "tlife", notation: "B3/S2-i34q"},
	{name: "Vote", notation: "B5678/S45678"},
	{name: "WalledCities", notation: "B45678/S2345"},
	{name: "LifeSuper", notation: "B3/S23Super"},

	{name: "Banners", notation: "2367/3457/5"},
	{name: "Bloomerang", notation: "234/34678/24"},
	{name: "Caterpillars", notation: "124567/378/4"},
	{name: "Cooties", notation: "23/2/8"},
	{name: "Fireworks", notation: "2/13/21"},
	{name: "Frogs", notation: "12/34/3"},
	{name: "Lava", notation: "12345/45678/8"},
	{name: "Lines", notation: "012345/458/3"},
	{name: "Sticks", notation: "3456/2/6"},
	{name: "Transers", notation: "345/26/5"},
	{name: "Xtasy", notation: "1456/2356/16"},

	{name: "Bugs", notation: "R5,C0,M1,S34..58,B34..45,NM"},
	{name: "Bugsmovie", notation: "R10,C0,M1,S123..212,B123..170,NM"},
	{name: "Globe", notation: "R8,C0,M0,S163..223,B74..252,NM"},
	{name: "Majority", notation: "R4,C0,M1,S41..81,B41..81,NM"},
	{name: "ModernArt", notation: "R10,C255,M1,S2..3,B3..3,NM"},
	{name: "Waffle", notation: "R7,C0,M1,S100..200,B75..170,NM"},
}

// Names lists the usual names of rules, the best known first.
func Names() []string {
	names := make([]string, len(usuals))
	for i, u := range usuals {
		names[i] = u.name
	}
	return names
}

// usualName finds a name in any letter case, and with any punctuation.
func usualName(name string) (usual, bool) {
	key := func(name string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, strings.ReplaceAll(name, "&", "and"))
	}
	typed := key(name)
	if i := slices.IndexFunc(usuals, func(u usual) bool { return key(u.name) == typed }); i >= 0 && !strings.Contains(name, "/") {
		return usuals[i], true
	}
	return usual{}, false
}

const fileEnding = ".rule"

// FolderNames lists the rules in the library's folder.
func (l Library) FolderNames() (names []string) {
	if l.Folder == nil {
		return nil
	}
	files, _ := fs.Glob(l.Folder, "*"+fileEnding) // Only a faulty pattern is an error.
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file, fileEnding))
	}
	return names
}

// fromFolder returns the rule of that name from the folder, or nil if there is none.
// It opens only what the folder lists, so no name leads out of it.
func (l Library) fromFolder(name string) (*automaton.Automaton, error) {
	names := l.FolderNames()
	i := slices.Index(names, name)
	if i < 0 {
		i = slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
	}
	if i < 0 {
		return nil, nil
	}
	where := sim.Quote(names[i]+fileEnding) + " in the folder of rules"
	file, err := l.Folder.Open(names[i] + fileEnding)
	if err != nil {
		return nil, errors.New(where + " cannot be opened")
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, rulefile.MaxBytes+1))
	if err != nil {
		return nil, errors.New(where + " cannot be read")
	}
	a, err := rulefile.Read(strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(string(data)), 1, l.Memory)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s was not read. %w", where, err)
	case !strings.EqualFold(a.Name, name):
		return nil, fmt.Errorf("%s calls itself %s, and the two names must agree", where, sim.Quote(a.Name))
	}
	return a, nil
}

// unknown says why there is no rule of a name.
func (l Library) unknown(name string) error {
	lower := strings.ToLower(name)
	switch {
	case slices.Contains([]string{"jvn29", "nobili32", "hutton32"}, lower):
		return errors.New("it is one of von Neumann's self-replicating rules, which only Golly has built in")
	case strings.HasPrefix(lower, "3d"):
		return errors.New("it is three-dimensional, and my worlds are flat")
	case l.Own != nil && l.Folder == nil && !strings.ContainsAny(name, "/,"):
		return fmt.Errorf("the only rule file that I have here is for %s", sim.Quote(l.Own.Name))
	case name == "" || strings.ContainsAny(name, "/,") || !strings.ContainsFunc(name, unicode.IsLetter):
		return errors.New("it is in no notation that I know. Conway's rule is `B3/S23`; others look like `B2-a/S12`, `345/2/4` or `R5,C2,S33-57,B34-45`")
	}
	known := append(Names(), l.FolderNames()...)
	for i := range known {
		known[i] = strings.ToLower(known[i])
	}
	return sim.Errorf("I know no rule of that name.%s If it has a `.rule` file, send both files together, or put it in the folder that `ECO_RULES` names", sim.DidYouMean(lower, known))
}
