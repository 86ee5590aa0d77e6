package web_test

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"image"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"ecobot/bot/internal/rig/browsertest"
	"ecobot/bot/internal/rig/fake"
)

// A device is one person's browser. A phone is worked by touch.
type device struct {
	browsertest.Page
	t       *testing.T
	isPhone bool
}

func laptop(t *testing.T, b browsertest.Browser, link string) device {
	return device{b.Stranger(t).Open(t, link, 1366, 768), t, false}
}

func phone(t *testing.T, b browsertest.Browser, link string) device {
	d := device{b.Stranger(t).Open(t, link, 390, 750), t, true}
	check(t, proto.EmulationSetTouchEmulationEnabled{Enabled: true}.Call(d))
	return d
}

// find waits for a control that starts with a text, inside what a CSS selector finds, and names it "it".
func (d device) find(within, text string) {
	d.t.Helper()
	d.AwaitTrue(fmt.Sprintf(`window.it = [...document.querySelectorAll(%q)].find(e => e.checkVisibility() && !e.ariaBusy && e.innerText.startsWith(%q))`, within+" :is(button, summary, li[role])", text))
}

// at returns a place on "it", as shares of its size, once that is in sight.
func (d device) at(x, y float64) (p proto.Point) {
	d.t.Helper()
	_, err := fmt.Sscanf(d.Ask(fmt.Sprintf(`(it.scrollIntoView({block: "center"}), (b => [b.x + b.width * %v, b.y + b.height * %v])(it.getBoundingClientRect()))`, x, y)), "%g,%g", &p.X, &p.Y)
	check(d.t, err)
	return p
}

func (d device) tap(p proto.Point) {
	if d.isPhone {
		d.Touch.MustTap(p.X, p.Y)
	} else {
		d.Mouse.MustMoveTo(p.X, p.Y).MustClick(proto.InputMouseButtonLeft)
	}
}

func (d device) press(within, text string) {
	d.t.Helper()
	d.find(within, text)
	d.tap(d.at(0.5, 0.5))
}

func (d device) pick(selector string) {
	d.t.Helper()
	d.AwaitTrue(fmt.Sprintf(`(window.it = document.querySelector(%q))?.checkVisibility() && it.complete !== false`, selector))
}

func (d device) fill(selector, text string) {
	d.t.Helper()
	d.pick(selector)
	d.tap(d.at(0.5, 0.5))
	d.AwaitTrue(`document.activeElement === it && (it.select(), true)`)
	d.MustInsertText(text)
}

func (d device) drag(from, to proto.Point) {
	d.Touch.MustStart(&proto.InputTouchPoint{X: from.X, Y: from.Y}).
		MustMove(&proto.InputTouchPoint{X: (from.X + to.X) / 2, Y: (from.Y + to.Y) / 2}).
		MustMove(&proto.InputTouchPoint{X: to.X, Y: to.Y})
	time.Sleep(150 * time.Millisecond) // A finger that lifts while moving flings, and the next tap only stops that.
	d.Touch.MustEnd()
}

// tabTo presses Tab until the control with a text has the focus.
func (d device) tabTo(text string) {
	d.t.Helper()
	d.find("body", text)
	for tabs := 0; d.Ask(`document.activeElement === it`) != "true"; tabs++ {
		if d.Keyboard.MustType(input.Tab); tabs == 40 {
			d.t.Fatalf("Tab never reaches %q", text)
		}
	}
}

func (d device) join(name string) device {
	d.t.Helper()
	d.fill("#name", name)
	d.press("#door", "Join")
	d.Await("#me", name)
	return d
}

// snap wants nothing wider than the window. It saves a light and a dark picture if ECO_SCREENSHOTS names a folder.
func (d device) snap(name string) {
	d.t.Helper()
	if wide := d.Ask(`[...document.querySelectorAll("body *")].find(e => e.checkVisibility() && e.getBoundingClientRect().right > innerWidth + 1)?.outerHTML ?? ""`); wide != "" {
		d.t.Errorf("%s: this runs off the page: %.200s", name, wide)
	}
	if folder := os.Getenv("ECO_SCREENSHOTS"); folder != "" {
		for _, scheme := range []string{"dark", "light"} {
			d.Prefer("prefers-color-scheme", scheme)
			time.Sleep(400 * time.Millisecond)
			d.MustScreenshot(filepath.Join(folder, name+"-"+scheme+".png"))
		}
	}
}

