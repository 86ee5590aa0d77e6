// Package browsertest opens pages in headless browsers. A [Window] does the same few things
// in Chromium and in Firefox, and a [Page] does anything in Chromium.
package browsertest

import (
	"fmt"
	"image"
	"os"
	"testing"
	"time"
)

// giveUpAfter only keeps a broken page from hanging a test. It is not a bound on speed.
const giveUpAfter = 45 * time.Second

// An Opener opens a page until the end of a test, which fails if the page throws an exception.
type Opener func(t testing.TB, url string, width, height int) Window

// Firefox starts Firefox until the end of the test, which it skips as [Start] does.
func Firefox(t testing.TB) Opener { return startFirefox(t).open }

// A driver works one tab of one browser.
type driver interface {
	evaluate(promiseOfString string) (string, error)
	resize(width, height int) error
	drag(from, to image.Point) error
	press(key rune) error
	screenshot() ([]byte, error)
}

// A Window is a tab in any browser. Its methods fail the test if they fail.
type Window struct {
	t      testing.TB
	driver driver
}

func (w Window) check(err error) {
	if w.t.Helper(); err != nil {
		w.t.Fatal(err)
	}
}

// Ask returns the value of a JavaScript expression, which may use await, as a string.
func (w Window) Ask(expression string) string {
	w.t.Helper()
	value, err := w.driver.evaluate("(async () => String(await (" + expression + ")))()")
	w.check(err)
	return value
}

// AwaitTrue waits until a JavaScript expression is true.
func (w Window) AwaitTrue(expression string) {
	w.t.Helper()
	for deadline := time.Now().Add(giveUpAfter); w.Ask("Boolean("+expression+")") != "true"; time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.t.Fatalf("gave up waiting for %s on a page that says %.600q", expression, w.Ask("document.body.innerText"))
		}
	}
}

// Await waits until the visible text of what a CSS selector finds contains want.
func (w Window) Await(selector, want string) {
	w.t.Helper()
	w.AwaitTrue(fmt.Sprintf(`(e => e?.checkVisibility() && e.innerText.includes(%q))(document.querySelector(%q))`, want, selector))
}

// Resize sets the size of the page, in CSS pixels.
func (w Window) Resize(width, height int) {
	w.t.Helper()
	w.check(w.driver.resize(width, height))
	w.AwaitTrue(fmt.Sprintf("innerWidth === %d && innerHeight === %d", width, height))
}

// DragMouse presses the mouse in the middle of what a CSS selector finds, moves it, and lets go.
func (w Window) DragMouse(selector string, by image.Point) {
	w.t.Helper()
	at := w.middleOf(selector)
	w.check(w.driver.drag(at, at.Add(by)))
}

// ClickNear clicks at some distance from the middle of what a CSS selector finds.
func (w Window) ClickNear(selector string, off image.Point) {
	w.t.Helper()
	at := w.middleOf(selector).Add(off)
	w.check(w.driver.drag(at, at))
}

func (w Window) middleOf(selector string) (at image.Point) {
	w.t.Helper()
	middle := w.Ask(fmt.Sprintf(`(b => [b.x + b.width / 2, b.y + b.height / 2].map(Math.round))(document.querySelector(%q).getBoundingClientRect())`, selector))
	_, err := fmt.Sscanf(middle, "%d,%d", &at.X, &at.Y)
	w.check(err)
	return at
}

// ClickOn clicks in the middle of what a CSS selector finds.
func (w Window) ClickOn(selector string) {
	w.t.Helper()
	w.ClickNear(selector, image.Point{})
}

// PressKeys presses the keys of some characters in turn.
func (w Window) PressKeys(keys string) {
	w.t.Helper()
	for _, key := range keys {
		w.check(w.driver.press(key))
	}
}

// SavePicture saves a screenshot.
func (w Window) SavePicture(path string) {
	w.t.Helper()
	picture, err := w.driver.screenshot()
	w.check(err)
	w.check(os.WriteFile(path, picture, 0o600))
}
