package screen_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"ecobot/bot/internal/rig/browsertest"
	"ecobot/bot/screen"
	"ecobot/render"
	"ecobot/sim"
)

func testGenotypes(t *testing.T, open browsertest.Opener) {
	const side = 20
	scenes := film(t, func(l *lesson) {
		l.host(fmt.Sprint("new ecosystem scenario=peppered seed=1 size=", side), "gene lip in=moths", "gene beak in=birds")
		l.keep("genes", 0)
		l.host("new predator seed=1")
		l.keep("none", 0)
	})
	view := scenes[0].display.World.Views[0]
	genes := sim.GenesOf(view.Status)
	source := screen.NewFakeSource(screen.Display{})
	w := open(t, serve(t, source).link("good"), 1024, 768)
	scenes[0].put(source, w, 1)
	w.Await("#key", "dark")
	w.AwaitTrue(`/AA0\.\d\d/.test(document.querySelector("#charts").textContent)`)

	// With the switch on, each cell has the colour that a picture of the same gene gives it.
	w.ClickOn("#key .switch")
	w.Await("#key", "Aa")
	for _, gene := range genes {
		w.Ask(fmt.Sprintf(`(s => { s.value = %q; s.dispatchEvent(new Event("change")); })(document.querySelector("#key select"))`, gene.Name))
		view.Genotypes = gene.Key
		sketch := render.NewSketch(view)
		var colors []string
		for _, look := range sketch.Cells {
			c := sketch.Dots[look].Color
			if look == 0 {
				c = sketch.Ground
			}
			colors = append(colors, fmt.Sprintf(`"%d, %d, %d, 255"`, c.R, c.G, c.B))
		}
		w.AwaitTrue(fmt.Sprintf(`(({canvas, camera: {sight, pose: {scale}}}) => [%s].every((color, i) => canvas.getContext("2d")
			.getImageData((i %% %d - sight.x) * scale, (Math.floor(i / %[2]d) - sight.y) * scale, scale, scale).data.join(", ").includes(color)))(%s)`,
			strings.Join(colors, ","), side, field))
	}
	w.AwaitTrue(countPixels + `(` + keyColors("#standings path") + `[0]) > 0`) // The lichen's icon is no longer sooty.
	w.ClickOn("#key .switch")
	w.Await("#key", "dark")

	// A tap gives the genes of that animal's species alone.
	var scale float64
	if _, err := fmt.Sscan(w.Ask(field+".camera.pose.scale"), &scale); err != nil {
		t.Fatal(err)
	}
	fromMiddle := func(n int) int { return int((float64(n-side/2) + 0.5) * scale) }
	for _, genotype := range sim.Genotypes() {
		i := slices.IndexFunc(view.Cells, func(c sim.Cell) bool { g, has := genes[1].In(c); return has && g == genotype })
		colour, _ := genes[0].In(view.Cells[i])
		w.ClickNear("#field canvas", image.Pt(fromMiddle(i%side), fromMiddle(i/side)))
		w.AwaitTrue(fmt.Sprintf(`document.querySelector("#field .tag").innerText === "Colour %v\nLip %v"`, colour, genotype))
	}

	// One that just misses is taken for the animal beside it.
	i := 0
	for view.Cells[i].Content > sim.FirstSpecies || view.Cells[i+1].Content != sim.FirstSpecies+1 || i%side == side-1 {
		i++
	}
	w.Ask(`document.querySelector("#field .tag").replaceChildren()`)
	w.ClickNear("#field canvas", image.Pt(fromMiddle(i%side)+int(scale/2)-3, fromMiddle(i/side)))
	w.Await("#field .tag", "Lip")

	scenes[1].put(source, w, 2)
	w.AwaitTrue(`!document.querySelector("#key .switch").checkVisibility() && !document.querySelector("#field .tag").checkVisibility()`)
}