func TestInChromium(t *testing.T) {
	t.Parallel()
	browser := browsertest.Start(t)
	for name, test := range map[string]func(*testing.T, browsertest.Browser, *school){
		"a first class": aFirstClass, "a lesson behind nginx": aLessonBehindNginx, "hands on": handsOn,
	} {
		t.Run(name, func(t *testing.T) {
			test(t, browser, openSchool(t, fake.Loopback, filepath.Join(t.TempDir(), "eco.db")))
		})
	}
}

// aFirstClass types no command. Ann has a phone, and Bob only a keyboard.
func aFirstClass(t *testing.T, browser browsertest.Browser, s *school) {
	teacher := laptop(t, browser, s.server.URL+s.Teacher)
	teacher.Await("#host-bar", codeIn(s.Students))
	teacher.find("#desk", "Predator")
	teacher.snap("teacher-start")
	if address := teacher.Ask("location.href"); strings.Contains(address, "#") {
		t.Errorf("the secret is still in the address %s", address)
	}
	projector := laptop(t, browser, teacher.Ask(`document.querySelector("#host-bar a.button").href`))
	projector.Await("#joining", codeIn(s.Students))
	projector.snap("projector-joining")

	ann := phone(t, browser, s.server.URL+s.Students)
	ann.Await("#door", "Your name")
	ann.snap("phone-name")
	ann.join("Ann").Await("#waiting", "You are in")
	if size, _ := strconv.Atoi(ann.Ask(`performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)`)); size < 10_000 || size > 150_000 {
		t.Errorf("the first load took %d bytes", size)
	} else {
		t.Logf("the first load took %d bytes", size)
	}
	bob := laptop(t, browser, s.server.URL)
	enter := func(text string) { bob.MustInsertText(text).Keyboard.MustType(input.Enter) }
	bob.AwaitTrue(`document.activeElement.id === "code"`)
	bob.snap("laptop-code")
	wait := bob.WaitNavigation(proto.PageLifecycleEventNameLoad)
	enter(strings.ToLower(codeIn(s.Students)))
	wait()
	bob.AwaitTrue(`document.activeElement?.id === "name"`)
	enter("ann")
	bob.Await("#refusal", "taken")
	enter("e Bob")
	bob.Await("#me", "anne Bob")
	teacher.Await("#host-bar", "2 joined")

	teacher.press("#desk", "Meadow")
	teacher.press("#tools", "Play")
	ann.AwaitTrue(`Number(document.querySelector("#step").innerText) > 0`)
	ann.snap("phone-world")
	teacher.press("#tools", "Vote")
	ann.press("#round", "step 50")
	ann.Await("#yours", "Your vote is for step 50")
	bob.tabTo("step 50")
	teacher.Await("#round", "1 voted")
	bob.Await("#round", "1 voted")
	bob.Keyboard.MustType(input.Enter)
	projector.Await("#stage", "2 voted")
	for name, d := range map[string]device{"phone": ann, "laptop": bob, "teacher": teacher, "projector": projector} {
		d.snap(name + "-ballot")
	}
	teacher.press("#round", "Close")
	ann.Await("#told", "won")

	teacher.press("#host-bar", "Lock")
	projector.AwaitTrue(`!document.querySelector("#joining").checkVisibility()`)
	teacher.press("#desk", "People")
	teacher.press("#desk", "Ann")
	teacher.snap("teacher-people")
	teacher.Ask(`window.confirm = () => true`)
	teacher.press("#desk", "Remove")
	ann.Await("#door", "You are not in this class")
}

