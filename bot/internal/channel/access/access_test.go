package access_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"ecobot/bot"
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/rig/bottest"
)

const teacher = bottest.Teacher

// TestWhoMayDoWhat tries every command, by every way in, in every mode and role.
func TestWhoMayDoWhat(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it tries every command in every mode and role")
	}
	// What a member gets in open, vote and host mode. A host always gets the first.
	type outcomes [3]string
	const (
		changed = "changed" // the world
		round   = "round"   // opened one
		ran     = "ran"     // changed the room
		shown   = "shown"   // in public
		told    = "told"    // privately, and not refused
		refused = "refused"
	)
	change, look := outcomes{changed, refused, refused}, outcomes{shown, told, told}
	stepping, ballot := outcomes{changed, round, refused}, outcomes{round, round, refused}
	openOnly, anybody := outcomes{round, refused, refused}, outcomes{told, told, told}
	typed := map[string]outcomes{
		"new life":                  change,
		"step":                      stepping,
		"play":                      {ran, refused, refused},
		"play for=11m":              {ran},
		"pause":                     anybody,
		"show screen new":           {ran},
		"show screen off":           {ran},
		"load xq4_153":              change,
		"add glider":                change,
		"remove cells 1":            change,
		"set rule=B36/S23":          change,
		"undo":                      change,
		"redo":                      change,
		"show":                      look,
		"stats":                     look,
		"gif 1":                     look,
		"identify":                  look,
		"export rle":                look,
		"experiment steps=1":        look,
		"room log":                  look,
		"room scores":               look,
		"vote":                      ballot,
		"vote add glider":           ballot,
		"vote new life":             openOnly,
		"vote undo":                 openOnly,
		"vote load xq4_153":         openOnly,
		"vote for=5s":               openOnly,
		"predict":                   openOnly,
		"species":                   anybody,
		"answer 1":                  anybody,
		"guess 1":                   anybody,
		"check":                     anybody,
		"homework set":              {ran},
		"export marks":              {told},
		"ask Why?":                  {round},
		"lab try seed":              {told},
		"lesson life":               {ran},
		"room invite":               {ran},
		"room zone UTC":             {ran},
		"gene colour in=moths":      {told, refused, refused},
		"disease flu infects=moths": {told, refused, refused},
		"help":                      anybody,
		"vote for=6m":               {round},
		"vote rounds=2":             {round},
		"predict for=6m":            {round},
		"vote undo host":            {round},
		"undo host":                 {changed},
		"room host add @other":      {ran},
		"room mode open":            {ran},
		"room forget":               {told},
	}
	for _, cmd := range bot.Commands() {
		name := cmd.Name
		if !slices.ContainsFunc(slices.Collect(maps.Keys(typed)), func(line string) bool { return strings.HasPrefix(line+" ", name+" ") }) {
			t.Errorf("%s is not in the table", name)
		}
	}
	pressed := map[string]outcomes{"Step": stepping, "Vote": ballot, "Chart": look, "Play": typed["play"], "Load": change}

	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		try := func(what string, want outcomes, do func(user string, board, upload bottest.Sent) bottest.Replies) {
			for m, mode := range []string{"open", "vote", "host"} {
				for _, user := range []string{teacher, "named", "member"} {
					// The user has a change to undo and one to redo, buttons from open
					// mode, and a world that is not as a host left it.
					s.Say(teacher, "vote cancel")
					s.Say(teacher, "pause")
					s.Say(teacher, "lesson stop")
					s.Say(teacher, "room invite off")
					time.Sleep(record.CancelPause)
					s.Say(teacher, "room mode open")
					s.Say(teacher, "room host add @named")
					s.Say(teacher, "new life pattern=block")
					actor := user
					if strings.Contains(what, "undo host") {
						actor = "other member"
					}
					s.Say(actor, "step")
					s.Say(actor, "step")
					board := s.Say(actor, "undo").Has()
					upload := s.Drop(user, bottest.File("glider.rle", bottest.Glider)).Has()
					s.Say(teacher, "room mode "+mode)

					before := s.Channel()
					reply := do(user, board, upload).Has()
					after, got := s.Channel(), refused
					switch {
					case after.Revision != before.Revision:
						got = changed
					case after.Round != nil:
						got = round
					case after.LogLines != before.LogLines:
						got = ran
					case !reply.Private:
						got = shown
					case s.Outcome() == chat.OK || !strings.Contains(reply.Text, "host") && !strings.Contains(reply.Text, "member") || strings.Contains(reply.Text, "This erases"):
						got = told
					}
					expect := want[0]
					if user == "member" {
						if expect = want[m]; want[1] == "" { // for hosts alone
							expect = refused
						}
					}
					if got != expect {
						t.Errorf("%s, by %s in %s mode: %s, want %s:\n%s", what, user, mode, got, expect, reply.Text)
					}
				}
			}
		}
		for line, want := range typed {
			via := []chat.Via{chat.Slash, chat.Mention}[len(line)%2]
			try(line, want, func(user string, _, _ bottest.Sent) bottest.Replies {
				return s.Send(user, chat.Request{Via: via, Text: line})
			})
		}
		for label, want := range pressed {
			try(fmt.Sprint("[", label, "]"), want, func(user string, board, upload bottest.Sent) bottest.Replies {
				if label == "Load" {
					board = upload
				}
				return s.Press(user, board, label)
			})
		}
		try("load with a file", change, func(user string, _, _ bottest.Sent) bottest.Replies {
			return s.Say(user, "load", bottest.File("a.rle", bottest.Glider))
		})
	})
}

func TestADropLoadsOnlyForThoseWhoMayChangeTheWorld(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "room mode host")
		offer := s.Drop("ann", bottest.File("glider.rle", bottest.Glider)).Has("Press Load")
		if s.World() != "" {
			t.Fatal("a member's drop was loaded in host mode")
		}
		s.Press(teacher, offer, "Load").Has("Life world")
	})
}

func TestOutsideOpenModeOnlyHostsEndRounds(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "new life")
		s.Say(teacher, "room mode vote")
		ballot := s.Say("ann", "step 7").Has("`step 7`", "`step 50`")
		s.Say("bob", "step").Privately("stands still")
		s.Say("ann", "vote step 7")
		s.Press("ann", ballot, "Close").Privately("Only a host")
		s.Say("ann", "vote cancel").Privately("Only a host")
		s.Pass(time.Minute).Has("step 7")
	})
}
