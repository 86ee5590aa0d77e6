package render

import (
	"encoding/json"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ecobot/render/graph"
	"ecobot/render/internal/canvas"
	"ecobot/sim"
	"ecobot/sim/ecosystem"
	"ecobot/sim/predator"
)

// pastKey is the part of a chart from its top rule down, clear of the key and the icons at the side.
func pastKey(img *image.RGBA) image.Rectangle {
	for y := range img.Rect.Dy() {
		if n, rule := inked(img, image.Rect(0, y, img.Rect.Dx(), y+1), canvas.Grey, 1); n > img.Rect.Dx()/2 {
			return image.Rect(rule.Min.X, y, rule.Max.X, img.Rect.Max.Y)
		}
	}
	return image.Rectangle{}
}

// phaseOf draws a world's phase plot.
func phaseOf(st sim.Status, s *sim.Series) (Picture, error) {
	charts := Viewer("").WorldCharts(st, s)
	return charts[slices.IndexFunc(charts, func(c WorldChart) bool { return c.Key == "phase" })].Draw()
}

func TestFewerPredatorsAreDrawnLowerThanMorePrey(t *testing.T) {
	t.Parallel()
	st := begin(t, predator.Kind(), "seed=1").Status()
	p, err := Chart(st, seriesOf([]int64{0, 140, 0, 0}, []int64{0, 0, 35, 0}))
	img := decoded(t)(p, err)
	_, prey := inked(img, pastKey(img), canvas.Blue, canvas.Opaque)
	_, hunters := inked(img, pastKey(img), canvas.ForLight(canvas.Vermilion), canvas.Opaque)
	if ratio := float64(prey.Dy()) / float64(hunters.Dy()); ratio < 3.3 || ratio > 4.3 {
		t.Errorf("140 prey are drawn %.1f times as high as 35 predators", ratio)
	}
	wantIn(t, p.Alt, "steps 0 to 3", "Swoopies: from 0 to 0, lowest 0, highest 35.")
}

func TestThinnedStepsAndMarksAreWhereTheyBelong(t *testing.T) {
	t.Parallel()
	s := &sim.Series{
		Steps: []int64{0, 750, 997, 998, 999, 1000}, Counts: [][]int64{{1, 9, 1, 1, 1, 1}},
		Marks: []sim.Mark{{Step: 250, Label: "add glider"}},
	}
	p, err := Chart(plane{step: 1000}.status(), s)
	img := decoded(t)(p, err)
	_, line := inked(img, pastKey(img), canvas.Blue, canvas.Opaque)
	_, peak := inked(img, image.Rect(line.Min.X, line.Min.Y, line.Max.X, line.Min.Y+3), canvas.Blue, canvas.Opaque)
	_, mark := inked(img, image.Rect(line.Min.X, line.Min.Y, line.Max.X, line.Min.Y+line.Dy()/4), canvas.Black, canvas.Opaque)
	for want, got := range map[float64]image.Rectangle{0.75: peak, 0.25: mark} {
		if at := float64(got.Min.X-line.Min.X) / float64(line.Dx()); math.Abs(at-want) > 0.02 {
			t.Errorf("what is %.2f of the way along is drawn at %.2f", want, at)
		}
	}
	wantIn(t, p.Alt, "Marked at 250: add glider")
}

func TestChartOfOneStepIsOneDot(t *testing.T) {
	t.Parallel()
	for _, p := range []plane{{}, {step: 1 << 60, count: 1 << 60, cells: []sim.Point{{}}}} {
		img := decoded(t)(Chart(p.status(), nil))
		if n, dot := inked(img, pastKey(img), canvas.Blue, canvas.Opaque); n == 0 || dot.Dx() > 20 || dot.Dy() > 20 {
			t.Errorf("step %d: the line fills %v", p.step, dot)
		}
	}
}

func TestPhasePlotHasPreyAcrossAndPredatorsUp(t *testing.T) {
	t.Parallel()
	st := begin(t, predator.Kind(), "seed=1").Status()
	img := decoded(t)(phaseOf(st, seriesOf([]int64{600, 300, 10}, []int64{1, 30, 60})))
	plot := image.Rect(0, 0, img.Rect.Dx(), img.Rect.Dy()*85/100)
	if _, start := inked(img, plot, canvas.Purple, canvas.Opaque); start.Min.X < plot.Dx()*3/4 || start.Min.Y < plot.Dy()*3/4 {
		t.Errorf("many prey and few predators are drawn at %v of %v", start, plot)
	}
}

func TestPhasePlotsArrowsPointTheWayOfTime(t *testing.T) {
	t.Parallel()
	st := begin(t, predator.Kind(), "seed=1").Status()
	// Each path is one level step, so its only arrow is in the middle of the plot.
	for pointsRight, prey := range map[bool][]int64{true: {100, 900}, false: {900, 100}} {
		img := decoded(t)(phaseOf(st, seriesOf(prey, []int64{5, 5})))
		middle := image.Rect(img.Rect.Dx()*35/100, img.Rect.Dy()*25/100, img.Rect.Dx()*70/100, img.Rect.Dy()*75/100)
		all, head := inked(img, middle, canvas.Black, canvas.Opaque)
		head.Max.X -= head.Dx() / 2
		if left, _ := inked(img, head, canvas.Black, canvas.Opaque); all == 0 || (2*left > all) != pointsRight {
			t.Errorf("prey %v: of the arrowhead's %d pixels, %d are in its left half", prey, all, left)
		}
	}
}