// aLessonBehindNginx has eco restart while a student is writing.
func aLessonBehindNginx(t *testing.T, browser browsertest.Browser, s *school) {
	s.public = startNginx(t, s.server.URL)
	s.restart()
	teacher, ann := laptop(t, browser, s.public+s.Teacher), phone(t, browser, s.public+s.Students).join("Ann")
	bob := s.student("Bob")

	teacher.press("#desk", "Lessons")
	teacher.press("#desk", "Natural selection\nMoths")
	teacher.Await(".next-bar", "STEP 1 OF")
	teacher.find("#desk", "Next")
	teacher.Ask(`[it.click(), it.click()]`)
	teacher.Await(".next-bar", "STEP 2 OF")
	ann.Await("#title", "Moths")
	teacher.snap("teacher-lesson")
	for !strings.Contains(teacher.Ask(`document.querySelector("#asked").innerText`), "WRITTEN") {
		before := teacher.Ask(`document.querySelector(".next-bar").innerText`)
		teacher.press("#desk", "Next")
		teacher.AwaitTrue(fmt.Sprintf(`(now => now !== %q && now.includes("ANSWERING") === document.querySelector("#round").checkVisibility())(document.querySelector(".next-bar").innerText)`, before))
	}

	ann.fill("#yours textarea", "Birds eat <b>the moths</b>")
	bob.say("answer They get sooty", "answer")
	teacher.Await(".answers", "Bob They get sooty")
	ann.Await("#round", "1 answer")
	ann.MustInsertText(" that stand out.")
	ann.snap("phone-writing")
	ann.MustReload().MustWaitLoad()
	s.stop()
	ann.Await("#connection", "The connection is lost")
	s.start()
	ann.Await("#round", "1 answer")
	ann.find("#yours", "Send")
	s.stop()
	ann.tap(ann.at(0.5, 0.5))
	s.start()
	teacher.Await(".answers", "Ann Birds eat <b>the moths</b> that stand out.")
	teacher.press(".answers", "Show")
	ann.Await("#told", "They get sooty")
	teacher.snap("teacher-answers")
	if notes, page := teacher.Ask(`document.querySelector(".lesson li p").innerText`), ann.Ask("document.body.textContent"); len(notes) < 20 || strings.Contains(page, notes) {
		t.Errorf("the notes are %q, and the student's page says %q", notes, page)
	}

	teacher.press("#desk", "Save")
	teacher.press("#desk", "Answers")
	teacher.pick("#sheet a.download")
	if csv := teacher.Ask(`atob(it.href.split(",")[1])`); !strings.Contains(csv, ",Ann,") || !strings.Contains(csv, "They get sooty") {
		t.Errorf("the answers are %s", csv)
	}
}

