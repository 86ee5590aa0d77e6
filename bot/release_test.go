package bot_test

import (
	"bytes"
	"path/filepath"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/bot/internal/rig/storetest"
)

// pasts are what was typed in the released stores' other channels.
var pasts = map[chat.ChannelID][]string{
	"predator": {"new predator seed=1 starve=4", "step 2000", "add swoopies 3", "step 5"},
	"life":     {"new life pattern=acorn", "step 300", "add glider at 90 90", "step 5"},
	"torus":    {"new life seed=1 rule=B36/S23:T40,40", "step 20", "step 5"},
	"vitality": {"new vitality seed=1", "step 100", "add walls 5 at 3 3", "step 5"},
}

func TestReleasedStoresPlayOn(t *testing.T) {
	t.Parallel()
	stores, _ := filepath.Glob("testdata/store-*.db.gz")
	if len(stores) == 0 {
		t.Fatal("no stores")
	}
	for _, path := range stores {
		bottest.Run(t, playOn, func(s *bottest.School) {
			s.LastID = 1000 // past the request ids in the store
			s.Path = storetest.Unpack(t, path)
		})
	}
}

func playOn(t *testing.T, s *bottest.School) {
	// Each world, with its past and what there is to undo, equals one made today.
	for channel, lines := range pasts {
		fresh := "new " + channel
		for _, line := range append(lines, "step", "undo") {
			s.Send(teacher, chat.Request{Channel: fresh, Text: line})
		}
		for _, line := range []string{"redo", "step 50", "export csv", "undo 3", "step 5"} {
			got, want := s.Send(teacher, chat.Request{Channel: channel, Text: line}).Has(), s.Send(teacher, chat.Request{Channel: fresh, Text: line}).Has()
			if got.Private || got.Text != want.Text || len(want.Files) > 0 && !bytes.Equal(got.Files[0].Data, want.Files[0].Data) {
				t.Errorf("%s in %s gives:\n%s\nwant:\n%s", line, channel, got.Text, want.Text)
			}
		}
	}

	s.Say("ann", "room scores").Privately("`ann` · 3 points")
	s.Say("ann", "room log").Privately("vote mode", "Named hosts: `cyd`", "`teacher` · `load`")
	s.Send("ann", chat.Request{ID: "ann's vote", Text: "vote 2"}).None()
	s.Send("bob", chat.Request{Via: chat.Press, Button: "choose/2/0"}).Privately("`step 2`") // as it was posted then
	s.Pass(time.Hour+5*time.Second).Has("2 of 2 votes", "step 3 (Generation 4)", "Ballot 2 of 2")
	s.Send("cyd", chat.Request{Via: chat.Press, Button: "cancel/3"}).Privately("Cancelled")
	s.Send("cyd", chat.Request{Via: chat.Press, Button: "step/3/5"}).Has("step 8")
	s.Say("cyd", "load dataset=1").Has("Life world · step 0")
}
