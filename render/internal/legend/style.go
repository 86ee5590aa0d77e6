package legend

import (
	"image/color"

	"ecobot/render/internal/canvas"
	"ecobot/sim"
)

// styleByChain styles the species of a fixed food chain from the top down, so that a
// predator has the same colour in every world. A chain of three or more starts with a plant.
func (l Legend) styleByChain() {
	if len(l) == 1 {
		l[0].Shape, l[0].Hue = canvas.Tile, canvas.Blue
		return
	}
	animals := l
	if len(l) > 2 {
		l[0].Shape, l[0].Hue, l[0].Plant = canvas.Tile, color.NRGBA{0x5A, 0xA8, 0x50, 0xFF}, true
		animals = l[1:]
	}
	shapes := []string{"fox", "rabbit", "bird", "bug", "snail", "frog", "fish"}
	if len(l) == 2 {
		shapes[0] = "hawk"
	}
	hues := []color.NRGBA{canvas.Vermilion, canvas.Blue, canvas.Purple, canvas.Black, canvas.Orange, canvas.Sky}
	for i := range animals {
		below := len(animals) - 1 - i
		animals[i].Shape, animals[i].Hue = canvas.Silhouette(shapes[below%len(shapes)]), hues[below%len(hues)]
	}
}

// styleByIdentity styles species that come and go, as their world says.
func (l Legend) styleByIdentity() {
	for i := range l {
		e := &l[i]
		e.Shape, e.Hue = canvas.Silhouette(string(e.Species.Shape)), color.NRGBA{e.Color.R, e.Color.G, e.Color.B, 0xFF}
		if e.Plant {
			e.Shape = canvas.Tile
		}
	}
}

// GenotypeHue returns a genotype's colour, on the field and in charts.
func GenotypeHue(g sim.Genotype) color.NRGBA {
	return [...]color.NRGBA{sim.TwoA: canvas.Blue, sim.OneA: canvas.Purple, sim.NoA: canvas.Orange}[g]
}

// DiseaseHues returns the colours of the ill and the immune. They are red and blue unless an
// animal is, since in a small cell there is nothing but colour to tell them apart by.
func (l Legend) DiseaseHues() (ill, immune color.NRGBA) {
	ill = l.unlike(color.NRGBA{0xE0, 0x10, 0x2C, 0xFF}, color.NRGBA{0xD6, 0x00, 0xB0, 0xFF}, color.NRGBA{0x10, 0x10, 0x10, 0xFF})
	immune = l.unlike(color.NRGBA{0x10, 0x68, 0xE8, 0xFF}, color.NRGBA{0x00, 0x84, 0x70, 0xFF}, color.NRGBA{0x58, 0x10, 0xB8, 0xFF})
	return ill, immune
}

// unlike returns the first choice that is plainly not an animal's ink, or else the least like any.
func (l Legend) unlike(choices ...color.NRGBA) (best color.NRGBA) {
	const plain = 100 * 100
	farthest := -1
	for _, c := range choices {
		nearest := plain
		for _, e := range l {
			if dr, dg, db := int(c.R)-int(e.Ink.R), int(c.G)-int(e.Ink.G), int(c.B)-int(e.Ink.B); !e.Plant {
				nearest = min(nearest, dr*dr+dg*dg+db*db)
			}
		}
		if nearest > farthest {
			best, farthest = c, nearest
		}
	}
	return best
}
