package upload_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/feature/upload"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/sim"
)

const teacher = bottest.Teacher

func TestADroppedHomework(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Drop("ann", bottest.File("hw.txt", bottest.Homework)).Has("Generation 1:\n#####\n#xxx#\n##x##\n#####\n", "Generation 5:", "Life world · step 0 (Generation 1)")
		s.Say("ann", "step 2").Has("Life world · step 2 (Generation 3)")

		before := s.World()
		anns := s.Drop("ann", bottest.File("hw.txt", bottest.Homework)).Has("Generation 5:", "Press Load")
		bobs := s.Drop("bob", bottest.File("@here```.rle", bottest.Glider)).Has("`@here'''.rle` is a Life world", "Press Load")
		if s.World() != before {
			t.Fatal("a drop replaced the class's world")
		}
		s.Restart(time.Hour)
		s.Press(teacher, anns, "Load").Has("step 0 (Generation 1)", "/eco undo")
		s.Press("cyd", anns, "Load").Privately("already")
		s.Press(teacher, bobs, "Load").Has("Life world · step 0")
		s.Say(teacher, "undo 2").Has("step 2")

		s.Pass(upload.UploadLife)
		s.Press(teacher, anns, "Load").Privately("Send the file again")
		if left := s.Records("upload/"); len(left) > 0 || !s.Channel().Alarm().IsZero() {
			t.Errorf("still kept: %v", left)
		}
	})
}

func TestDatasets(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		two := bottest.File("two.txt", bottest.Homework+"3 3\n1 1\n-1\n")
		got := s.Drop("ann", two)
		got.Has("Dataset 1:", "Dataset 2:", "This is dataset 1 of 2")
		s.Press("ann", got.All[0], "Load dataset 2").Has("###\n#x#\n###", "dataset 2 of 2")
		s.Drop("mal", bottest.File("mine.txt", "3 3\n0 0\n-1\n3 3\n2 2\n-1\n"))
		s.Say("ann", "load dataset=1").Has("#xxx#")
		s.Say("ann", "load dataset=3").Privately("has 2 datasets")
		if text := s.Say("ann", "load generations:2 Dataset = 2", two).Text(); strings.Contains(text, "Generation 3") || !strings.Contains(text, "dataset 2 of 2") {
			t.Errorf("got:\n%s", text)
		}
		s.Say("ann", "identify", two).Has("dataset 1 of 2", "period 2")
		s.Say("ann", "identify dataset=2", two).Has("dataset 2 of 2", "dies out")
		s.Say("ann", "identify dataset=2").Privately("needs the homework file")
		s.Say("ann", "identify rule=B2/S", two).Privately("no option `rule`")
		s.Say("ann", "load generations=9").Privately("needs the homework file")
		s.Say("ann", "load", bottest.File("one.txt", "2 2\n0 0\n0 1\n-1\n"))
		s.Say("ann", "step")
		s.Say("ann", "load dataset=1").Has("xx\n##")
		s.Say("ann", "experiment").Privately("every run would be the same")
		s.Say("ann", "experiment pattern=diehard runs=1").Has("extinction 130", "not from its board")
		s.Say("ann", "new life glider density=0.5").Privately("are for a soup")
		m := s.Drop("ann", bottest.File("many.txt", strings.Repeat(bottest.Homework, 100))).Has("100 datasets, in `output.txt`", "load dataset=K")
		if n := strings.Count(string(m.Files[0].Data), "Generation 5:"); n != 100 {
			t.Errorf("output.txt has %d datasets", n)
		}
	})
}

