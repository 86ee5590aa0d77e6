package e2e

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"

	"ecobot/bot"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakeslack"
	"ecobot/bot/internal/rig/storetest"
	"ecobot/bot/slack"
)

// fullStore holds every kind of record in store format 2. It never changes.
const fullStore = "../../../testdata/full-store-2.db.gz"

// fullStoresScreen is the secret in the link to its screen, which the writer logged.
const fullStoresScreen = "dGVzdCBjbGFzcw-S5MKHXHZJTQFGHSB6HFOAU4GXB"

var writeFullStore = flag.Bool("write-full-store", false, "write "+fullStore+", unless it is there")

const blinkingRule = "x = 3, y = 1, rule = Blink\nABA!\n@RULE Blink\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n" +
	"var a={0,1,2}\nvar b={0,1,2}\nvar c={0,1,2}\n0,1,a,b,c,1\n"

// fullPasts are the worlds of the stored channels, as what was typed in each and by whom.
var fullPasts = map[chat.ChannelID][][2]string{
	"ecosystem": {{teacher, "new ecosystem seed=1"}, {teacher, "species hawks eats=rabbits evolves=speed"}, {teacher, "add walls from 0 5 to 9 5"}, {teacher, "step 40"}},
	"disease":   {{teacher, "new ecosystem scenario=outbreak seed=1"}, {teacher, "step 30"}},
	"owners":    {{teacher, "new ecosystem scenario=arena seed=1"}, {"ann", "species Fluffles eats=grass speed=2"}, {"bob", "species Biters eats=animals"}, {"bob", "step 20"}},
	"brain":     {{teacher, "new life rule=BriansBrain seed=1"}, {teacher, "step 30"}},
	"klein":     {{teacher, "new life rule=B2-a/S12:K30*,20 seed=1"}, {teacher, "step 30"}},
	"table":     {{teacher, "load ```\n" + blinkingRule + "```"}, {teacher, "step 3"}},
	"hosts":     {{teacher, "new predator seed=2"}, {"mal", "new life pattern=glider"}, {teacher, "new vitality seed=1"}, {"mal", "new life pattern=acorn"}},
}

const teacher = bottest.Teacher

func sayIn(s *bottest.School, channel chat.ChannelID, user, text string) bottest.Replies {
	return s.Send(user, chat.Request{Channel: channel, Text: text})
}

func TestWriteFullStore(t *testing.T) {
	if _, err := os.Stat(fullStore); !*writeFullStore || err == nil {
		t.Skip("no -write-full-store, or the store is there")
	}
	fake.Simulate(t, func(t *testing.T) {
		p := newPlayer(t, "slack", added)
		p.play("workspace", "> new life pattern=glider\nstep 0\n> step 7\nstep 7")
		p.stage.stop()

		s := bottest.New(t, func(s *bottest.School) { s.Path = p.stage.(*chatStage).db })
		for channel, past := range fullPasts {
			for _, line := range past {
				if sayIn(s, channel, line[0], line[1]).Has().Private {
					t.Fatalf("%q was refused", line[1])
				}
			}
		}
		for _, line := range [][3]string{
			{teacher, "new life pattern=glider", "step 0"},
			{teacher, "predict 4 for=5s", "Prediction"}, {"ann", "guess 7", "Your guess"}, {teacher, "vote close", "Closed"},
			{teacher, "homework set each", "Homework 1"}, {"ann", "check", "Hand in"},
		} {
			s.Say(line[0], line[1]).Has(line[2])
		}
		s.Say("ann", "check", bottest.File("out.txt", "xx\nxx\n")).Has("attempt 1")
		s.Say(teacher, "homework close").Has("closed")
		s.Say(teacher, "homework set due=30d", bottest.File("in.txt", bottest.Homework)).Has("Homework 2")
		s.Say("bob", "homework input").Has("1 dataset")
		s.Say(teacher, "play for=forever every=1h steps=4").Has("Playing")
		s.Say(teacher, "vote Which way? Up | Down for=1d").Has("Question")
		s.Say("ann", "vote down").Has("Your vote")
		t.Log(s.Say(teacher, "show screen").Has().Link)
		sayIn(s, "contest", teacher, "new ecosystem scenario=arena seed=1").Has("step 0")
		sayIn(s, "contest", teacher, "species contest for=1d steps=20").Has("Contest")
		sayIn(s, "contest", "ann", "species Secret eats=grass").Has("is in")

		var packed bytes.Buffer
		z := gzip.NewWriter(&packed)
		check(t, errors.Join(s.Store.Backup(z), z.Close()))
		check(t, os.WriteFile(fullStore, packed.Bytes(), 0o644))
	})
}

