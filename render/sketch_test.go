package render

import (
	"fmt"
	"image/color"
	"slices"
	"testing"

	"ecobot/render/internal/canvas"
	"ecobot/sim"
	"ecobot/sim/ecosystem"
	"ecobot/sim/life"
)

func TestASketchGivesEachCellItsSpeciesLook(t *testing.T) {
	v := sim.View{
		Status: sim.Status{Species: []sim.Species{{Glyphs: "o"}, {Glyphs: "X"}}},
		Window: sim.Window{Rows: 1, Cols: 5, Zoom: 1},
		Cells: []sim.Cell{
			{Content: sim.FirstSpecies + 1, Density: 255}, {}, {Content: sim.FirstSpecies, Density: 255},
			{Content: sim.Wall, Density: 255}, {Content: sim.FirstSpecies, Density: 9},
		},
	}
	s := NewSketch(v)
	hunter, empty, prey, wall := s.Looks[s.Cells[0]], s.Looks[s.Cells[1]], s.Looks[s.Cells[2]], s.Looks[s.Cells[3]]
	if hunter[0] != s.Species[1][0] || prey[0] != s.Species[0][0] || len(empty) != 0 || s.Cells[4] != s.Cells[2] {
		t.Errorf("the cells do not match the key: %+v", s)
	}
	if hunter[0].Color == prey[0].Color || hunter[0].Path == prey[0].Path || wall[0] != s.Dots[s.Cells[3]] || s.Marks[0].Name != "wall" {
		t.Errorf("the hunter is %v, the prey %v and the wall %v", hunter, prey, wall)
	}
}

func sketch(l *lesson) Sketch { return NewSketch(l.View(l.board().PictureWindow())) }

func TestEveryShapeHasASilhouetteOfItsOwn(t *testing.T) {
	seen := map[canvas.Shape]bool{canvas.Circle: true}
	for _, name := range sim.Shapes() {
		shape := canvas.Silhouette(string(name))
		if seen[shape] {
			t.Errorf("%s has no silhouette of its own", name)
		}
		seen[shape] = true
	}
}

func TestAnimalsHoldThreeToOneAgainstGroundAndPlants(t *testing.T) {
	t.Parallel()
	worlds := []*lesson{arena(t, 63)}
	for ground := 0; ground <= 100; ground += 5 {
		for _, extra := range []string{"", "species snails eats=grass evolves=shade"} {
			lines := []string{fmt.Sprint("ecosystem ground=", ground), "species grass eats=sun", "species moss eats=sun color=101010", extra}
			for _, color := range []string{"000000", "white", "yellow", "grey", "0000ff", "00ff00", "red", "pink"} {
				lines = append(lines, fmt.Sprintf("species a%s eats=grass start=5 color=%s", color, color))
			}
			worlds = append(worlds, described(t, append(lines, "disease flu infects=animals immune=10%")...))
		}
	}
	for _, l := range worlds {
		v := l.View(l.board().PictureWindow())
		s := NewSketch(v)
		grounds, animals := map[Shape]bool{{Color: s.Ground, Dark: s.DarkGround}: true}, map[Shape]bool{}
		for i, c := range v.Cells {
			if c.Content < sim.FirstSpecies {
				continue
			}
			if species := v.Status.Species[c.Content-sim.FirstSpecies]; species.Level == 0 {
				grounds[s.Dots[s.Cells[i]]] = true
			} else if species.Shade == sim.MidShade {
				animals[s.Dots[s.Cells[i]]] = true
			}
		}
		if len(grounds) < 2 || len(animals) < 2 {
			t.Fatalf("%d grounds and %d animals to compare", len(grounds), len(animals))
		}
		for a := range animals {
			for g := range grounds {
				if light, dark := canvas.Contrast(a.Color, g.Color), canvas.Contrast(a.Dark, g.Dark); min(light, dark) < 3 {
					t.Errorf("ground=%d: %v on %v is %.2f:1, and %v on %v %.2f:1", v.Status.Habitat.Ground, a.Color, g.Color, light, a.Dark, g.Dark, dark)
				}
			}
		}
	}
}

