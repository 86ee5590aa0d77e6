package bot

import (
	"testing"
	"time"

	"ecobot/bot/chat"

	"ecobot/bot/internal/rig/bottest"
)

// The test of released stores stays exactly as it was released, so that it cannot be
// bent to fit the code. These are package bottest's helpers under the names that it uses.

const teacher, homework, glider = bottest.Teacher, bottest.Homework, bottest.Glider

var file = bottest.File

type school struct {
	*bottest.School
	path string
	ids  int
}

func inSchool(t *testing.T, test func(*testing.T, *school), options ...func(*school)) {
	s := new(school)
	bottest.Run(t, func(t *testing.T, _ *bottest.School) { test(t, s) }, func(inner *bottest.School) {
		s.School, s.path = inner, inner.Path
		for _, o := range options {
			o(s)
		}
		inner.LastID = s.ids
	})
}

func (s *school) start()                                   { s.Start() }
func (s *school) stop()                                    { s.Stop() }
func (s *school) pass(d time.Duration) replies             { return replies{s.Pass(d)} }
func (s *school) say(user, text string) replies            { return replies{s.Say(user, text)} }
func (s *school) send(user string, r chat.Request) replies { return replies{s.Send(user, r)} }
func (s *school) drop(user string, f chat.Upload)          { s.Drop(user, f) }

type replies struct{ bottest.Replies }

func (r replies) has(wants ...string) bottest.Sent { return r.Has(wants...) }
func (r replies) privately(wants ...string)        { r.Privately(wants...) }
func (r replies) none()                            { r.None() }
