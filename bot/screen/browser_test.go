package screen_test

import (
	"fmt"
	"image"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"ecobot/bot/internal/card"
	"ecobot/bot/internal/feed"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/bot/internal/rig/browsertest"
	"ecobot/bot/internal/work"
	"ecobot/bot/screen"
	"ecobot/render/graph"
	"ecobot/sim"
)

// The field is read through the page's own module, which loads only once.
const field = `(await import("./main.js")).field`

// A site serves a source over real HTTP, and can pretend to be down.
type site struct {
	*httptest.Server
	down atomic.Bool
	// script, if it is set, is put before the page's own.
	script atomic.Pointer[string]
}

func serve(t testing.TB, source screen.Source) *site {
	s, handler := new(site), screen.Handler(source, slog.New(slog.DiscardHandler))
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if token, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); token != "" && strings.Contains(r.RequestURI+r.Referer(), token) {
			t.Errorf("the token is in the URL or the referrer of %s", r.RequestURI)
		}
		switch script := s.script.Load(); {
		case s.down.Load():
			http.Error(w, "down", http.StatusBadGateway)
		case script != nil && strings.HasSuffix(r.URL.Path, "/main.js"):
			own := httptest.NewRecorder()
			handler.ServeHTTP(own, httptest.NewRequest(http.MethodGet, r.URL.Path, nil))
			w.Header().Set("Content-Type", "text/javascript")
			fmt.Fprint(w, *script, own.Body)
		default:
			handler.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(func() {
		s.down.Store(true)
		s.CloseClientConnections()
		s.Close()
	})
	return s
}

func (s *site) link(token string) string { return s.URL + screen.Path + "#" + token }

// A classroom is a real bot, with its screen open in a browser.
type classroom struct {
	*bottest.School
	*site
	browsertest.Window
}

// openClassroom types some commands as the teacher, and then opens the screen.
func openClassroom(t testing.TB, open browsertest.Opener, commands ...string) classroom {
	s := bottest.New(t)
	for _, command := range commands {
		s.Say(teacher, command).Has()
	}
	c := classroom{School: s, site: serve(t, feed.New(s.Store, work.NewPool(s.Work)))}
	c.Window = open(t, c.link(tokenOf(s)), 1024, 600)
	c.Await("#step", sim.Commas(s.Status().Step))
	c.Ask(settled)
	return c
}

func TestInChromium(t *testing.T) {
	browser := browsertest.Start(t)
	preferring := func(scheme string) browsertest.Opener {
		return func(t testing.TB, url string, width, height int) browsertest.Window {
			p := browser.Open(t, url, width, height)
			p.Prefer("prefers-color-scheme", scheme)
			return p.Window
		}
	}
	testThePage(t, preferring("light"))
	t.Run("black can be seen in the dark", func(t *testing.T) { testBlack(t, preferring("dark")) })
}

func TestInFirefox(t *testing.T) {
	if !*long {
		t.Skip("needs -long, since Firefox is slow to start")
	}
	testThePage(t, browsertest.Firefox(t))
}

func testThePage(t *testing.T, open browsertest.Opener) {
	scenes := slices.Concat(film(t, showHardWorlds), film(t, holdTheWordiestRounds), film(t, holdLabs))
	t.Run("nothing is cut off", func(t *testing.T) { testNothingIsCutOff(t, open, scenes) })
	t.Run("every species can be found", func(t *testing.T) { testStandings(t, open, scenes) })
	for name, test := range map[string]func(*testing.T, browsertest.Opener){
		"cells look like their key": testDrawing, "text stays text": testText, "the camera": testCamera, "genotypes": testGenotypes,
		"close-ups": testCloseUps, "connections and links": testConnection, "old browsers": testOldBrowsers,
	} {
		t.Run(name, func(t *testing.T) { test(t, open) })
	}
}

// countPixels is a function that counts the field's pixels of a CSS colour.
const countPixels = `(color => {
	const canvas = document.querySelector("#field canvas"), [r, g, b] = color.match(/\d+/g).map(Number);
	const data = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
	return data.filter((v, i) => i % 4 === 0 && v === r && data[i + 1] === g && data[i + 2] === b).length;
})`

