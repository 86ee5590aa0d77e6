// Package browsertest opens pages in headless Chromium, for tests of the screen.
package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
)

// giveUpAfter only keeps a broken page from hanging a test. It is not a bound on speed.
const giveUpAfter = 45 * time.Second

// A Browser is one running Chromium.
type Browser struct{ rod *rod.Browser }

// Start starts Chromium until the end of the test, which it skips under -short or
// where none is installed. The browser can reach no host but loopback.
func Start(t testing.TB) Browser {
	t.Helper()
	path, found := launcher.LookPath()
	if testing.Short() || !found {
		t.Skip("needs Chromium, and no -short")
	}
	l := launcher.New().Bin(path).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").Set("no-proxy-server").
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	address, err := l.Launch()
	if err != nil {
		t.Fatal(err)
	}
	b := rod.New().ControlURL(address).NoDefaultDevice()
	t.Cleanup(func() {
		l.Kill()
		l.Cleanup()
	})
	if err := b.Connect(); err != nil {
		t.Fatal(err)
	}
	return Browser{b}
}

// A Page is a tab. Its Must methods fail the test.
type Page struct {
	*rod.Page
	t testing.TB
}

// Open opens a page in a window of the given size. The test fails if the page
// throws an exception or breaks its content security policy.
func (b Browser) Open(t testing.TB, url string, width, height int) Page {
	t.Helper()
	tab, err := b.rod.Page(proto.TargetCreateTarget{})
	if err != nil {
		t.Fatal(err)
	}
	var listening sync.WaitGroup
	listening.Go(tab.Context(t.Context()).EachEvent(
		func(e *proto.RuntimeExceptionThrown) { t.Error("exception:", e.ExceptionDetails.Exception.Description) },
		func(e *proto.LogEntryAdded) {
			if e.Entry.Source == proto.LogLogEntrySourceSecurity {
				t.Error(e.Entry.Text)
			}
		},
	))
	t.Cleanup(func() {
		listening.Wait()
		_ = tab.Close() // The browser is about to go in any case.
	})
	p := Page{tab.Timeout(giveUpAfter).WithPanic(func(v any) { t.Fatal(v) }), t}
	p.MustSetViewport(width, height, 1, false).MustNavigate(url).MustWaitLoad()
	return p
}

// Await waits until the visible text of what a CSS selector finds contains want.
func (p Page) Await(selector, want string) {
	p.t.Helper()
	p.AwaitTrue(fmt.Sprintf(`(e => e?.checkVisibility() && e.innerText.includes(%q))(document.querySelector(%q))`, want, selector))
}

// AwaitTrue waits until a JavaScript expression is true.
func (p Page) AwaitTrue(expression string) {
	p.t.Helper()
	if err := p.patient().Wait(rod.Eval("async () => Boolean(" + expression + ")").ByPromise()); err != nil {
		p.t.Fatalf("waiting for %s: %v", expression, err)
	}
}

// Prefer sets a media feature, such as "prefers-color-scheme".
func (p Page) Prefer(feature, value string) {
	p.t.Helper()
	features := []*proto.EmulationMediaFeature{{Name: feature, Value: value}}
	if err := (proto.EmulationSetEmulatedMedia{Features: features}).Call(p.patient()); err != nil {
		p.t.Fatal(err)
	}
}

// Snap saves screenshots for a phone in the dark and for a projector, if ECO_SCREENSHOTS
// names a folder for them.
func (p Page) Snap(name string) {
	folder := os.Getenv("ECO_SCREENSHOTS")
	if folder == "" {
		return
	}
	save := func(file string, width, height int, scheme string) {
		page := p.patient().MustSetViewport(width, height, 1, width < height)
		p.Prefer("prefers-color-scheme", scheme)
		page.MustEval(`() => new Promise(done => setTimeout(done, 1200))`) // The camera and the bars glide.
		page.MustScreenshotFullPage(filepath.Join(folder, file+".png"))
	}
	save(name+"-phone", 390, 844, "dark")
	save(name, 1920, 1080, "light")
}

// patient returns the tab with the whole of giveUpAfter ahead of it.
func (p Page) patient() *rod.Page { return p.Context(p.t.Context()).Timeout(giveUpAfter) }
