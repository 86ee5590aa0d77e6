package render

import (
	"slices"
	"strings"

	"ecobot/render/graph"
	"ecobot/render/internal/chart"
	"ecobot/render/internal/legend"
	"ecobot/render/internal/plot"
	"ecobot/render/internal/text"
	"ecobot/sim"
)

// Graphs turns one of a world's plots into graphs, the most telling first: its histograms,
// if the series runs to the present, and its lines over all the series' steps. It shows
// only the species that the viewer's board would name.
func (v Viewer) Graphs(p sim.Plot, st sim.Status, s *sim.Series) []graph.Graph {
	return chart.Graphs(p, st.Step, v.legend(st), orPresent(st, s))
}

// Draw draws graphs one under another, in one picture.
func Draw(graphs ...graph.Graph) (Picture, error) {
	f := plot.New()
	f.Graphs(graphs...)
	return encodePNG(f.Image(), describeGraphs(graphs))
}

// A WorldChart is a chart of a world that has yet to be drawn.
type WorldChart struct {
	Key   string // as typed after `stats`; it may be a disease's name
	Title string // for a button

	status sim.Status
	notes  func() string
	draw   func(*plot.Figure) (alt string)
}

// Caption gives the chart's figures in words, under its world's title.
func (c WorldChart) Caption() string { return text.Lines(title(c.status), c.notes()) }

// Draw draws the chart under its world's heading.
func (c WorldChart) Draw() (Picture, error) {
	f := plot.New()
	drawHeading(f.Sheet, c.status, "")
	alt := c.draw(f)
	return encodePNG(f.Image(), alt)
}

// WorldCharts lists every chart that applies to a world: its plots, in their order; a phase
// plot if something hunts; and for a habitat its food web. There is at least one.
func (v Viewer) WorldCharts(st sim.Status, s *sim.Series) []WorldChart {
	s = orPresent(st, s)
	l := v.legend(st)
	var all []WorldChart
	add := func(key, title string, notes func() string, draw func(*plot.Figure) string) {
		if slices.ContainsFunc(all, func(c WorldChart) bool { return c.Key == key }) {
			key += "_chart" // A disease has that name.
		}
		all = append(all, WorldChart{key, title, st, notes, draw})
	}
	for _, p := range sim.PlotsOf(st) {
		if !chart.Shows(p, l) {
			continue
		}
		add(p.Key, p.Title, func() string { return plotNotes(p, st, l, s) }, func(f *plot.Figure) string {
			f.Graphs(chart.Graphs(p, st.Step, l.Printable(), s)...)
			return "Charts of " + aWorld(st) + " over " + text.StepRange(s.Steps) + ". " + describeGraphs(chart.Graphs(p, st.Step, l, s))
		})
	}
	if st.Habitat != nil && slices.ContainsFunc(st.Species, func(s sim.Species) bool { return s.Eats != 0 }) {
		add("web", "Food web and energy", func() string { return energyNote(st) }, func(f *plot.Figure) string {
			alt := chart.Web(f, l, st)
			if tiers := chart.Tiers(st); tiers != nil {
				alt += chart.Pyramid(f, tiers)
			}
			return alt
		})
	}
	// In a crowded web no one pair of species explains the other, unless it is the viewer's.
	if pairs := links(st, l, s); len(pairs) > 0 && len(s.Steps)-chart.PhaseSteps(s) > 1 &&
		(len(st.Species) <= legend.MostNamed || pairs[0].prey.Mine || pairs[0].hunters.Mine) {
		add("phase", "Phase plot", func() string { return cycleNote(st, l, s) }, func(f *plot.Figure) string { return chart.Phase(f, pairs[0].prey, pairs[0].hunters, s) })
	}
	return all
}

// Chart draws a world's first plot.
func Chart(st sim.Status, s *sim.Series) (Picture, error) {
	return Viewer("").WorldCharts(st, s)[0].Draw()
}

// FindChart returns the index of the chart that some words name: by its key, by words of
// its title, or as a species' name stands for the populations. No words name the first.
func FindChart(charts []WorldChart, words string) (int, error) {
	key := strings.ReplaceAll(words, " ", "-")
	for _, named := range []func(WorldChart) bool{
		func(c WorldChart) bool { return c.Key == key || key == "" },
		func(c WorldChart) bool {
			return strings.Contains(" "+strings.ToLower(c.Title)+" ", " "+words+" ")
		},
		func(c WorldChart) bool {
			isNamed := func(s sim.Species) bool { return s.Key == key }
			return c.Key == sim.PopulationsPlot().Key && slices.ContainsFunc(c.status.Species, isNamed)
		},
	} {
		if i := slices.IndexFunc(charts, named); i >= 0 {
			return i, nil
		}
	}
	var keys []string
	for _, c := range charts {
		keys = append(keys, "`"+c.Key+"`")
	}
	return 0, sim.Errorf("This world has no chart %s. It has %s. For a range of steps, type `/eco stats 0 to 100`.", sim.Quote(words), text.List(keys, len(keys)))
}
