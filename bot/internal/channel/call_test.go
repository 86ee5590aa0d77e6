package channel_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/rig/bottest"
)

const teacher = bottest.Teacher

func TestARedeliveryChangesNothing(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say("ann", "new predator seed=1")
		time.Sleep(59 * time.Minute)
		r := chat.Request{ID: "once", Text: "step"}
		s.Send("ann", r).Has("step 1")
		s.Send("ann", r).None()
		s.Restart(time.Hour)
		s.Send("ann", r).None()
		s.Restart(2 * time.Hour)
		s.Say("ann", "step").Has("step 2")
		if kept := s.Records("seen/"); len(kept) != 1 {
			t.Errorf("old request ids are kept: %v", kept)
		}
	})
}

func TestARenamedChannelKeepsEverything(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1")
		s.Say(teacher, "vote")
		s.Say("ann", "vote 2")
		if err := s.Port.Core.Channels.Move(bottest.Class, "renamed"); err != nil {
			t.Fatal(err)
		}
		if m := s.Pass(time.Minute).Has("`step 5` won"); m.Channel != "renamed" || len(s.Records("")) > 0 {
			t.Errorf("posted in %s, and left %v", m.Channel, s.Records(""))
		}
		s.Send(teacher, chat.Request{Channel: "renamed", Text: "undo"}).Has("step 0 · seed 1")
	})
}

func TestAPanicCostsOneRequest(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.ExpectErrors = true
		s.Say("ann", "load", chat.Upload{Name: "a.rle", Read: func(context.Context, int64) ([]byte, error) { panic("boom") }}).Privately("on our side")
		s.Say("ann", "new life").Has("step 0")
		if !strings.Contains(s.Logged(), "boom") {
			t.Error("the panic was not logged")
		}
	})
}
