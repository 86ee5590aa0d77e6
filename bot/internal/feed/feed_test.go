package feed_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/feed"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/bot/internal/work"
	"ecobot/bot/screen"
	"ecobot/persist"
	"ecobot/sim"
)

const teacher = bottest.Teacher

var linkPattern = regexp.MustCompile(`(?m)^https://eco\.example/screen/#(\S+)$`)

func tokenIn(t *testing.T, replies bottest.Replies) string {
	t.Helper()
	m := linkPattern.FindStringSubmatch(replies.Privately("/screen/").Text)
	if m == nil {
		t.Fatalf("no link in:\n%s", replies.Text())
	}
	return m[1]
}

// A viewer follows a link through a feed of its own, as another process would.
type viewer struct {
	mu       sync.Mutex // guards the rest
	displays []screen.Display
	err      error
}

func watch(t *testing.T, s *bottest.School, token string) *viewer {
	v := new(viewer)
	f := feed.New(s.Store, work.NewPool(s.Work))
	go func() {
		err := f.Follow(t.Context(), token, func(display screen.Display) {
			v.mu.Lock()
			defer v.mu.Unlock()
			v.displays = append(v.displays, display)
		})
		v.mu.Lock()
		defer v.mu.Unlock()
		v.err = err
	}()
	synctest.Wait()
	return v
}

// after lets time pass, and returns the displays since it was last called.
func (v *viewer) after(d time.Duration) []screen.Display {
	time.Sleep(d)
	synctest.Wait()
	v.mu.Lock()
	defer v.mu.Unlock()
	displays := v.displays
	v.displays = nil
	return displays
}

// soon returns what is shown once a change has had a tenth of a second to arrive.
func (v *viewer) soon(t *testing.T) screen.Display {
	t.Helper()
	displays := v.after(100 * time.Millisecond)
	if len(displays) == 0 {
		t.Fatal("the screen has not changed")
	}
	return displays[len(displays)-1]
}

func (v *viewer) isRefused() bool {
	v.after(100 * time.Millisecond)
	v.mu.Lock()
	defer v.mu.Unlock()
	return errors.Is(v.err, screen.ErrNoScreen)
}

func steps(displays []screen.Display) (all []int64) {
	for _, s := range displays {
		all = append(all, s.World.Views[0].Status.Step)
	}
	return slices.Compact(all)
}

func counting(from, to int64) (all []int64) {
	for n := from; n <= to; n++ {
		all = append(all, n)
	}
	return all
}

// onScreen runs a test with a viewer of the class's screen, which shows a new world.
func onScreen(t *testing.T, world string, test func(*testing.T, *bottest.School, *viewer)) {
	t.Helper()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new "+world).Has("step 0")
		v := watch(t, s, tokenIn(t, s.Say(teacher, "show screen")))
		v.soon(t)
		test(t, s, v)
	})
}

func TestALinksLife(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say("ann", "show screen").Privately("only a host can make its link")
		first := tokenIn(t, s.Say(teacher, "Show Screen"))
		s.Restart(time.Hour)
		if again := tokenIn(t, s.Say("bob", "show screen")); again != first {
			t.Errorf("after a restart the link is %s, and was %s", again, first)
		}
		v := watch(t, s, first)
		if display := v.soon(t); display.World != nil || !strings.Contains(display.Invite, "`/eco new predator`") {
			t.Errorf("with no world the screen shows %+v", display)
		}
		s.Say("ann", "show screen new").Privately("Only a host")
		s.Say("ann", "show screen off").Privately("Only a host")
		s.Say("ann", "show screen of").Privately("`off`")
		s.Send("ann", chat.Request{Text: "show screen", Via: chat.Mention, PublicOnly: true}).Lacks("#").Has("slash command")
		if v.isRefused() {
			t.Fatal("a member ended the link")
		}

		for _, end := range []func(){
			func() { s.Say(teacher, "show screen new").Privately("old link has ended") },
			func() {
				s.Say(teacher, "show screen off").Privately("off")
			},
			func() { s.Press(teacher, s.Say(teacher, "room forget").Has(), "Forget everything").Has("erased.") },
		} {
			token := tokenIn(t, s.Say(teacher, "show screen"))
			v := watch(t, s, token)
			if end(); !v.isRefused() || !watch(t, s, token).isRefused() {
				t.Errorf("%s still works", token)
			}
		}
		s.Say("ann", "show screen").Privately("only a host can make its link")
		if secret := first[strings.LastIndex(first, "-")+1:]; strings.Contains(s.Logged(), secret) {
			t.Error("the secret is in the log")
		}
	})
}

func TestALinkOpensOnlyItsOwnChannel(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		split := func(token string) (channel, secret string) {
			i := strings.LastIndex(token, "-") + 1
			return token[:i], token[i:]
		}
		channel, secret := split(tokenIn(t, s.Say(teacher, "show screen")))
		other, _ := split(tokenIn(t, s.Send(teacher, chat.Request{Channel: "other", Text: "show screen"})))
		for _, token := range []string{"", "-", channel, secret, other + secret, channel + secret[1:], "\n" + channel + secret, "AAAgAA-" + secret} {
			if !watch(t, s, token).isRefused() {
				t.Errorf("%q was let in", token)
			}
		}
	})
}

func TestWithNoServerTheReplySaysWhatIsNeeded(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "show screen").Privately("--web", "--public-url")
	}, func(s *bottest.School) { s.Screens = nil })
}

