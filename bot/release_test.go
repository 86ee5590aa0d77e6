package bot

import (
	"bytes"
	"compress/gzip"
	"flag"
	"os"
	"path/filepath"
	"testing"
	"time"

	"ecobot/bot/chat"

	"ecobot/bot/internal/rig/storetest"
)

var writeStore = flag.String("write-store", "", "write a store in today's format to this `file`, such as testdata/store-2.db.gz")

// pasts are what was typed in the released stores' other channels.
var pasts = map[chat.ChannelID][]string{
	"predator": {"new predator seed=1 starve=4", "step 2000", "add swoopies 3", "step 5"},
	"life":     {"new life pattern=acorn", "step 300", "add glider at 90 90", "step 5"},
	"torus":    {"new life seed=1 rule=B36/S23:T40,40", "step 20", "step 5"},
	"vitality": {"new vitality seed=1", "step 100", "add walls 5 at 3 3", "step 5"},
}

// TestWriteStore makes the file for a new format. Those already made never change.
func TestWriteStore(t *testing.T) {
	if *writeStore == "" {
		t.Skip("no -write-store")
	}
	inSchool(t, func(t *testing.T, s *school) {
		for channel, lines := range pasts {
			for _, line := range append(lines, "step", "undo") {
				s.send(teacher, chat.Request{Channel: channel, Text: line}).has("world · step")
			}
		}
		s.drop(teacher, file("hw.txt", homework))
		s.drop("bob", file("glider.rle", glider))
		s.say(teacher, "predict 1 for=5s")
		s.say("ann", "guess 7")
		s.pass(5 * time.Second)
		s.say(teacher, "room host add @cyd")
		s.say(teacher, "room mode vote")
		s.say(teacher, "vote step 2 | add block at 20 20 for=1h rounds=2")
		s.send("ann", chat.Request{ID: "ann's vote", Text: "vote 1"}).has("Your vote")

		var packed bytes.Buffer
		z := gzip.NewWriter(&packed)
		s.stop()
		data, err := os.ReadFile(s.path)
		s.start()
		if err == nil {
			_, err = z.Write(data)
		}
		if err != nil || z.Close() != nil || os.WriteFile(*writeStore, packed.Bytes(), 0o644) != nil {
			t.Fatal("could not write the store: ", err)
		}
	})
}

func TestReleasedStoresPlayOn(t *testing.T) {
	stores, _ := filepath.Glob("testdata/store-*.db.gz")
	if len(stores) == 0 {
		t.Fatal("no stores")
	}
	for _, path := range stores {
		inSchool(t, playOn, func(s *school) {
			s.ids = 1000 // past the request ids in the store
			s.Path = storetest.Unpack(t, path)
		})
	}
}

func playOn(t *testing.T, s *school) {
	// Each world, with its past and what there is to undo, equals one made today.
	for channel, lines := range pasts {
		fresh := "new " + channel
		for _, line := range append(lines, "step", "undo") {
			s.send(teacher, chat.Request{Channel: fresh, Text: line})
		}
		for _, line := range []string{"redo", "step 50", "export csv", "undo 3", "step 5"} {
			got, want := s.send(teacher, chat.Request{Channel: channel, Text: line}).has(), s.send(teacher, chat.Request{Channel: fresh, Text: line}).has()
			if got.Private || got.Text != want.Text || len(want.Files) > 0 && !bytes.Equal(got.Files[0].Data, want.Files[0].Data) {
				t.Errorf("%s in %s gives:\n%s\nwant:\n%s", line, channel, got.Text, want.Text)
			}
		}
	}

	s.say("ann", "room scores").privately("`ann` · 3 points")
	s.say("ann", "room log").privately("vote mode", "Named hosts: `cyd`", "`teacher` · `load`")
	s.send("ann", chat.Request{ID: "ann's vote", Text: "vote 2"}).none()
	s.send("bob", chat.Request{Via: chat.Press, Button: "choose/2/0"}).privately("`step 2`") // as it was posted then
	s.pass(time.Hour+5*time.Second).has("2 of 2 votes", "step 3 (Generation 4)", "Ballot 2 of 2")
	s.send("cyd", chat.Request{Via: chat.Press, Button: "cancel/3"}).privately("Cancelled")
	s.send("cyd", chat.Request{Via: chat.Press, Button: "step/3/5"}).has("step 8")
	s.say("cyd", "load dataset=1").has("Life world · step 0")
}
