package play_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/rig/bottest"
)

// playIn starts a play in each of n channels, and returns their ids.
func playIn(s *bottest.School, n int, who func(i int) string, command string) (ids []chat.ChannelID) {
	for i := range n {
		ids = append(ids, chat.ChannelID(fmt.Sprint("channel", i)))
		s.Send(bottest.Student(i), chat.Request{Channel: ids[i], Text: "new life pattern=glider"}).Has("step 0")
		s.Send(who(i), chat.Request{Channel: ids[i], Text: command}).Has("Playing")
		time.Sleep(time.Second)
	}
	return ids
}

func stepIn(s *bottest.School, id chat.ChannelID) int {
	return s.Send("looker of "+string(id), chat.Request{Channel: id, Text: "show"}).Has().Step()
}

func TestTheBoardEditsItselfUntilThePlayEnds(t *testing.T) {
	t.Parallel()
	inPlay(t, "ann", "play for=12s", func(t *testing.T, s *bottest.School, board bottest.Sent) {
		s.Pass(time.Minute).Has("step 4")
		var steps []int
		for _, e := range s.Edited() {
			if steps = append(steps, e.Step()); e.ID != board.ID || e.Step() > 0 && !slices.Equal(e.Buttons, board.Buttons) {
				t.Errorf("an edit of message %s has the buttons %v", e.ID, e.Buttons)
			}
		}
		if !slices.Equal(steps, []int{1, 2, 3, -1}) {
			t.Errorf("the board showed steps %v", steps)
		}
	})
}

func TestBoardsSkipFramesAndWorldsKeepTheirPace(t *testing.T) {
	t.Parallel()
	const gap = time.Second
	for name, limits := range map[string]func(*bottest.School){
		"edits are shared": func(s *bottest.School) { s.Limits.EditEvery, s.Limits.EditsShared = gap, true },
		"frames are paced": func(s *bottest.School) { s.Limits.FrameEvery = gap },
	} {
		t.Run(name, func(t *testing.T) {
			bottest.Run(t, func(t *testing.T, s *bottest.School) {
				ids := playIn(s, 8, bottest.Student, "play every=2s")
				s.Pass(20 * time.Second)
				frames := s.Edited()
				for i, id := range ids {
					shown := slices.ContainsFunc(frames, func(m bottest.Sent) bool { return m.Channel == id && m.Step() > 5 })
					if got, want := stepIn(s, id), (28-i)/2; got != want || !shown {
						t.Errorf("%s is at step %d, want %d; its board moved: %v", id, got, want, shown)
					}
				}
				for i, m := range frames[1:] {
					if after := m.At.Sub(frames[i].At); after < gap {
						t.Errorf("frame %d came %v after the last", i+1, after)
					}
				}

				s.Send("ann", chat.Request{Channel: ids[0], Text: "vote"})
				s.Send("ann", chat.Request{Channel: ids[0], Text: "vote 1"})
				s.Pass(gap)
				if !slices.ContainsFunc(s.Edited(), func(m bottest.Sent) bool { return strings.Contains(m.Text, "1 voted") }) {
					t.Error("the ballot's count waited behind frames")
				}
			}, limits)
		})
	}
}

func TestOnePersonsPlaysShareAnAllowance(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		ids := playIn(s, 20, func(int) string { return "mal" }, "play every=1s")
		total := func() (n int) {
			for _, id := range ids {
				n += stepIn(s, id)
			}
			return n
		}
		before := total()
		s.Pass(10 * time.Second)
		if ticks := total() - before; ticks < 90 || ticks > 120 {
			t.Errorf("20 plays took %d ticks in 10 s, want about 100", ticks)
		}
	}, bottest.Throttled)
}

func TestAnOldBoardIsReplaced(t *testing.T) {
	t.Parallel()
	inPlay(t, teacher, "play every=50s for=2h", func(t *testing.T, s *bottest.School, old bottest.Sent) {
		s.Pass(54 * time.Minute).None()
		fresh := s.Pass(5 * time.Minute).Has("Playing")
		edits := s.Edited()
		retired := slices.ContainsFunc(edits, func(m bottest.Sent) bool { return m.ID == old.ID && len(m.Buttons) == 0 })
		if last := edits[len(edits)-1]; last.ID != fresh.ID || !retired {
			t.Errorf("the last edit was of message %s, want %s; the old board was retired: %v", last.ID, fresh.ID, retired)
		}
	})
}

func TestABoardThatCannotBeEditedAndAChannelThatIsGone(t *testing.T) {
	t.Parallel()
	inPlay(t, "ann", "play", func(t *testing.T, s *bottest.School, _ bottest.Sent) {
		s.FailEdits(chat.ErrUndeliverable)
		if posts := s.Pass(3 * time.Minute); len(posts.All) != 3 {
			t.Errorf("in 3 min there were %d fresh boards", len(posts.All))
		}
		s.FailPosts(chat.ErrUndeliverable)
		s.Pass(5 * time.Minute)
		wantStep(t, s, 80)
		s.Say("ann", "room log").Has("could no longer post here")
	})
}

func TestATickHappensOnceHoweverManyTryIt(t *testing.T) {
	t.Parallel()
	inPlay(t, "ann", "play every=1s for=20s", func(t *testing.T, s *bottest.School, _ bottest.Sent) {
		// Each of these tries every tick, as a process would whose lease had been overrun.
		var rivals sync.WaitGroup
		seen, duties := s.Channel(), s.Port.Core.Courier.Duties
		tick := duties[slices.IndexFunc(duties, func(d deliver.Duty) bool { return strings.Contains(d.What, "playing") })]
		for range 3 {
			rivals.Go(func() {
				for range 10 {
					time.Sleep(time.Second)
					if err := tick.Do(bottest.Class, seen); err != nil {
						t.Error(err)
					}
				}
			})
		}
		rivals.Wait()
		s.Pass(0)
		wantStep(t, s, 10)
	})
}

func TestSlowPostsCostAPlayNoSteps(t *testing.T) {
	t.Parallel()
	for _, delay := range []time.Duration{4 * time.Second, time.Minute} {
		inPlay(t, teacher, "play every=1s", func(t *testing.T, s *bottest.School, _ bottest.Sent) {
			ended := make(chan struct{})
			defer close(ended)
			s.BeforePost = func() {
				select {
				case <-time.After(delay):
				case <-ended:
				}
			}
			s.Say(teacher, "vote add block at 90 -90 for=5s rounds=forever")
			for range 8 {
				s.Say("ann", "answer wait")
				time.Sleep(5 * time.Second)
			}
			synctest.Wait()
			if step := s.Status().Step; step < 39 { // The last tick may wait for a ballot that closes at the same moment.
				t.Errorf("with posts of %s, the world is at step %d after 40 s", delay, step)
			}
		})
	}
}
