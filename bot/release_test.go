package bot_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/bot/internal/rig/storetest"
	"ecobot/persist"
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

func TestReleasedRoundsPlayOn(t *testing.T) {
	t.Parallel()
	// Each channel has an open round of that kind with answers in, or a result that was not yet posted.
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		say := func(channel chat.ChannelID, user, text string) bottest.Replies {
			return s.Send(user, chat.Request{Channel: channel, Text: text})
		}
		press := func(channel chat.ChannelID, user string, id chat.ButtonID) bottest.Replies {
			return s.Send(user, chat.Request{Channel: channel, Via: chat.Press, Button: id})
		}
		in := func(posts bottest.Replies, channel chat.ChannelID) bottest.Replies {
			posts.All = slices.DeleteFunc(slices.Clone(posts.All), func(m bottest.Sent) bool { return m.Channel != channel })
			return posts
		}
		late := s.Pass(10 * time.Minute)
		if film := in(late, "unposted").Has("`Fluffles` by `ann`", "`Biters` by `bob`"); len(film.Files) != 1 {
			t.Errorf("the contest has no animation: %s", film.Text)
		}
		in(late, "unposted prediction").Has("`ann` guessed 5")
		say("unposted prediction", "ann", "predict result").Has("You guessed 5")

		say("ballot", "cyd", "show screen").Has("TFABVQ4LLHHYUZ52F74T37IDHC")
		say("ballot", "cyd", "vote").Has("Ballot 1 of 3", "add swoopies 5")
		press("ballot", "cyd", "choose/1/1").Privately("`add swoopies 5`")
		say("question", "bob", "answer prey").Privately("`Prey`")
		say("prediction", "bob", "gif 4").Privately("give the answer away")
		s.Send("bob", chat.Request{Channel: "prediction", Via: chat.Submit, Button: press("prediction", "bob", "guess/1").Form().ID, Fields: []string{"6"}}).Privately("6")
		say("contest", "bob", "species Later eats=grass").Privately("Your design is in")

		results := s.Pass(time.Hour)
		in(results, "ballot").Has("`add swoopies 5` won the ballot, with 2 of 3 votes", "step 4", "Ballot 2 of 3")
		in(results, "question").Has("Which peaks first?", "`Prey` · 2 (100%)")
		in(results, "prediction").Has("after 4 steps: 5", "`ann` guessed 5: 3 points", "`bob` guessed 6", "Prediction 2 of 2")
		in(results, "contest").Has("2 designs, after 20 steps", "`Secret` by `ann`", "ground=70")
	}, func(s *bottest.School) { s.LastID, s.Path = 1000, storetest.Unpack(t, "testdata/rounds-store-2.db.gz") })
}

// A process of a later release, which shares the store, has written what this one does not know.
func TestWhatALaterReleaseStoredIsKept(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new predator seed=1")
		s.Say(teacher, "room mode open")
		s.Say(teacher, "vote for=1h")
		key := s.Channel().Key()
		stored := func(name string) string {
			data, err := s.Store.Get(key, name)
			if err != nil {
				t.Fatal(err)
			}
			return string(data)
		}
		rewrite := func(name string, pairs ...string) {
			var b persist.Batch
			b.Put(name, []byte(strings.NewReplacer(pairs...).Replace(stored(name))))
			if err := s.Store.Commit(key, &b); err != nil {
				t.Fatal(err)
			}
		}
		rewrite("head", `"revision":`, `"novel":1,"revision":`, `"opener":`, `"novel":2,"opener":`, `"state":{`, `"state":{"novel":3,`)
		rewrite("room", `"mode":`, `"novel":4,"mode":`)
		s.Say("ann", "vote 2").Privately("Your vote")
		s.Say(teacher, "room mode vote")
		if all := stored("head") + stored("room"); strings.Count(all, `"novel"`) != 4 {
			t.Errorf("fields were dropped from %s", all)
		}

		rewrite("head", `"kind":"ballot"`, `"kind":"raffle"`)
		s.ExpectErrors = true
		s.Say("bob", "answer 1").Privately("later version")
		s.Say("bob", "vote").Has("Raffle")
		if s.Pass(2 * time.Hour).None(); s.Channel().Round == nil || len(s.Records("answer/")) != 1 {
			t.Fatal("the round was not left for a process that knows its kind")
		}
		s.Say(teacher, "vote cancel").Privately("Cancelled")
		s.Say(teacher, "step").Has("step 1")
	})
}