// keyColors lists the colour at the bottom of each of some icons.
func keyColors(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].map(path => getComputedStyle(path).color)`, selector)
}

func testDrawing(t *testing.T, open browsertest.Opener) {
	c := openClassroom(t, open, "new predator size=10 zoomies=30 swoopies=4 seed=1", "step 3")
	var want strings.Builder
	for _, cell := range film(t, func(l *lesson) {
		l.host("new predator size=10 zoomies=30 swoopies=4 seed=1", "step 3")
		l.keep("", time.Second)
	})[0].display.World.Views[0].Cells {
		want.WriteByte(".#01"[cell.Content])
	}
	// Each cell must have its species' colour somewhere in its middle, and no other's.
	c.AwaitTrue(`(() => {
		const canvas = document.querySelector("#field canvas"), side = Math.min(canvas.width, canvas.height);
		return Array.from({length: 100}, (_, i) => {
			const x = (canvas.width - side) / 2 + (i % 10 + 0.25) * side / 10, y = (canvas.height - side) / 2 + (Math.floor(i / 10) + 0.25) * side / 10;
			const colors = canvas.getContext("2d").getImageData(x, y, side / 20, side / 20).data.join(", ");
			return ` + keyColors("#standings path") + `.flatMap((color, n) => colors.includes(color.slice(4, -1) + ", 255") ? [n] : []).join() || ".";
		}).join("");
	})() === "` + want.String() + `"`)

	// A rule's states, and the ill in cells too small for a shape, are each in the colour of their key.
	c.Say(teacher, "new life pattern=wireworld-diodes")
	c.Await("#key", "head")
	c.AwaitTrue(`(colors => new Set(colors).size === 3 && colors.every(` + countPixels + `))(` + keyColors("#key path:last-child") + `)`)
	c.Say(teacher, "new ecosystem scenario=outbreak size=150 seed=1")
	c.Await("#key", "immune")
	c.AwaitTrue(countPixels + `(` + keyColors("#key path") + `[0]) > 0`)
}

func testStandings(t *testing.T, open browsertest.Opener, scenes []scene) {
	s := scenes[slices.IndexFunc(scenes, func(s scene) bool { return s.name == "longest-podium" })]
	source := screen.NewFakeSource(screen.Display{})
	w := open(t, serve(t, source).link("good"), 1920, 1080)
	s.put(source, w, 1)
	w.Await("#standings .turn", "page 1 of")

	// Turning the pages brings every row into sight, with the place and the score that chat gives.
	seen := w.Ask(`(() => {
		const list = document.querySelector("#standings ol"), rows = new Set(), box = list.getBoundingClientRect();
		for (const _ of list.children) {
			for (const row of list.children) if ((b => b.left > box.left - 2 && b.right < box.right + 2)(row.getBoundingClientRect())) rows.add(row);
			document.querySelector("#standings .turn").click();
		}
		return [...rows].map(row => [".place", ".name", ".figure"].map(part => row.querySelector(part).innerText).join(" ")).join("\n");
	})()`)
	for _, p := range s.display.Result.Parts[len(s.display.Result.Parts)-1].Ranking {
		if want := fmt.Sprint(p.Place, " ", p.Entry, " ", sim.Commas(p.Score)); !slices.Contains(strings.Split(seen, "\n"), want) {
			t.Errorf("no page has %q among:\n%s", want, seen)
		}
	}

	w.Ask(`(async () => { while (document.querySelector("#standings ol").scrollLeft > 0) document.querySelector("#standings .turn").click(); })()`)
	grass := countPixels + `(` + keyColors("#standings li:last-child path") + `[0])`
	bright := w.Ask(grass)
	w.ClickOn("#standings li")
	w.AwaitTrue(grass + ` < ` + bright + ` / 2 && document.querySelector("#standings li [aria-pressed=true]")`)
	w.ClickOn("#standings li")
	w.AwaitTrue(grass + ` === ` + bright)
}

func testText(t *testing.T, open browsertest.Opener) {
	const markup = `<img src=x onerror="throw 1"><b>bold</b>`
	d := film(t, func(l *lesson) {
		l.host("new predator seed=1", "vote How many? 3 | 2 | 1 | 0 for=90m")
		l.keep("", 0)
	})[0].display
	d.Round.Deadline = time.Now().Add(90 * time.Minute)
	status := &d.World.Views[0].Status
	status.Title.Name, status.Species[0].Name = markup, markup
	d.Result = &screen.Result{Result: card.Result{Title: markup, Parts: []card.Part{
		{Bars: []card.Choice{{Text: markup, Count: 7}}},
		{Podium: []card.Place{{Place: 1, Name: "ليلى", Detail: "guessed 40"}}},
		{Graph: new(graph.Scatter(markup, "x", "y", []float64{1, 2}, []float64{3, 4}))},
	}}}
	w := open(t, serve(t, screen.NewFakeSource(d)).link("good"), 390, 750)
	for _, selector := range []string{"#title", "#standings", ".result h2", ".result .choices", ".result .chart", "#charts"} {
		w.Await(selector, markup)
	}
	w.Await(".podium bdi", "ليلى")
	w.Await(".countdown", "1 h ")
	if got := strings.Fields(w.Ask(`document.querySelector(".round .choices").innerText`)); !slices.Equal(got, []string{"3", "2", "1", "0"}) {
		t.Errorf("answers that are numbers are shown as %q", got)
	}
	w.AwaitTrue(`!document.querySelector("img") && document.querySelector(".result").offsetTop < document.querySelector("#field").offsetTop`)

	w.Resize(740, 340)
	w.Ask(settled)
	if w.Ask(`(({sight}) => Math.max(sight.x, sight.y) < 0.01)(`+field+`.camera)`) != "true" {
		t.Error("the world is cropped after the phone has turned")
	}
	w.AwaitTrue(`(b => b.top >= 0 && b.bottom <= 340 && Math.min(b.width, b.height) > 300)(document.querySelector("#field canvas").getBoundingClientRect())`)
}

func testCamera(t *testing.T, open browsertest.Opener) {
	const camera = field + ".camera"
	c := openClassroom(t, open, "new life pattern=glider", "step 40")
	c.AwaitTrue(camera + `.pose.x > 8 && ` + camera + `.pose.y > 8`)
	c.DragMouse("#field", image.Pt(1, 1))
	c.Ask(settled)
	c.AwaitTrue(camera + `.following`)

	scale := c.Ask(camera + `.pose.scale`)
	c.PressKeys("=")
	c.Await(".follow", "Not following")
	c.AwaitTrue(camera + `.pose.scale > 1.4 * ` + scale)
	c.ClickOn(".follow")
	c.AwaitTrue(camera + `.following`)

	c.DragMouse("#field", image.Pt(60, 0))
	c.Await(".follow", "Not following")
	c.Say(teacher, "new life pattern=acorn")
	c.Await("#step", "0")
	c.AwaitTrue(camera + `.following && ` + camera + `.sight.x <= 0 && ` + camera + `.sight.y <= 0 && ` + countPixels + `(` + keyColors("#standings path") + `[0]) > 0`)
}

// testCloseUps starts with a gun whose gliders reach further than one view has cells for.
func testCloseUps(t *testing.T, open browsertest.Opener) {
	c := openClassroom(t, open, "new life pattern=gosper-gun", "step 10000")
	const trueCells = `!document.querySelector("#key").innerText.includes("Zoomed out") && ` + countPixels
	alive := `(` + keyColors("#standings path") + `[0]) > 0`
	c.AwaitTrue(trueCells + alive)
	c.PressKeys("---------")
	c.Await("#key", "Zoomed out")
	c.Ask(`(f => { f.camera.pose = {x: 2000, y: 1986, scale: 6}; f.redraw(); })(` + field + `)`)
	c.AwaitTrue(trueCells + alive)
}

func testConnection(t *testing.T, open browsertest.Opener) {
	c := openClassroom(t, open, "new predator seed=1")
	c.down.Store(true)
	c.CloseClientConnections()
	c.Await("#connection", "The connection is lost")
	c.Say(teacher, "step 7")
	c.down.Store(false)
	c.Await("#step", "7")
	c.AwaitTrue(`document.querySelector("#connection").innerText === ""`)

	c.Say(teacher, "show screen off")
	c.Await("#invite", "This link has ended")
	c.AwaitTrue(`!document.querySelector("#field").checkVisibility()`)
}

func testOldBrowsers(t *testing.T, open browsertest.Opener) {
	d := film(t, func(l *lesson) {
		l.host("new predator seed=1")
		l.keep("", 0)
	})[0].display
	s := serve(t, screen.NewFakeSource(d))
	s.script.Store(new(`delete window.DecompressionStream; delete window.TextDecoderStream; delete window.structuredClone;
		for (const name of ["at", "findLast", "toReversed", "toSorted"]) delete Array.prototype[name];`))
	w := open(t, s.link("good"), 800, 600)
	w.Await("#charts", "Zoomies")
	w.AwaitTrue(`document.querySelector("#unable").hidden`)

	s.script.Store(new(`delete Date.parse;`))
	w = open(t, s.link("good"), 800, 600)
	w.Await("#unable", "cannot run in this browser")
	w.AwaitTrue(`document.querySelector("#connection").innerText === ""`)
}

func testBlack(t *testing.T, open browsertest.Opener) {
	c := openClassroom(t, open, "new ecosystem size=20 foxes-color=black seed=1")
	foxes := keyColors("#standings li:last-child path") + `[0]`
	c.AwaitTrue(countPixels + `(` + foxes + `) > 0 && Math.min(...` + foxes + `.match(/\d+/g)) > 110`)
}

// BenchmarkDrawing times the page's drawing of a frame of a 200×200 world at 1920×1080.
func BenchmarkDrawing(b *testing.B) {
	browser := browsertest.Start(b)
	open := func(t testing.TB, url string, _, _ int) browsertest.Window {
		return browser.Open(t, url, 1920, 1080).Window
	}
	c := openClassroom(b, open, "new predator size=200 seed=1", "step 100")
	for b.Loop() {
		c.Ask(`(` + field + `.redraw(), new Promise(requestAnimationFrame))`)
	}
}
