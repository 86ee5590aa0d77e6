package render

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"ecobot/render/internal/canvas"
	"ecobot/render/internal/legend"
	"ecobot/sim"
	"ecobot/sim/ecosystem"
	"ecobot/sim/experiment"
)

// described starts a world from an ecosystem file.
func described(t *testing.T, lines ...string) *lesson {
	t.Helper()
	f, err := ecosystem.Kind().Read(t.Context(), strings.Join(lines, "\n"), sim.ReadOptions{Limits: sim.ChatLimits()})
	if err != nil {
		t.Fatal(err)
	}
	return record(f.World)
}

// arena returns a world with grass and so many designs, whose owners' IDs count from 0.
func arena(t *testing.T, designs int) *lesson {
	t.Helper()
	w := begin(t, ecosystem.Kind(), "scenario=arena seed=1").World.(sim.Designable)
	for i := range designs {
		d, err := sim.ParseDesign(fmt.Sprintf("long-named-animal-%02d eats=%s size=%d evolves=speed", i, []string{"plants", "plants", "animals"}[i%3], 1+i%4))
		if err == nil {
			d.Owner = sim.Owner{ID: fmt.Sprint(i), Name: "member"}
			_, err = w.Release(d)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return record(w)
}

func TestSixtyFourSpeciesFitOneMessage(t *testing.T) {
	t.Parallel()
	l := arena(t, 63)
	for _, steps := range []int64{1, 5, 30, 100} {
		b := l.step(t, steps).board()
		b.Viewer = "62"
		board, stats := l.text(b), b.Viewer.Stats(b.Status, l.series)
		for _, message := range []string{board, stats} {
			if n := utf8.RuneCountInString(message); n > 2000 {
				t.Errorf("%d characters:\n%s", n, message)
			}
			wantPhoneWidth(t, fenced(t, message))
			wantIn(t, message, "56 others", "animal-62")
		}
		wantIn(t, board, "← yours", "Zoomed out")
	}
}

func TestTheNamedAreTheLeadersAndTheViewersOwn(t *testing.T) {
	t.Parallel()
	w := arena(t, 30).step(t, 40).World.(sim.Designable)
	standings := w.Standings()
	last := standings[29].Species
	want := []string{"grass", last.Key}
	for _, s := range standings[:legend.MostNamed-2] {
		want = append(want, s.Species.Key)
	}
	l, shapes := Viewer(last.Owner.ID).legend(w.Status()), map[canvas.Shape]bool{}
	for _, e := range l.Named() {
		if shapes[e.Shape] || !slices.Contains(want, e.Species.Key) || e.Mine != (e.ID == last.ID) {
			t.Errorf("%s is named, with shape %v and Mine %v; want %v, each with its own shape", e.Name, e.Shape, e.Mine, want)
		}
		shapes[e.Shape] = true
	}
	if rest := l[len(l)-1]; len(l) != legend.MostNamed+1 || len(rest.Members) != 23 {
		t.Errorf("%d entries, the last of them %q", len(l), rest.Name)
	}
}

func TestTheViewersSpeciesIsMarkedInPicturesAndCharts(t *testing.T) {
	t.Parallel()
	l := arena(t, 30).step(t, 20)
	view := l.View(l.board().PictureWindow())
	marked := func(v Viewer) (inPicture, inChart int) {
		img := decoded(t)(v.PNG(view))
		inPicture, _ = inked(img, pastKey(img), canvas.Black, canvas.Opaque)
		img = decoded(t)(v.WorldCharts(view.Status, l.series)[0].Draw())
		inChart, _ = inked(img, img.Rect, canvas.Yellow, canvas.Opaque)
		return inPicture, inChart
	}
	plainPicture, plainChart := marked("")
	if picture, chart := marked("0"); 2*picture < 3*plainPicture || chart < plainChart+500 {
		t.Errorf("the marks' colours fill %d and %d pixels for an owner, and %d and %d for the channel", picture, chart, plainPicture, plainChart)
	}
}

// paint draws a world, and returns the picture and where each cell is in it.
func paint(t *testing.T, l *lesson) (*image.RGBA, func(row, col int) image.Rectangle) {
	window := l.board().PictureWindow()
	img := decoded(t)(PNG(l.View(window)))
	return img, cellsOf(img, window)
}

func TestAPictureShowsShadeAgainstTheGround(t *testing.T) {
	t.Parallel()
	img, cell := paint(t, described(t, "ecosystem ground=80",
		"species pale eats=nothing shade=10 glyph=p", "species dark eats=nothing shade=80 glyph=d", "pd....", "......"))
	middle := func(col int) uint8 {
		r := cell(0, col)
		return img.RGBAAt((r.Min.X+r.Max.X)/2, (r.Min.Y+r.Max.Y)/2).G
	}
	if pale, dark, ground := middle(0), middle(1), middle(2); pale != 230 || dark != 51 || ground != 51 {
		t.Errorf("shades of 10 and 80 are drawn as %d and %d of 255, on a ground of %d", pale, dark, ground)
	}
}

func TestPlantsAreATintOfEveryGround(t *testing.T) {
	t.Parallel()
	for ground := 0; ground <= 100; ground += 10 {
		s := sketch(described(t, fmt.Sprint("ecosystem ground=", ground),
			"species grass eats=sun", "species pale eats=grass shade=10 glyph=p", ",.p...", "......"))
		if plant := s.Dots[s.Cells[0]].Color; plant.G < plant.R+3 || canvas.Contrast(plant, s.Ground) > 1.3 {
			t.Errorf("on ground=%d, which is %v, a plant is %v", ground, s.Ground, plant)
		}
	}
}

func TestAPictureShowsWhoIsIll(t *testing.T) {
	t.Parallel()
	l := described(t, "ecosystem seed=1", "species deer eats=nothing glyph=d", "disease flu infects=deer start=3", "dddddddd", "........")
	img, cell := paint(t, l)
	ill := 0
	illInk := sketch(l).Marks[0].Look[0].Color
	for col, c := range l.View(l.board().PictureWindow()).Cells[:8] {
		if n, _ := inked(img, cell(0, col), illInk, canvas.Opaque); (n > 0) != c.Ill {
			t.Errorf("the deer in column %d has %d pixels of the colour of illness, and Ill is %v", col, n, c.Ill)
		} else if c.Ill {
			ill++
		}
	}
	wantIn(t, l.text(l.board()), fmt.Sprintf("Flu: %d ill, 0 immune, 0 dead", ill), "Flu: 3 ill")
}

func TestStatsOfAHabitat(t *testing.T) {
	t.Parallel()
	l := described(t, "ecosystem seed=1", "species grass eats=sun", "species mice eats=grass evolves=shade", "species owls eats=mice",
		"disease pox infects=mice kills=50% lasts=5").step(t, 40)
	st := l.Status()
	grass, mice, pox := st.Species[0], st.Species[1], st.Habitat.Diseases[0]
	share := fmt.Sprintf("%.0f%% to the grazers", 100*float64(mice.Intake)/float64(grass.Intake))
	toll := fmt.Sprintf("%d ill, %d immune and %d dead", pox.Ill, pox.Immune, pox.Dead)
	trait := fmt.Sprintf("to %.1f, and the spread", sim.MeasuresOf(l.World)[0].Value(sim.ReadingsOf(l.World)[0]))
	wantIn(t, Viewer("").Stats(st, l.series), share, toll, trait)
	alts := map[string]string{}
	for _, chart := range Viewer("").WorldCharts(st, l.series) {
		p, err := chart.Draw()
		decoded(t)(p, err)
		alts[chart.Key] = p.Alt
	}
	wantIn(t, alts["web"], "Owls eat Mice", share)
	wantIn(t, alts["shade"], "Shade now", "Ground 50")
	wantIn(t, alts["pox"], fmt.Sprint("Dead so far: from 0 to ", pox.Dead))
}

func TestAMembersExtinctSpeciesGetsNoRemedy(t *testing.T) {
	t.Parallel()
	l := arena(t, 3)
	if _, err := l.Edit(t.Context(), sim.Edit{Remove: true, What: "long-named-animal-00"}); err != nil {
		t.Fatal(err)
	}
	if stats := Viewer("").Stats(l.step(t, 1).Status(), l.series); !strings.Contains(stats, "animal-00 died out") || strings.Contains(stats, "Try `") {
		t.Error(stats)
	}
}

func TestASweepWithManyTraitsStillShowsItsSettings(t *testing.T) {
	t.Parallel()
	request, _ := experiment.ParseRequest("board sun=50,100 runs=2 steps=1")
	lines := []string{"ecosystem seed=1", "species grass eats=sun"}
	for i := range 7 {
		lines = append(lines, fmt.Sprintf("species grazer-%d eats=grass evolves=speed,sight,size,shade", i))
	}
	plan, err := request.PlanWorld(t.Context(), described(t, lines...).World, sim.ChatLimits())
	if err != nil {
		t.Fatal(err)
	}
	r, err := plan.Run(t.Context(), 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	wantIn(t, Experiment(r, 2000), "These are the clearest", "\n 50 ", "\n100 ")
}

func TestDesignsThatHaveDiedOutAreNotNamed(t *testing.T) {
	t.Parallel()
	st := arena(t, 30).Status()
	for i := 3; i < len(st.Species); i++ {
		st.Species[i].Count = 0
	}
	if l := Viewer("").legend(st); len(l) != 4 || l[3].Name != "28 others" {
		t.Errorf("%d entries, the last of them %q", len(l), l[len(l)-1].Name)
	}
}