func TestWorldsLeadWithWhatTheirLessonIsAbout(t *testing.T) {
	t.Parallel()
	for scenario, want := range map[string][]string{
		"meadow":   {"Animals: Rabbits Foxes", "Plants: Grass"},
		"outbreak": {"Flu: Healthy Ill Immune Dead so far"},
		"moths":    {"Shade now: Moths Mean Ground 25", "Shade over time: Moths Ground"},
		"drift":    {"Shade now: Islanders Mean", "Shade now: Mainlanders Mean", "Shade over time: Islanders Mainlanders"},
	} {
		l := begin(t, ecosystem.Kind(), "seed=1 scenario="+scenario).step(t, 10)
		st := l.Status()
		var got []string
		for _, g := range Viewer("").Graphs(sim.PlotsOf(st)[0], st, l.series) {
			words := []string{g.Title + ":"}
			for _, s := range slices.Concat(g.Bars, g.Lines) {
				words = append(words, s.Name)
			}
			for _, m := range g.Marks {
				if strings.HasPrefix(m.Label, "Mean") {
					m.Label = "Mean"
				}
				words = append(words, m.Label)
			}
			got = append(got, strings.Join(words, " "))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s leads with %q, want %q", scenario, got, want)
		}
	}
}

func TestEveryLineOfEveryPlotIsInTheCSV(t *testing.T) {
	t.Parallel()
	l := described(t, "ecosystem seed=1", "species grass eats=sun", "species mice eats=grass evolves=shade", "species owls eats=mice",
		"disease pox infects=mice kills=50% lasts=5").step(t, 20)
	st := l.Status()
	var out strings.Builder
	if err := CSV(&out, st, l.series); err != nil {
		t.Fatal(err)
	}
	rows := strings.Fields(out.String())
	wantIn(t, rows[0], "step,grass,mice,owls,mice_shade,pox,mice_shade_spread,")
	last := map[string]float64{}
	for i, column := range strings.Split(rows[0], ",") {
		last[column], _ = strconv.ParseFloat(strings.Split(rows[len(rows)-1], ",")[i], 64)
	}
	for _, p := range st.Plots[:2] {
		graphs := Viewer("").Graphs(p, st, l.series)
		for i, line := range graphs[len(graphs)-1].Lines {
			if column := p.Lines[i].Measure.Column(); last[column] != line.Y[20] || last[column] == 0 {
				t.Errorf("%s ends at %v, and the column %s at %v", line.Name, line.Y[20], column, last[column])
			}
		}
	}
	if hosts := last["pox"] + last["pox_immune"] + last["pox_healthy"]; hosts != last["mice"] || last["energy_of_hunters"] != float64(st.Species[2].Intake) {
		t.Errorf("the last row is %v", last)
	}
	var counted int64
	for _, n := range st.Plots[1].Histograms[0].Counts {
		counted += n
	}
	if counted != st.Species[1].Count {
		t.Errorf("the histogram counts %d of %d mice", counted, st.Species[1].Count)
	}
}

func TestAHistogramIsDrawnRoundItsTruth(t *testing.T) {
	t.Parallel()
	g := graph.Histogram("Guesses", "rabbits", "people", []float64{100, 101, 102, 140, 1e12}, graph.Mark{Label: "Answer 200", At: 200})
	p, err := Draw(g)
	img := decoded(t)(p, err)
	_, bars := inked(img, pastKey(img), canvas.Blue, canvas.Opaque)
	_, truth := inked(img, image.Rect(bars.Min.X, bars.Min.Y, img.Rect.Dx(), bars.Max.Y-20), canvas.Black, canvas.Opaque)
	if at := float64(bars.Dx()) / float64(truth.Min.X-bars.Min.X); math.Abs(at-0.45) > 0.02 {
		t.Errorf("bars from 100 to 145 reach %.2f of the way to 200", at)
	}
	wantIn(t, g.Note, "1 of the 5", "100 to 1T")
	wantIn(t, p.Alt, "highest 3, at 102.5", "Marked at 200: Answer 200")
}

func TestAnyNumbersCanBeDrawnAndSent(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it draws many graphs")
	}
	for _, values := range [][]float64{nil, {0}, {7, 7}, {-3, 0.25}, {1e-9, 2e-9}, {math.NaN(), math.Inf(1), 1}, {1 << 62, 1<<62 + 1024}, {0, 1e18}} {
		row := graph.Row{Name: "a", Values: values}
		graphs := []graph.Graph{
			graph.Histogram("t", "x", "y", values), graph.Scatter("t", "x", "y", values, values),
			graph.LinesByRound("t", "y", row, row),
		}
		if _, err := json.Marshal(graphs); err != nil {
			t.Errorf("%v: %v", values, err)
		}
		decoded(t)(Draw(graphs...))
	}
}
