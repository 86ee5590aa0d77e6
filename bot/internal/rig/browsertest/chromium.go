package browsertest

import (
	"errors"
	"image"
	"os"
	"sync"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
)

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
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1").
		// Even with no window, Chromium would start renderers for its own toolbar, and spare ones.
		Append("disable-features", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess")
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

// Stranger returns a browser that shares no cookie with this one, and takes any certificate.
func (b Browser) Stranger(t testing.TB) Browser {
	t.Helper()
	other, err := b.rod.Incognito()
	if err == nil {
		err = other.IgnoreCertErrors(true)
	}
	if err != nil {
		t.Fatal(err)
	}
	return Browser{other}
}

// A Page is a tab. Its Must methods fail the test.
type Page struct {
	*rod.Page
	Window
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
	p := Page{tab.Timeout(giveUpAfter).WithPanic(func(v any) { t.Fatal(v) }), Window{t, chromiumTab{tab}}}
	p.MustSetViewport(width, height, 1, false).MustNavigate(url).MustWaitLoad()
	return p
}

// Prefer sets a media feature, such as "prefers-color-scheme".
func (p Page) Prefer(feature, value string) {
	p.t.Helper()
	features := []*proto.EmulationMediaFeature{{Name: feature, Value: value}}
	if err := (proto.EmulationSetEmulatedMedia{Features: features}).Call(p.patient()); err != nil {
		p.t.Fatal(err)
	}
}

// patient returns the tab with the whole of giveUpAfter ahead of it.
func (p Page) patient() *rod.Page { return p.Context(p.t.Context()).Timeout(giveUpAfter) }

// A chromiumTab is the driver of a [Page].
type chromiumTab struct{ page *rod.Page }

func (c chromiumTab) evaluate(expression string) (string, error) {
	result, err := c.page.Timeout(giveUpAfter).Evaluate(rod.Eval("() => " + expression).ByPromise())
	if err != nil {
		return "", err
	}
	return result.Value.Str(), nil
}

func (c chromiumTab) resize(width, height int) error {
	return c.page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: width, Height: height, DeviceScaleFactor: 1})
}

func (c chromiumTab) drag(from, to image.Point) error {
	mouse, left := c.page.Mouse, proto.InputMouseButtonLeft
	at := func(p image.Point) proto.Point { return proto.Point{X: float64(p.X), Y: float64(p.Y)} }
	return errors.Join(mouse.MoveTo(at(from)), mouse.Down(left, 1), mouse.MoveTo(at(to)), mouse.Up(left, 1))
}

func (c chromiumTab) press(key rune) error { return c.page.Keyboard.Type(input.Key(key)) }

func (c chromiumTab) screenshot() ([]byte, error) { return c.page.Screenshot(false, nil) }
