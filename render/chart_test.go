package render

import (
	"errors"
	"image"
	"math"
	"testing"

	"ecobot/render/internal/canvas"
	"ecobot/sim"
	"ecobot/sim/predator"
)

// pastKey is the part of a chart that is clear of the key and the left scale.
func pastKey(img *image.RGBA) image.Rectangle {
	r := img.Rect
	r.Min.X, r.Min.Y = r.Dx()/10, r.Dy()/6
	return r
}

func TestFewPredatorsAreOverlaidOnManyPrey(t *testing.T) {
	t.Parallel()
	st := begin(t, predator.Kind(), "seed=1").Status()
	p, err := Chart(st, seriesOf([]int64{0, 800, 0, 0}, []int64{0, 0, 4, 0}))
	img := decoded(t)(p, err)
	_, prey := inked(img, pastKey(img), canvas.Blue, canvas.Opaque)
	_, hunters := inked(img, pastKey(img), canvas.ForLight(canvas.Vermilion), canvas.Opaque)
	if common := prey.Intersect(hunters); common.Dy() < img.Rect.Dy()/2 || common.Dx() < img.Rect.Dx()/2 {
		t.Errorf("the prey's line fills %v and the predators' %v", prey, hunters)
	}
	wantIn(t, p.Alt, "steps 0 to 3", "Swoopies: from 0 to 0, lowest 0, highest 4.")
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
	_, mark := inked(img, image.Rect(line.Min.X, line.Min.Y, line.Max.X, line.Min.Y+line.Dy()/4), canvas.Black, 6)
	for want, got := range map[float64]image.Rectangle{0.75: peak, 0.25: mark} {
		if at := float64(got.Min.X-line.Min.X) / float64(line.Dx()); math.Abs(at-want) > 0.02 {
			t.Errorf("what is %.2f of the way along is drawn at %.2f", want, at)
		}
	}
	wantIn(t, p.Alt, "1 intervention, the last at step 250")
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
	img := decoded(t)(Phase(st, seriesOf([]int64{600, 300, 10}, []int64{1, 30, 60})))
	plot := image.Rect(0, 0, img.Rect.Dx(), img.Rect.Dy()*85/100)
	if _, start := inked(img, plot, canvas.Purple, canvas.Opaque); start.Min.X < plot.Dx()*3/4 || start.Min.Y < plot.Dy()*3/4 {
		t.Errorf("many prey and few predators are drawn at %v of %v", start, plot)
	}
	if _, err := Phase(plane{}.status(), nil); !errors.As(err, new(*sim.UserError)) {
		t.Errorf("with one species: %v", err)
	}
}

func TestPhasePlotsArrowsPointTheWayOfTime(t *testing.T) {
	t.Parallel()
	st := begin(t, predator.Kind(), "seed=1").Status()
	// Each path is one level step, so its only arrow is in the middle of the plot.
	for pointsRight, prey := range map[bool][]int64{true: {100, 900}, false: {900, 100}} {
		img := decoded(t)(Phase(st, seriesOf(prey, []int64{5, 5})))
		middle := image.Rect(img.Rect.Dx()*35/100, img.Rect.Dy()*19/100, img.Rect.Dx()*70/100, img.Rect.Dy()*75/100)
		all, head := inked(img, middle, canvas.Black, canvas.Opaque)
		head.Max.X -= head.Dx() / 2
		if left, _ := inked(img, head, canvas.Black, canvas.Opaque); all == 0 || (2*left > all) != pointsRight {
			t.Errorf("prey %v: of the arrowhead's %d pixels, %d are in its left half", prey, all, left)
		}
	}
}

func TestSweepDrawsIntervalsThatNarrowWithMoreRuns(t *testing.T) {
	t.Parallel()
	for _, sweep := range []string{"starve=8,9", ""} {
		// No Swoopie can starve in two steps, so only the interval leaves the top of the panel.
		reach := func(runs string) int {
			img := decoded(t)(Sweep(runExperiment(t, predator.Kind(), "steps=2 "+sweep+" runs="+runs)))
			area, i := image.Rect(img.Rect.Dx()/3, img.Rect.Dy()*66/100, img.Rect.Dx()/2, img.Rect.Dy()*88/100), canvas.ForLight(canvas.Vermilion)
			if sweep == "" {
				i = canvas.Black
			}
			_, bars := inked(img, area, i, canvas.Opaque)
			return bars.Max.Y
		}
		if few, many := reach("4"), reach("20"); many == 0 || few < many+50 {
			t.Errorf("sweep %q: intervals reach down to %d with 4 runs and %d with 20", sweep, few, many)
		}
	}
}