func TestSixtyFourSpeciesDifferInShapeOrPlainlyInColour(t *testing.T) {
	t.Parallel()
	looks := sketch(arena(t, 63)).Species
	for i, a := range looks {
		for _, b := range looks[:i] {
			x, y := a[0].Color, b[0].Color
			gap := max(max(x.R, y.R)-min(x.R, y.R), max(x.G, y.G)-min(x.G, y.G), max(x.B, y.B)-min(x.B, y.B))
			if a[0].Path == b[0].Path && gap < 40 {
				t.Errorf("species %d has the shape of another, and they are %v and %v", i, x, y)
			}
		}
	}
}

func TestTheIllAndImmuneShowAtEveryZoom(t *testing.T) {
	t.Parallel()
	l := begin(t, ecosystem.Kind(), "scenario=outbreak size=150 seed=1 flu-immune=10%")
	for _, side := range []int{150, 40, 10} {
		s := NewSketch(l.View(sim.Fit(l.Status().Frame, side, side)))
		for _, mark := range s.Marks[:2] {
			want := mark.Look[0].Color
			if !slices.ContainsFunc(s.Dots, func(dot Shape) bool { return dot.Color == want }) || want == s.Species[1][0].Color {
				t.Errorf("at %d squares a side, no square has a colour for the %s alone", side, mark.Name)
			}
		}
	}
}

func TestEveryStateOfARuleHasAKeyThatCanBeSeen(t *testing.T) {
	t.Parallel()
	for rule, want := range map[string]int{"WireWorld": 3, "LifeHistory": 6, "345/2/6": 5} {
		s := sketch(begin(t, life.Kind(), "seed=1 rule="+rule).step(t, 5))
		colors := map[color.NRGBA]bool{}
		for _, mark := range s.Marks {
			state := mark.Look[len(mark.Look)-1]
			if colors[state.Color] = true; min(canvas.Contrast(state.Color, s.Ground), canvas.Contrast(state.Dark, s.DarkGround)) < 3 {
				t.Errorf("%s: %s is %v on %v, and %v on %v", rule, mark.Name, state.Color, s.Ground, state.Dark, s.DarkGround)
			}
		}
		if len(colors) != want || slices.ContainsFunc(s.Dots[1:], func(dot Shape) bool { return !colors[dot.Color] }) {
			t.Errorf("%s has %d colours in its key, want %d and all of %v", rule, len(colors), want, s.Dots)
		}
	}
}

// wantUnlike fails if the uppermost colours of two looks, on a light page, are within so many levels in each of red, green and blue.
func wantUnlike(t *testing.T, looks []Look, levels uint8) {
	t.Helper()
	gap := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	for i, look := range looks {
		for j, other := range looks[:i] {
			if a, b := look[len(look)-1].Color, other[len(other)-1].Color; max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B)) <= levels {
				t.Errorf("look %d is %v, and look %d is %v", i, a, j, b)
			}
		}
	}
}

func TestLifeHistorysStatesAreUnlike(t *testing.T) {
	var looks []Look
	for _, mark := range sketch(begin(t, life.Kind(), "seed=1 rule=LifeHistory")).Marks {
		looks = append(looks, mark.Look)
	}
	wantUnlike(t, looks, 60)
}

func TestAClassOfSpeciesHaveUnlikeColours(t *testing.T) {
	wantUnlike(t, sketch(arena(t, 30)).Species, 20)
}

func TestAFarGliderIsADotAndTheSketchSaysWhy(t *testing.T) {
	t.Parallel()
	l := begin(t, life.Kind(), "pattern=gosper").step(t, 10_000)
	s := NewSketch(l.View(sim.Fit(l.Status().Bounds, 64, 64)))
	wantIn(t, s.Notes[0], "each square is 64×64 cells")
	for _, look := range s.Looks[1:] {
		for _, p := range (canvas.Layer{Shape: canvas.Shape(look[0].Path), Scale: 1}).Outlines()[0] {
			if p.X < 0.2 || p.X > 0.8 {
				t.Fatalf("a square with a few cells in 4,096 is drawn out to %v", p)
			}
		}
	}
}
