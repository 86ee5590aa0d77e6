package slack_test

import (
	"bytes"
	"image/png"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakeslack"
)

func TestOneUploadIsOneRequestInAnyOrder(t *testing.T) {
	for _, order := range []string{
		"app_mention file_shared message", "app_mention message file_shared", "file_shared app_mention message",
		"file_shared message app_mention", "message app_mention file_shared", "message file_shared app_mention",
	} {
		t.Run(order, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				s, _ := open(t)
				s.Order(strings.Fields(order)...)
				s.AfterMention("ann", "class", "load", "Life world", glider)
				s.Redeliver()
				s.AwaitAcks()
				s.stop()
				if got := s.Log().Since(1); len(got) != 1 || s.Calls(fakeslack.Download) != 1 {
					t.Errorf("%d downloads, and the bot said %+v", s.Calls(fakeslack.Download), got)
				}
			})
		})
	}
}

func TestAMentionThatComesAloneIsAnswered(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.Order("app_mention")
		s.AfterMention("ann", "class", "step", "step 1")
	})
}

func TestDrops(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		offer := s.After("Press Load", func() { s.Say("ann", "class", "here is mine", glider) })
		s.seen(s.AfterPress("bob", offer, "Load", "Life world"), "class", "")
		s.seen(s.After("Life world", func() { s.Drop("ann", fake.Direct, glider) }), fake.Direct, "ann")
		faulty := fake.File{Name: "a.rle", Data: []byte("x = 3, y = 3, rule = JvN29\no!")}
		s.seen(s.After("JvN29", func() { s.Drop("ann", "class", faulty) }), "class", "ann")
		s.AfterSlash("ann", "class", "load", "direct message")
	})
}

func TestOurOwnUploadsAreNotLoaded(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.AfterSlash("ann", "class", "export world", "")
		s.Eventually("the text follows the file", func() bool { return s.Log().Len() == 3 })
		s.AwaitAcks()
		s.stop()
		if s.shared(); s.Calls(fakeslack.Download) > 0 {
			t.Error("the bot downloaded its own file")
		}
	})
}

func TestFaultyDownloads(t *testing.T) {
	const elsewhere = "http://127.0.0.1:2" // The fake network fails the test if this is dialled.
	for want, fault := range map[string]http.HandlerFunc{
		"files:read":    fakeslack.SignInPage,
		"own file host": http.RedirectHandler(elsewhere, http.StatusFound).ServeHTTP,
		"error 503":     fakeslack.Status(http.StatusServiceUnavailable),
		"8 MiB": func(w http.ResponseWriter, _ *http.Request) {
			for line := strings.Repeat("o", 1<<16); ; { // for as long as the bot reads
				if _, err := io.WriteString(w, line); err != nil {
					return
				}
			}
		},
	} {
		t.Run(want, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				s, _ := open(t)
				s.Fail(fakeslack.Download, fault)
				s.seen(s.AfterMention("ann", "class", "load", want, glider), "class", "ann")
				s.AtStep(0)
			})
		})
	}
}

func TestAPictureHasAltTextAndStaysInItsThread(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.Fail(fakeslack.Upload, fakeslack.Status(http.StatusBadGateway))
		s.AfterMention("ann", "class/art", "show picture", "step 0")
		m := s.shared()
		s.seen(m, "class/art", "")
		if _, err := png.Decode(bytes.NewReader(m.Files[0].Data)); err != nil || !strings.Contains(m.Files[0].Alt, "Zoomies") {
			t.Errorf("alt text %q, error %v", m.Files[0].Alt, err)
		}
	})
}

func TestPrivateFilesGoToDirectMessages(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.MakeHost("admin")
		s.AfterSlash("admin", "class", "room mode host", "host mode")
		s.seen(s.AfterSlash("ann", "class", "export csv", "in a direct message"), "class", "ann")
		s.seen(s.shared(), fake.Direct, "ann")
	})
}

func TestTwoClassesGetTheirInputAtOnceAndAgain(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		const students = 60
		s, _ := open(t)
		s.MakeHost("admin")
		task := s.AfterSlash("admin", "class", "homework set", "Homework")
		getInput := task.Buttons[slices.IndexFunc(task.Buttons, func(b fake.Button) bool { return b.Label == "Get input" })]
		var calls []int
		for range 2 {
			seen := s.Log().Len()
			for i := range students {
				s.Press(student(i), task, getInput)
			}
			time.Sleep(10 * time.Second)
			served := map[string]bool{}
			for _, m := range s.Log().Since(seen) {
				if m.Channel == fake.Direct && len(m.Files) == 1 {
					served[m.Only] = true
				}
			}
			if len(served) != students {
				t.Fatalf("%d of %d students have the input", len(served), students)
			}
			calls = append(calls, s.Calls("conversations.open")+s.Calls("chat.postMessage"))
			time.Sleep(time.Minute) // Slack takes only 100 files a minute.
		}
		if calls[1] != calls[0] {
			t.Errorf("the second time, Slack was asked %d more times for a channel", calls[1]-calls[0])
		}
	})
}

func TestTheTextArrivesAndSaysWhyItsFileDidNot(t *testing.T) {
	for want, arrange := range map[string]func(*school){
		"eco doctor":   func(s *school) { s.Withhold("files:write") },
		"/invite @eco": func(s *school) { s.Kick("class") },
		"file_uploads_disabled": func(s *school) {
			s.Fail("files.getUploadURLExternal", fakeslack.Refuse("file_uploads_disabled"))
		},
		"Try again": func(s *school) {
			s.Fail(fakeslack.Upload, fakeslack.HangUp, fakeslack.HangUp, fakeslack.HangUp, fakeslack.HangUp)
		},
	} {
		t.Run(want, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				s, _ := open(t)
				arrange(s)
				if m := s.AfterSlash("ann", "class", "show picture", want); !strings.Contains(m.Text, "step 0") {
					t.Errorf("the board is missing from %q", m.Text)
				}
			})
		})
	}
}

func TestStepsOnAZoomedBoardLeaveItTheLastMessage(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := prepare(t)
		s.start()
		board := s.AfterSlash("teacher", "class", "new predator size=100 seed=1", "step 0")
		s.shared()
		for _, want := range []string{"step 1 ", "step 2 "} {
			board = s.AfterPress("ann", board, "Step", want)
		}
		if s.shared(); !board.Edit || !strings.Contains(board.Text, "`/eco show`") {
			t.Errorf("the board should say how to get its picture:\n%s", board.Text)
		}
	})
}
