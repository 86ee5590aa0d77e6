package terminal

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"ecobot/bot"
	"ecobot/persist"
)

// A window is enough of a terminal emulator to say what a person would see.
type window struct {
	t      *testing.T
	keys   *io.PipeWriter
	height int

	mu    sync.Mutex // guards the rest
	lines []string   // including those that have scrolled out of sight
	row   int
}

var output = regexp.MustCompile(`\x1b\[\??(\d*)([A-Za-z])|\n|[^\x1b\r\n]+`)

func (w *window) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, m := range output.FindAllStringSubmatch(string(p), -1) {
		switch n, _ := strconv.Atoi(m[1]); {
		case m[0] == "\n":
			if w.row++; w.row == len(w.lines) {
				w.lines = append(w.lines, "")
			}
		case m[2] == "":
			w.lines[w.row] += m[0]
		case m[2] == "A":
			w.row = max(w.row-n, len(w.lines)-w.height, 0)
		case m[2] == "K", m[2] == "J":
			if w.lines[w.row] = ""; m[2] == "J" {
				w.lines = w.lines[:w.row+1]
			}
		}
	}
	return len(p), nil
}

// after types some keys, lets time pass, and returns all that has been left on the screen.
func (w *window) after(keys string, d time.Duration) string {
	_, err := io.WriteString(w.keys, keys)
	check(w.t, err)
	time.Sleep(d + 100*time.Millisecond)
	synctest.Wait()
	w.mu.Lock()
	defer w.mu.Unlock()
	return strings.Join(w.lines, "\n")
}

// want fails unless the boards on a screen are of just these steps, and the screen ends so.
func (w *window) want(screen, end string, steps ...int) {
	w.t.Helper()
	var got []int
	for _, m := range regexp.MustCompile(`world · step (\d+)`).FindAllStringSubmatch(screen, -1) {
		step, _ := strconv.Atoi(m[1])
		got = append(got, step)
	}
	if !slices.Equal(got, steps) || !strings.HasSuffix(strings.TrimSpace(screen), end) {
		w.t.Fatalf("want the boards of steps %v, and %q at the end of:\n%s", steps, end, screen)
	}
}

// atKeyboard has a person sit at a window of 80 by 24, on the store in a folder.
func atKeyboard(t *testing.T, folder string, person func(*window)) {
	store, err := persist.Open(folder + "/eco.db")
	check(t, err)
	defer store.Close()
	in, keys := io.Pipe()
	w := &window{t: t, keys: keys, height: 24, lines: []string{""}}
	var running sync.WaitGroup
	defer running.Wait()
	defer keys.Close()
	running.Go(func() {
		s := &session{user: firstUser, room: firstRoom}
		if err := s.converse(t.Context(), bot.New(store, bot.Config{}), testKeyboard(t, in, w), folder); err != nil {
			t.Error(err)
		}
	})
	person(w)
}

const prompt = "you #general>"

func TestAPlayRedrawsInPlaceUntilAnyKey(t *testing.T) {
	for _, key := range []string{" ", "\r", "q", "é", "\x03", "\x1b[A"} {
		synctest.Test(t, func(t *testing.T) {
			atKeyboard(t, t.TempDir(), func(w *window) {
				w.after("new predator seed=1\r", 0)
				playing := w.after("play\r", 9*time.Second)
				if w.want(playing, watchHint, 0, 3); !strings.Contains(playing, "more rows need a taller window") {
					t.Errorf("a board of 30 rows was not cut:\n%s", playing)
				}
				w.want(w.after(key, time.Minute), prompt, 0, 3)
				w.want(w.after("step\r", 0), prompt, 0, 3, 4)
			})
		})
	}
}

func TestAPlayGoesOnBehindThePrompt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := t.TempDir()
		atKeyboard(t, folder, func(w *window) {
			w.after("new life pattern=glider\r", 0)
			w.after("play every=1s for=20s\r", 2*time.Second)
			w.want(w.after("\t", time.Second), prompt, 0)
			w.after("vote add block at 50 50 for=5s\rvote 1\r", 0)
			screen := w.after("play\r", 7*time.Second)
			if w.want(screen, watchHint, 0, 8, 10); !strings.Contains(screen, "won the ballot") {
				t.Errorf("the result is not above the board:\n%s", screen)
			}
		})
		atKeyboard(t, folder, func(w *window) {
			if screen := w.after("", 3*time.Second); strings.Count(screen, "The world is playing") != 1 {
				t.Errorf("after a restart the screen is:\n%s", screen)
			}
			screen := w.after("play\r", time.Minute)
			if w.want(screen, prompt, 20); !strings.Contains(screen, "Play has ended") {
				t.Errorf("at the end the screen is:\n%s", screen)
			}
		})
	})
}

func TestAScriptWaitsForAPlay(t *testing.T) {
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		out := talk(t, "new life pattern=glider\nplay for=9s\n/wait\nplay\n/press pause\n", "[Pause]", "Play has ended", "step 3", "paused the world")
		if strings.Contains(out, "\x1b") || strings.Contains(out, "step 2") || strings.Contains(out, "(edited)") {
			t.Errorf("a pipe got frames:\n%s", out)
		}
	})
}

func TestABoardFitsAnyWindow(t *testing.T) {
	board := "title\n```\n" + strings.Repeat("..........\n", 10) + "```\na summary that is long\n```\nhistory\n```\nlast"
	for width := 1; width < 30; width += 7 {
		for height := range 20 {
			if rows := fitWindow(board, width, height); len(rows) > max(height, 1) || len(rows) == 0 {
				t.Errorf("%d by %d: %q", width, height, rows)
			}
		}
	}
	if got, want := fmt.Sprint(fitWindow(board, 80, 5)), "[title .......... (10 more rows need a taller window.) a summary that is long last]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
