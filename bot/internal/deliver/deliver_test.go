package deliver_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/rig/bottest"
)

const teacher = bottest.Teacher

func TestADeadlineThatPassedDuringAnOutage(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1")
		ballot := s.Say(teacher, "vote").Has()
		s.Say("ann", "vote 2")
		s.Restart(time.Hour)
		s.Press("bob", ballot, "Step 50").Privately("has closed")
		if result := s.Pass(time.Second); result.Has("1 of 1 vote").Step() != 5 || len(result.All) != 1 {
			t.Errorf("got %+v", result.All)
		}
	})
}

func TestAResultIsSentAtLeastOnce(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1")
		s.Say(teacher, "vote")
		s.Say("ann", "vote 2")
		s.FailPosts(errors.New("503"))
		s.Pass(10 * time.Minute).None()
		s.Restart(time.Minute)
		s.FailPosts(nil)
		if got := s.Pass(record.LongestRetry); got.Has("won the ballot").Step() != 5 || len(got.All) != 1 {
			t.Errorf("got %+v", got.All)
		}

		s.Say(teacher, "vote")
		s.FailPosts(fmt.Errorf("no such channel: %w", chat.ErrUndeliverable))
		s.Pass(time.Minute)
		if ch := s.Channel(); !ch.Alarm().IsZero() {
			t.Errorf("it goes on trying: %+v", ch.Outbox)
		}
	})
}

func TestEditsKeepToTheLimitAndClosingGoesFirst(t *testing.T) {
	t.Parallel()
	shared := func(s *bottest.School) { s.Limits.EditsShared = true }
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		in := func(channel int, user, text string) {
			s.Send(user, chat.Request{Channel: chat.ChannelID(fmt.Sprint(channel)), Text: text})
		}
		for channel := range 6 {
			in(channel, teacher, "new life")
			in(channel, teacher, "vote")
		}
		for i := range 30 {
			for channel := range 6 {
				in(channel, bottest.Student(i), "vote 1")
			}
			time.Sleep(100 * time.Millisecond)
		}
		time.Sleep(50 * time.Millisecond)
		before := len(s.Edited())
		in(2, teacher, "vote close")
		s.Pass(20 * time.Second)
		edits := s.Edited()
		if first := edits[before]; first.Channel != "2" || first.Interim {
			t.Errorf("after the close came %+v", first)
		}
		final := map[chat.ChannelID]string{}
		for i, e := range edits {
			if final[e.Channel] = e.Text; i > 0 && e.At.Sub(edits[i-1].At) < time.Second {
				t.Errorf("edit %d came %v after the last", i, e.At.Sub(edits[i-1].At))
			}
		}
		for channel, text := range final {
			if !strings.Contains(text, "30 voted") || len(final) != 6 || len(edits) > 12 {
				t.Errorf("after %d edits, %s reads:\n%s", len(edits), channel, text)
			}
		}
	}, shared)
}

func TestWaitsThatWereSetUnderAFastClockDoNotLast(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		const wrong = 30 * 24 * time.Hour
		s.Say(teacher, "new predator seed=1")
		s.Say(teacher, "vote for=1m")
		s.Say("ann", "vote 2")
		ch := s.Channel()
		ch.Round.Deadline, ch.PausedUntil = ch.Round.Deadline.Add(wrong), time.Now().Add(wrong)
		if err := ch.Commit(); err != nil {
			t.Fatal(err)
		}
		s.Restart(0)
		s.Pass(time.Minute).Has("`step 5` won")
		s.Say("ann", "vote for=30s").Has("Ballot")
	})
}
