package render

import (
	"image/color"
	"testing"

	"ecobot/sim"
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
	if want := (color.NRGBA{0xD5, 0x5E, 0x00, 0xFF}); hunter[0].Color != want || hunter[0].Path == prey[0].Path || wall[0].Color.A == 0xFF {
		t.Errorf("the hunter is %v, the prey %v and the wall %v", hunter, prey, wall)
	}
}
