package browsertest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// firefoxPreferences keep it from looking up any host, and from starting processes that no test needs.
const firefoxPreferences = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("fission.autostart", false);
`

// A firefox is one running Firefox, which is driven by WebDriver BiDi. It is not safe for concurrent use.
type firefox struct {
	conn   *websocket.Conn
	lastID int
	thrown []string // by its pages, and not yet reported
}

// An object is the JSON of a command's parameters.
type object = map[string]any

// startFirefox is [Start] for Firefox.
func startFirefox(t testing.TB) *firefox {
	t.Helper()
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		path, err = exec.LookPath("firefox")
	}
	if testing.Short() || err != nil {
		t.Skip("needs Firefox, and no -short")
	}
	must := Window{t: t}.check
	profile := t.TempDir()
	must(os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600))
	cmd := exec.Command(path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0") //nolint:noctx // It is asked to close.
	cmd.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	log, err := cmd.StderrPipe()
	must(err)
	must(cmd.Start())
	f := new(firefox)
	t.Cleanup(func() {
		if f.conn == nil || f.call("browser.close", object{}, nil) != nil {
			_ = cmd.Process.Kill() // It may have gone already.
		}
		_ = cmd.Wait() // How it ends is no part of any test.
	})
	impatience := time.AfterFunc(giveUpAfter, func() { _ = cmd.Process.Kill() })
	address, listening := "", false
	for lines := bufio.NewScanner(log); !listening && lines.Scan(); {
		address, listening = strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on ")
	}
	if impatience.Stop(); !listening {
		t.Fatal("Firefox did not start")
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	f.conn, _, err = new(websocket.Dialer).Dial(address+"/session", nil)
	must(err)
	must(f.call("session.new", object{"capabilities": object{}}, nil))
	must(f.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil))
	return f
}

// call sends a command, and decodes its result unless that is nil.
func (f *firefox) call(method string, params object, result any) error {
	f.lastID++
	err := errors.Join(f.conn.SetReadDeadline(time.Now().Add(giveUpAfter)), f.conn.WriteJSON(object{"id": f.lastID, "method": method, "params": params}))
	for err == nil {
		var m struct {
			ID             int
			Error, Message string
			Result         json.RawMessage
			Params         struct{ Type, Level, Text string }
		}
		switch err = f.conn.ReadJSON(&m); {
		case m.Params.Type == "javascript" && m.Params.Level == "error":
			f.thrown = append(f.thrown, m.Params.Text)
		case m.Error != "":
			return fmt.Errorf("%s: %s: %s", method, m.Error, m.Message)
		case m.ID == f.lastID && result == nil:
			return nil
		case m.ID == f.lastID:
			return json.Unmarshal(m.Result, result)
		}
	}
	return err
}

func (f *firefox) open(t testing.TB, url string, width, height int) Window {
	t.Helper()
	tab := &firefoxTab{firefox: f}
	w := Window{t, tab}
	w.check(f.call("browsingContext.create", object{"type": "tab"}, tab))
	t.Cleanup(func() {
		w.check(f.call("browsingContext.close", object{"context": tab.Context}, nil))
		for _, text := range f.thrown {
			t.Error("exception:", text)
		}
		f.thrown = nil
	})
	w.check(tab.resize(width, height))
	w.check(f.call("browsingContext.navigate", object{"context": tab.Context, "url": url, "wait": "complete"}, nil))
	return w
}

type firefoxTab struct {
	*firefox
	Context string
}

func (f *firefoxTab) evaluate(expression string) (string, error) {
	var r struct {
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": expression, "target": object{"context": f.Context}, "awaitPromise": true}, &r)
	if r.ExceptionDetails.Text != "" {
		err = errors.New(r.ExceptionDetails.Text)
	}
	return r.Result.Value, err
}

func (f *firefoxTab) resize(width, height int) error {
	return f.call("browsingContext.setViewport", object{"context": f.Context, "viewport": object{"width": width, "height": height}}, nil)
}

func (f *firefoxTab) perform(device string, actions ...object) error {
	return f.call("input.performActions", object{"context": f.Context, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (f *firefoxTab) drag(from, to image.Point) error {
	move := func(p image.Point) object { return object{"type": "pointerMove", "x": p.X, "y": p.Y} }
	return f.perform("pointer", move(from), object{"type": "pointerDown", "button": 0}, move(to), object{"type": "pointerUp", "button": 0})
}

func (f *firefoxTab) press(key rune) error {
	return f.perform("key", object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
}

func (f *firefoxTab) screenshot() ([]byte, error) {
	var r struct{ Data []byte }
	err := f.call("browsingContext.captureScreenshot", object{"context": f.Context}, &r)
	return r.Data, err
}
