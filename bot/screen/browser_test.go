package screen

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"

	"ecobot/bot/internal/card"
	"ecobot/bot/internal/rig/browsertest"
	"ecobot/sim"
)

// A site serves a stage over real HTTP, and can pretend to be down.
type site struct {
	*stage
	*httptest.Server
	hub  *hub
	down atomic.Bool
}

func newSite(t testing.TB, display Display) *site {
	s := new(site)
	s.stage, s.hub = newStage(display)
	handler := s.hub.handler()
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.RequestURI+r.Referer(), goodToken) {
			t.Errorf("the token is in the URL or the referrer of %s", r.RequestURI)
		}
		if s.down.Load() {
			http.Error(w, "down", http.StatusBadGateway)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		s.end()
		s.Close()
	})
	return s
}

func (s *site) link() string { return s.URL + Path + "#" + goodToken }

// The camera is read through the page's own module, which loads only once.
const camera = `(await import("./field.js")).camera`

func TestInChromium(t *testing.T) {
	browser := browsertest.Start(t)
	for name, test := range map[string]func(*testing.T, *site, browsertest.Page){
		"a world is drawn":      testDrawing,
		"text stays text":       testText,
		"the camera":            testCamera,
		"connections and links": testConnection,
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, Display{Invite: "No world yet.\nType `/eco new predator`."})
			p := browser.Open(t, s.link(), 960, 540)
			p.Await("#invite code", "/eco new predator")
			test(t, s, p)
		})
	}
}

func testDrawing(t *testing.T, s *site, p browsertest.Page) {
	display := worldScene(t, "predator size=10 zoomies=30 swoopies=4 seed=1", 3)
	s.set(display)
	p.Await("#step", "3")
	view := display.Views[0]
	p.Await("#standings", sim.Commas(view.Status.Species[0].Count))

	// Each cell must have its species' colour somewhere in its middle, and no other's.
	var want strings.Builder
	for _, c := range view.Cells {
		want.WriteByte(".#01"[c.Content])
	}
	p.AwaitTrue(`(() => {
		const canvas = document.querySelector("#field"), side = Math.min(canvas.width, canvas.height);
		const key = [...document.querySelectorAll("#standings path")].map(path => path.getAttribute("fill"));
		return Array.from({length: 100}, (_, i) => {
			const x = (canvas.width - side) / 2 + (i % 10 + 0.5) * side / 10, y = (canvas.height - side) / 2 + (Math.floor(i / 10) + 0.5) * side / 10;
			const pixels = canvas.getContext("2d").getImageData(x - side / 40, y - side / 40, side / 20, side / 20).data;
			const colors = [...pixels].map(v => v.toString(16).padStart(2, "0")).join("").match(/.{8}/g);
			return key.flatMap((color, n) => colors.includes(color.slice(1)) ? [n] : []).join() || ".";
		}).join("");
	})() === "` + want.String() + `"`)

	p.Prefer("prefers-color-scheme", "dark")
	p.AwaitTrue(`(c => c.getContext("2d").getImageData(0, c.height / 2, c.width, 1).data.every((v, i) => i % 4 === 3 || v < 250))(document.querySelector("#field"))`)
}

func testText(t *testing.T, s *site, p browsertest.Page) {
	const markup = `<img src=x onerror="throw 1"><b>bold</b>`
	display := worldScene(t, "predator seed=1", 0)
	display.Views[0].Status.Name, display.Views[0].Status.Species[0].Name = markup, markup
	display.Result = &Result{Result: card.Result{Title: markup + "\n```\n" + markup + "\n```"}}
	display.Round = &Round{View: card.View{Title: markup, Counted: true, Choices: []card.Choice{{Text: markup, Count: 7}, {Text: strings.Repeat("W", 200), Count: 2}}}, Deadline: time.Now().Add(90 * time.Minute)}
	s.set(display)
	for _, selector := range []string{"#about", "#standings", "#result", "#question", "#choices"} {
		p.Await(selector, markup)
	}
	p.Await("#choices .count", "7")
	p.Await("#countdown", "1 h 2")
	p.MustSetViewport(320, 640, 1, true)
	p.AwaitTrue(`innerWidth === 320 && document.documentElement.scrollWidth === 320 && !document.querySelector("img")`)
}

func testCamera(t *testing.T, s *site, p browsertest.Page) {
	p.Prefer("prefers-reduced-motion", "reduce")
	s.set(worldScene(t, "life pattern=glider", 0))
	p.Await("#step", "0")
	s.set(worldScene(t, "life pattern=glider", 40))
	p.AwaitTrue(camera + `.pose.x > 8 && ` + camera + `.pose.y > 8`)

	scale := p.MustEval(`async () => ` + camera + `.pose.scale`).String()
	p.Keyboard.MustType(input.Equal, input.ArrowLeft)
	p.AwaitTrue(`!` + camera + `.following && ` + camera + `.pose.scale > 1.4 * ` + scale)
	p.MustElement("#follow").MustType(input.Enter)
	p.AwaitTrue(camera + `.following && ` + camera + `.pose.scale === ` + scale)

	x := p.MustEval(`async () => ` + camera + `.pose.x`).String()
	p.Mouse.MustMoveTo(200, 200).MustDown("left").MustMoveTo(260, 200).MustUp("left")
	p.AwaitTrue(camera + `.pose.x < ` + x + ` - 1`)
	p.Keyboard.MustType(input.KeyF)
	p.AwaitTrue(`document.fullscreenElement`)
}

func testConnection(t *testing.T, s *site, p browsertest.Page) {
	s.down.Store(true)
	s.CloseClientConnections()
	p.Await("#connection", "The connection is lost")
	s.set(worldScene(t, "vitality seed=1", 7))
	s.down.Store(false)
	p.Await("#step", "7")
	p.AwaitTrue(`document.querySelector("#connection").innerText === ""`)

	s.end()
	p.Await("#invite", "This link has ended")
	p.AwaitTrue(`!document.querySelector("#field").checkVisibility()`)
}

// BenchmarkDrawing times the page's drawing of a frame of a 200×200 world at 1920×1080.
func BenchmarkDrawing(b *testing.B) {
	p := browsertest.Start(b).Open(b, newSite(b, worldScene(b, "predator size=200 seed=1", 100)).link(), 1920, 1080)
	p.Await("#step", "100")
	for b.Loop() {
		p.MustEval(`async () => {
			(await import("./field.js")).redraw();
			await new Promise(requestAnimationFrame);
		}`)
	}
}