func inFullStore(t *testing.T, test func(*testing.T, *bottest.School)) {
	path := storetest.Unpack(t, fullStore)
	bottest.Run(t, test, func(s *bottest.School) { s.Path, s.LastID = path, 1000 })
}

func TestTheFullStoresWorldsEqualThoseMadeToday(t *testing.T) {
	inFullStore(t, func(t *testing.T, s *bottest.School) {
		for channel, past := range fullPasts {
			for _, line := range past {
				sayIn(s, "new "+channel, line[0], line[1])
			}
			for _, line := range []string{"step 10", "export csv", "species", "undo 2", "undo host", "undo host"} {
				got, want := sayIn(s, channel, teacher, line).Has(), sayIn(s, "new "+channel, teacher, line).Has()
				if got.Text != want.Text || len(want.Files) > 0 && !sameButForNewMeasures(string(got.Files[0].Data), string(want.Files[0].Data)) {
					t.Errorf("%s in %s gives:\n%s\nwant:\n%s", line, channel, got.Text, want.Text)
				}
			}
		}
	})
}

// sameButForNewMeasures compares two CSV files. The stored one may have blanks, before its
// last ten steps, in the columns that its writer did not yet record.
func sameButForNewMeasures(stored, fresh string) bool {
	got, want := strings.Fields(stored), strings.Fields(fresh)
	if len(got) != len(want) {
		return false
	}
	for row := 1; row < len(want)-10; row++ {
		cells := strings.Split(want[row], ",")
		for i, column := range strings.Split(want[0], ",") {
			if strings.Contains(column, "_of_") || strings.HasSuffix(column, "_healthy") {
				cells[i] = ""
			}
		}
		if blanked := strings.Join(cells, ","); got[row] == blanked {
			want[row] = blanked
		}
	}
	return slices.Equal(got, want)
}

func TestTheFullStoresClassGoesOn(t *testing.T) {
	inFullStore(t, func(t *testing.T, s *bottest.School) {
		sayIn(s, "owners", "ann", "species mine").Privately("`Fluffles` by `ann`")
		s.Say("ann", "guess result").Privately("2 too high")
		s.Send("bob", chat.Request{Channel: "dm", Direct: true, Text: "check", Files: []chat.Upload{bottest.File("out.txt", "xxx\n.x.\n")}}).Has("Homework 2", "incomplete")
		marks := string(s.Say(teacher, "export marks").Privately().Files[0].Data)
		if !strings.Contains(marks, "id-ann,ann,,0,,,,1,3,0,,wrong,1,") || !strings.Contains(marks, "id-bob,bob,incomplete,1,") {
			t.Errorf("the marks are:\n%s", marks)
		}
		if link := s.Say(teacher, "show screen").Has().Link; !strings.HasSuffix(link, "#"+fullStoresScreen) {
			t.Errorf("the screen's link is now %s", link)
		}
		s.Pass(24*time.Hour+time.Minute).Has("`Down` · 1 (100%)", "1) `Secret` by `ann`")
		if got := s.Status().Step; got != 4+24*4 {
			t.Errorf("the play has reached step %d", got)
		}
	})
}

func TestTheFullStoresWorkspaceKeepsItsToken(t *testing.T) {
	path := storetest.Unpack(t, fullStore)
	fake.Simulate(t, func(t *testing.T) {
		time.Sleep(3 * time.Hour) // by when the stored request ids, which a new fake uses again, have expired
		// Doing as the writer did has the fake give out the same token and the same channel id.
		p := newPlayer(t, "slack", added)
		p.play("workspace", "> new life pattern=block\nstep 0")
		p.stage.stop()
		stage := p.stage.(*chatStage)
		stage.db, stage.run.start = path, inProcess(func(_ testing.TB, _ *fakeslack.Server, _ *bot.Bot, cfg *slack.Config) {
			cfg.ClientID, cfg.ClientSecret, cfg.Key = fakeslack.ClientID, fakeslack.ClientSecret, slackKey
		})
		stage.start()
		p.play("workspace", "> @eco step\nLife world · step 8")
	})
}