func TestStepsPlayOutAsTheyWereStored(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"predator", "life", "vitality", "ecosystem"} {
		onScreen(t, kind+" seed=1", func(t *testing.T, s *bottest.School, v *viewer) {
			s.Say(teacher, "step 20")
			animated := v.after(5 * time.Second)
			if got := steps(animated); !slices.Equal(got, counting(1, 20)) {
				t.Fatalf("%s: the screen showed steps %v", kind, got)
			}
			s.Say(teacher, "undo")
			v.soon(t)
			s.Say(teacher, "redo")
			if got := steps(v.after(time.Second)); !slices.Equal(got, []int64{20}) {
				t.Errorf("%s: redo showed steps %v", kind, got)
			}
			s.Say(teacher, "undo")
			for _, frame := range animated {
				s.Say(teacher, "step")
				if !reflect.DeepEqual(v.soon(t).World.Views[0].Cells, frame.World.Views[0].Cells) {
					t.Fatalf("%s: the animation's step %d is not the world's", kind, frame.World.Views[0].Status.Step)
				}
			}
		})
	}
}

func TestAPlayMovesTheScreenEvenly(t *testing.T) {
	t.Parallel()
	onScreen(t, "predator seed=1", func(t *testing.T, s *bottest.School, v *viewer) {
		s.Say(teacher, "play every=1s steps=10")
		s.Say(teacher, "vote")
		if display := v.after(1050 * time.Millisecond); display[0].State != "Playing" {
			t.Errorf("the state is %q", display[0].State)
		}
		// Votes redraw the screen, and must not hurry it.
		for step := int64(2); step <= 35; step++ {
			s.Say(bottest.Student(int(step)), "vote 1")
			if got := steps(v.after(100 * time.Millisecond)); got[len(got)-1] != step {
				t.Fatalf("the screen showed steps %v when %d was due", got, step)
			}
		}
	})
}

func TestAPredictionKeepsItsSecretsAndThenPlaysOut(t *testing.T) {
	t.Parallel()
	onScreen(t, "predator seed=1", func(t *testing.T, s *bottest.School, v *viewer) {
		s.Say(teacher, "predict 10 for=30s")
		s.Say("ann", "guess 987654")
		display := v.soon(t)
		if text := fmt.Sprint(*display.Round, display.Result, display.Invite); !strings.Contains(text, "1 guess") || !strings.Contains(text, "/eco answer") ||
			strings.Contains(text, "987") || strings.Contains(text, "ann") {
			t.Errorf("the screen shows %s", text)
		}
		displays := v.after(time.Minute)
		for _, display := range displays {
			status := display.World.Views[0].Status
			if got, want := status.Species[0].Count, display.World.Series.Counts[0][status.Step]; got != want {
				t.Errorf("step %d shows %d, and the stored history has %d", status.Step, got, want)
			}
		}
		if last := displays[len(displays)-1]; len(steps(displays)) < 10 || last.Round != nil || !strings.Contains(last.Result.Title, "after 10 steps") {
			t.Errorf("after steps %v the screen has the round %v and the result %v", steps(displays), last.Round, last.Result)
		}
	})
}

func TestABallotShowsItsCounts(t *testing.T) {
	t.Parallel()
	onScreen(t, "predator seed=1", func(t *testing.T, s *bottest.School, v *viewer) {
		s.Say(teacher, "vote step 5 | add swoopies 5")
		for i := range 30 {
			s.Say(bottest.Student(i), fmt.Sprint("vote ", 1+i%3/2))
		}
		displays := v.after(100 * time.Millisecond)
		if r := displays[len(displays)-1].Round; len(displays) > 2 || !slices.Equal(r.Choices, []card.Choice{{Text: "step 5", Count: 20}, {Text: "add swoopies 5", Count: 10}, {Text: "wait"}}) {
			t.Errorf("after %d displays the screen shows %+v", len(displays), r)
		}
	})
}

func TestTheViewFollowsTheActionInLife(t *testing.T) {
	t.Parallel()
	onScreen(t, "life pattern=r-pentomino", func(t *testing.T, s *bottest.School, v *viewer) {
		for _, command := range []string{"step 1200", "step 1000000"} {
			s.Say(teacher, command)
			displays := v.after(5 * time.Second)
			views := displays[len(displays)-1].World.Views
			near := views[len(views)-1]
			living := len(slices.DeleteFunc(slices.Clone(near.Cells), func(c sim.Cell) bool { return c.Content == sim.Nothing }))
			// Six gliders have escaped from 86 cells of ash.
			if near.Window.Zoom != 1 || near.Window.Cols > screen.ViewCells || living < 70 || living > 116 {
				t.Errorf("after %s the view is %+v, with %d cells", command, near.Window, living)
			}
		}
	})
}

func TestADamagedWorldIsSaidToBe(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new life")
		var damage persist.Batch
		damage.DeletePrefix("world/")
		if err := s.Store.Commit(s.Channel().Key(), &damage); err != nil {
			t.Fatal(err)
		}
		v := watch(t, s, tokenIn(t, s.Say(teacher, "show screen")))
		if display := v.soon(t); !strings.Contains(display.Invite, "damaged") {
			t.Errorf("the screen says %q", display.Invite)
		}
		s.Say(teacher, "new life")
		if v.soon(t).World == nil {
			t.Error("the screen did not recover")
		}
	})
}

func FuzzToken(f *testing.F) {
	s := bottest.New(f)
	f.Add("dGVzdCBjbGFzcw-SECRET")
	f.Add("IA-")
	source := feed.New(s.Store, work.NewPool(s.Work))
	f.Fuzz(func(t *testing.T, token string) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		if err := source.Follow(ctx, token, func(screen.Display) { cancel() }); !errors.Is(err, screen.ErrNoScreen) {
			t.Errorf("%q gave %v", token, err)
		}
	})
}
