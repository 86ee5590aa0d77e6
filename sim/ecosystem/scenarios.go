package ecosystem

import (
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"ecobot/sim"
)

const defaultScenario = "meadow"

// scenarioNames are in the order in which a course would meet them.
var scenarioNames = []string{
	defaultScenario, "capacity", "cascade", "rivals", "invasion", "moths", "drift",
	"hardy-weinberg", "bottleneck", "peppered", "sickle", "outbreak", "islands", "field", "fishery", "arena",
}

//go:embed scenarios/*.txt
var scenarioFiles embed.FS

// A scenario is a built-in file. Its comments have the question that it asks, and
// the commands that answer it.
type scenario struct {
	*description
	question string
	tries    []string
}

var scenarios = sync.OnceValue(func() map[string]scenario {
	all := map[string]scenario{}
	for _, name := range scenarioNames {
		s, err := loadScenario(name)
		if err != nil {
			panic(fmt.Sprintf("the built-in scenario %s: %v", name, err))
		}
		all[name] = s
	}
	return all
})

func loadScenario(name string) (scenario, error) {
	text, err := scenarioFiles.ReadFile("scenarios/" + name + ".txt")
	if err != nil {
		return scenario{}, err
	}
	f, err := parseFile(string(text), anySize)
	if err != nil {
		return scenario{}, err
	}
	s := scenario{description: &description{habitat: defaults(worldOptions)}}
	s.scenario = name
	for line := range strings.Lines(string(text)) {
		if question, ok := strings.CutPrefix(line, "# Question:"); ok {
			s.question = strings.TrimSpace(question)
		} else if command, ok := strings.CutPrefix(line, "# Try:"); ok {
			s.tries = append(s.tries, strings.TrimSpace(command))
		}
	}
	err = f.describe(s.description, anySize)
	s.forgetLines()
	return s, err
}

// question returns what the world's scenario asks, while the world is just as that
// starts it. After any change the question may no longer be true of it.
func (w *world) question() string {
	if w.step > 0 || w.edited || slices.ContainsFunc(w.changed, func(s sim.Setting) bool { return s.Key != "scenario" }) {
		return ""
	}
	return scenarios()[w.scenario].question
}

// title names the world's scenario, with its question for as long as the world has all
// the species that the question is about, and started with the numbers that it may give.
func (w *world) title() sim.Title {
	s, ok := scenarios()[w.scenario]
	if !ok {
		return sim.Title{Name: "Ecosystem"}
	}
	title := sim.Title{Name: identity{name: w.scenario}.title(), About: s.question}
	title.Name = strings.Replace(title.Name, "-weinberg", "-Weinberg", 1) // It is two people's names.
	if slices.ContainsFunc(w.changed, func(s sim.Setting) bool { return strings.HasSuffix(s.Key, "-start") }) {
		title.About = ""
	}
	for i := range s.species {
		if w.speciesIndex(s.species[i].key) < 0 {
			title.About = ""
		}
	}
	return title
}

// scenarioIn returns the last scenario that the settings name.
func scenarioIn(settings []sim.Setting) (name string, ok bool) {
	for _, s := range slices.Backward(settings) {
		if s.Key == "scenario" {
			return keyOf(s.Value), true
		}
	}
	return "", false
}

// startingDescription returns the scenario that the settings name, or else the
// fallback. With no fallback either, it returns a description without species.
func startingDescription(settings []sim.Setting, fallback string) (*description, error) {
	name, named := scenarioIn(settings)
	if !named {
		if name = fallback; name == "" {
			return &description{habitat: defaults(worldOptions)}, nil
		}
	}
	s, ok := scenarios()[name]
	if !ok {
		return nil, sim.Errorf("There is no scenario %s.%s", sim.Quote(name), advise(name, scenarioNames))
	}
	return s.fresh(), nil
}

// rescale returns a start for each species and disease that the scenario counts out and the settings
// do not, in proportion to the area. A handful stays a handful, since the question is about those.
func rescale(settings []sim.Setting, l sim.Limits) (starts []sim.Setting) {
	const handful = 9
	d, err := startingDescription(settings, defaultScenario)
	if err != nil || d.drawing.cells != nil {
		return nil
	}
	usual, options := d.clone(), d.options()
	if d.overlay(settings, l, false) != nil {
		return nil
	}
	scale := func(key string, start int) {
		key += "-start"
		isGiven := slices.ContainsFunc(settings, func(s sim.Setting) bool {
			i, _ := sim.FindOption(options, s.Key) // The overlay has found each.
			return options[i].Name == key
		})
		scaled := max(int64(start)*int64(d.rows*d.cols)/int64(usual.rows*usual.cols), 2)
		if start > handful && scaled != int64(start) && !isGiven {
			starts = append(starts, sim.Setting{Key: key, Value: strconv.FormatInt(scaled, 10)})
		}
	}
	for i := range usual.species {
		scale(usual.species[i].key, usual.species[i].start)
	}
	for _, x := range usual.diseases {
		scale(x.key, x.start)
	}
	return starts
}
