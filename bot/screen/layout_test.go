package screen_test

import (
	_ "embed"
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ecobot/bot/internal/rig/browsertest"
	"ecobot/bot/screen"
)

//go:embed testdata/faults.js
var listFaults string

var long = flag.Bool("long", false, "run every test in Firefox too, and measure every scene at every size")

// sizes are a projector, an old one, and a phone upright and on its side.
var sizes = []image.Point{{1920, 1080}, {1024, 768}, {390, 750}, {740, 340}}

// settled waits until the page has drawn, and has had the turns that it needs to arrange that.
const settled = `(async () => {
	for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
	document.getAnimations().forEach(animation => animation.finish());
})()`

// put shows a scene as a new world, and waits until the page has it.
func (s scene) put(source *screen.FakeSource, w browsertest.Window, id uint64) {
	d := s.display
	if d.Round != nil {
		d.Round = new(*d.Round)
		d.Round.Deadline = time.Now().Add(time.Minute)
	}
	if d.World == nil {
		source.Set(d)
		w.Await("main", s.texts[0])
		w.Ask(settled)
		return
	}
	d.World = new(*d.World)
	d.World.ID = id
	source.Set(d)
	w.AwaitTrue(fmt.Sprintf("%s.world?.id === %d", field, id))
	w.Ask(settled)
}

func testNothingIsCutOff(t *testing.T, open browsertest.Opener, scenes []scene) {
	source := screen.NewFakeSource(screen.Display{})
	w := open(t, serve(t, source).link("good"), 800, 600)
	for i, size := range sizes {
		w.Resize(size.X, size.Y)
		for j, s := range scenes {
			if !*long && j%len(sizes) != i {
				continue // The scenes take turns at the sizes.
			}
			s.put(source, w, uint64(i*len(scenes)+j))
			if faults := w.Ask(fmt.Sprintf("(%s)(%t)", listFaults, size.X < 800)); faults != "" {
				t.Errorf("%s at %v:\n%.300s", s.name, size, faults)
			}
			text := strings.ToLower(w.Ask("document.body.innerText"))
			for _, want := range s.texts {
				if !strings.Contains(text, strings.ToLower(want)) {
					t.Errorf("%s at %v does not say %.60q", s.name, size, want)
				}
			}
		}
	}
}

// TestGallery saves a picture of every scene in the folder that ECO_SCREENSHOTS names: in light
// and dark at 1920×1080, and in one of them at each other size.
func TestGallery(t *testing.T) {
	folder := os.Getenv("ECO_SCREENSHOTS")
	if folder == "" {
		t.Skip("needs ECO_SCREENSHOTS")
	}
	source := screen.NewFakeSource(screen.Display{})
	p := browsertest.Start(t).Open(t, serve(t, source).link("good"), 800, 600)
	id := uint64(0)
	for name, teach := range map[string]func(*lesson){"wordiest": holdTheWordiestRounds, "hard": showHardWorlds, "labs": holdLabs, "rest": showTheRest} {
		t.Run(name, func(t *testing.T) {
			scenes := film(t, teach)
			for i, size := range append(sizes, sizes[0]) {
				scheme := []string{"light", "light", "dark", "light", "dark"}[i]
				p.Prefer("prefers-color-scheme", scheme)
				p.Resize(size.X, size.Y)
				for _, s := range scenes {
					id++
					s.put(source, p.Window, id)
					p.SavePicture(filepath.Join(folder, fmt.Sprintf("%s-%d-%s.png", s.name, size.X, scheme)))
				}
			}
		})
	}
}