func TestDropsThatAreNotOurs(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		for _, u := range []chat.Upload{{Name: "me.JPG"}, {Name: "essay.docx"}, {Name: "life.cpp"}, {Name: "page", MediaType: "text/html"}, {Name: "scan", MediaType: "application/pdf"}, {Name: "big.txt", Size: 9 << 20}} {
			u.Read = func(context.Context, int64) ([]byte, error) {
				t.Errorf("%s was downloaded", u.Name)
				return nil, nil
			}
			s.Drop("ann", u).None()
		}
		essay := bottest.File("essay.txt", "My summer\n\nWe went to the sea, and it rained.\n")
		s.Drop("ann", essay, bottest.File("marks.csv", "name,mark\nann,3\n")).None()
		if kept := s.Records(""); len(kept) > 0 {
			t.Errorf("stored %v", kept)
		}
		s.Say("ann", "load", essay).Privately("`essay.txt` was not read")
		s.Send("ann", chat.Request{Via: chat.Mention, Files: []chat.Upload{essay}}).Privately("`essay.txt` was not read")
		s.Say("ann", "load", chat.Upload{Name: "big.rle", Size: 9 << 20}).Privately("8 MiB")

		locked := chat.Upload{Name: "hw.txt", Read: func(context.Context, int64) ([]byte, error) { return nil, sim.Errorf("I may not download it.") }}
		s.Drop("ann", locked).Privately("may not download")
		s.Drop("ann", essay, bottest.File("bad.txt", "4 5\n1 1\n9 9\n-1\n"), bottest.File("good.txt", bottest.Homework)).Has("`bad.txt` was not read", "ine 3", "Generation 5:", "Life world")
	})
}

func TestAStudentsOutputIsNeverLoaded(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "load", bottest.File("hw.txt", bottest.Homework))
		right := string(s.Say(teacher, "export generations").Has().Files[0].Data)
		before := s.World()
		output, wrong := bottest.File("out.txt", right), bottest.File("out.txt", strings.Replace(right, "#x#x#", "#x###", 1))
		s.Drop("ann", output).Privately("/eco check")
		s.Say("ann", "load", output).Privately("/eco check")
		s.Send("ann", chat.Request{Via: chat.Mention, PublicOnly: true, Text: "check", Files: []chat.Upload{output}}).Has("slash command")
		s.Say("ann", "check", bottest.File("hw.txt", bottest.Homework)).Privately("not a program's output")
		verdict := s.Say("ann", "check", output).Privately("Right").Text
		s.Say("ann", "check", wrong).Privately("eneration 3")
		s.Send("ann", chat.Request{Via: chat.Drop, Channel: "dm", Direct: true, Files: []chat.Upload{output}}).Has(verdict)
		if s.World() != before {
			t.Error("the world changed")
		}
	})
}

func TestWhatAChannelKeepsOfUploads(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new life")
		var offers []bottest.Sent
		for i := range upload.MaxUploads + 1 {
			offers = append(offers, s.Drop("ann", bottest.File("a.rle", fmt.Sprintf("x = 99, y = 1\n%do!", i+1))).Has("Press Load"))
		}
		s.Press(teacher, offers[0], "Load").Privately("last 40")
		s.Press(teacher, offers[1], "Load").Has("Life world")

		for range 3 {
			ch := s.Channel()
			if _, err := upload.Keep(ch, "id-ann", false, make([]byte, 6<<20)); err != nil || ch.Commit() != nil {
				t.Fatal(err)
			}
		}
		if kept := s.Records("upload/"); len(kept) != 2 {
			t.Errorf("past 16 MiB it keeps %v", kept)
		}
	})
}

func TestAnExportedWorldGoesOnExactly(t *testing.T) {
	t.Parallel()
	for _, kind := range channel.KindNames() {
		bottest.Run(t, func(t *testing.T, s *bottest.School) {
			s.Say("ann", "new "+kind+" seed=3")
			s.Say("ann", "step 7")
			exported := s.Say("ann", "export world").Has().Files[0]
			s.Say("ann", "step 20")
			want := s.World()
			s.Say("ann", "new life")
			s.Say("ann", "load", bottest.File(exported.Name, string(exported.Data))).Has("step 7")
			s.Say("ann", "step 20")
			if s.World() != want {
				t.Errorf("%s went on differently", kind)
			}
		})
	}
}

func TestAMembersDropsDoNotPushOutAHostsUpload(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "new life")
		s.Say(teacher, "room mode host")
		offer := s.Drop(teacher, bottest.File("hw.txt", bottest.Homework)).Has("Press Load")
		for range upload.MaxUploads + 3 {
			s.Drop("mal", bottest.File("a.rle", bottest.Glider))
		}
		for range 3 {
			ch := s.Channel()
			if _, err := upload.Keep(ch, "id-mal", false, make([]byte, 6<<20)); err != nil || ch.Commit() != nil {
				t.Fatal(err)
			}
		}
		s.Press(teacher, offer, "Load").Has("Life world · step 0")
	})
}