func handsOn(t *testing.T, browser browsertest.Browser, s *school) {
	teacher, ann := laptop(t, browser, s.server.URL+s.Teacher), phone(t, browser, s.server.URL+s.Students).join("Ann")

	file := filepath.Join(t.TempDir(), "block.rle")
	check(t, os.WriteFile(file, []byte("x = 2, y = 2\n2o$2o!\n"), 0o600))
	ann.MustElement("#picker").MustSetFiles(file)
	ann.fill("#line", "loa")
	ann.press("#offers", "load")
	ann.press("#command", "Run")
	ann.Await("#standings", "4")
	ann.press("#sheet", "×")
	ann.press("#tools", "Draw cells")
	ann.pick("#field canvas")
	ann.drag(ann.at(0.1, 0.1), ann.at(0.5, 0.1))
	teacher.Await("#messages", "edited")

	s.teacher.say("new ecosystem scenario=arena seed=1", "")
	ann.press("#tools", "Draw walls")
	ann.pick("#field canvas")
	ann.drag(ann.at(0.2, 0.5), ann.at(0.8, 0.5))
	ann.Await("#key", "all")
	ann.press("#tools", "Draw walls")
	ann.pick("#field canvas")
	ann.tap(ann.at(0.3, 0.3))
	ann.Await("#spot", "Add here")
	ann.snap("phone-tapped")

	teacher.press("#desk", "Options")
	teacher.pick(".slider input")
	teacher.tap(teacher.at(0.7, 0.5))
	ann.Await("#messages", "Now "+teacher.Ask(`it.parentNode.querySelector("bdi").innerText + "=" + it.value`))
	teacher.snap("teacher-options")

	s.teacher.say("species contest here steps=2", "")
	ann.press("#round", "Design")
	ann.fill("#yours input", "Fluffles")
	ann.snap("phone-design")
	ann.press("#yours", "Send")
	ann.Await("#yours", "Your design is in")
	teacher.press("#round", "Close")
	ann.Await("#mine", "Fluffles")
	ann.Await("#me", "3 points")
	ann.snap("phone-result")

	s.teacher.say("new ecosystem scenario=peppered size=10 moths-start=100 birds-start=0 colour-start=0% seed=1", "")
	ann.press("#key", "Genotypes")
	ann.Await("#key", "Aa")
	ann.pick("#field canvas")
	ann.tap(ann.at(0.35, 0.35))
	ann.Await("#spot", "Colour aa")
	ann.snap("phone-genotypes")

	for _, line := range []string{"new ecosystem scenario=moths size=10 moths-start=100 birds-start=0 seed=1", "lab hunt moths rounds=1"} {
		s.teacher.say(line, "")
	}
	ann.press("#round", "Hunt")
	ann.pick("#yours img")
	ann.snap("phone-hunt")
	grid := s.student("Bob").say("lab mine", "Take the first").Files[0].Grid
	square := grid.Box.Min.Add(image.Pt(grid.Box.Dx()*3/(2*grid.Cols), grid.Box.Dy()*5/(2*grid.Rows)))
	size := func(side string) float64 {
		n, _ := strconv.ParseFloat(ann.Ask("it.natural"+side), 64)
		return n
	}
	ann.tap(ann.at(float64(square.X)/size("Width"), float64(square.Y)/size("Height")))
	ann.Await("#yours", "You caught the one at B3")

	teacher.press("#round", "Cancel")
	ann.AwaitTrue(`!document.querySelector("#round").checkVisibility()`)
	s.teacher.say("lab quadrats moths", "")
	ann.press("#round", "My square")
	ann.pick(`#yours [type="range"]`)
	ann.drag(ann.at(0.5, 0.5), ann.at(1, 0.5))
	ann.snap("phone-quadrat")
	ann.press("#yours", "Send")
	ann.Await("#yours", "You counted 25")
}

// startNginx serves an origin over HTTPS, under a prefix, and returns that address. Its
// location is the one that docs/browser.md gives.
func startNginx(t *testing.T, origin string) string {
	nginx, err := exec.LookPath("nginx")
	if err != nil {
		nginx, err = exec.LookPath("/usr/sbin/nginx") // Debian leaves that folder off most users' paths.
	}
	if err != nil {
		t.Skip("needs nginx")
	}
	// This server lends its certificate, and finds a free port.
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	certificate, address, folder := lender.TLS.Certificates[0], lender.Listener.Addr().String(), t.TempDir()
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	check(t, err)
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	check(t, os.WriteFile(filepath.Join(folder, "tls.pem"), both, 0o600))
	check(t, os.WriteFile(filepath.Join(folder, "nginx.conf"), fmt.Appendf(nil, `
		daemon off; master_process off; pid nginx.pid; events {}
		http {
			access_log off;
			client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
			server {
				listen %s ssl; ssl_certificate tls.pem; ssl_certificate_key tls.pem;
				location /eco/ {
					proxy_pass %s/;
					proxy_set_header X-Forwarded-For $remote_addr;
					client_max_body_size 10m;
				}
			}
		}`, address, origin), 0o600))
	server := exec.CommandContext(t.Context(), nginx, "-p", folder, "-c", "nginx.conf", "-e", "error.log")
	check(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // It has been killed.
	if !fake.Eventually(time.Minute, func() bool {
		_, err := os.Stat(filepath.Join(folder, "nginx.pid")) // It writes that once it listens.
		return err == nil
	}) {
		log, _ := os.ReadFile(filepath.Join(folder, "error.log"))
		t.Fatalf("nginx did not start: %s", log)
	}
	return "https://" + address + "/eco"
}
