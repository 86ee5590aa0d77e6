package homework_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/feature/homework"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/persist"
	"ecobot/sim"
	"ecobot/sim/catalog"
	"ecobot/sim/predator"
)

const (
	teacher = bottest.Teacher
	day     = 24 * time.Hour
	input   = bottest.Homework + "3 5\n1 1\n1 2\n1 3\n-1\n"
)

// solve returns what a right program prints.
func solve(t *testing.T, input string, generations int) string {
	t.Helper()
	f, err := catalog.Read(t.Context(), []byte(input), catalog.Options{Limits: sim.ChatLimits()})
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	if err := f.Input.Report(t.Context(), &b, generations); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func file(content string) chat.Upload { return bottest.File("out.txt", content) }

func inDM(s *bottest.School, user, text string, files ...chat.Upload) bottest.Replies {
	r := chat.Request{Channel: chat.ChannelID("dm-" + user), Direct: true, Via: chat.Mention, Text: text, Files: files}
	if text == "" {
		r.Via = chat.Drop
	}
	return s.Send(user, r)
}

func inputOf(s *bottest.School, user string, task bottest.Sent) string {
	return string(s.Press(user, task, "Get input").Privately().Files[0].Data)
}

func submit(s *bottest.School, user string, f chat.Form, output string) bottest.Replies {
	return s.Send(user, chat.Request{Via: chat.Submit, Button: f.ID, Fields: []string{""}, Files: []chat.Upload{file(output)}})
}

func marks(s *bottest.School) string {
	return string(s.Say(teacher, "export marks").Privately().Files[0].Data)
}

func TestFromSettingToAGradebook(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		right := solve(t, input, 5)
		task := s.Say(teacher, "homework set due=2d", file(input)).Lacks("#").Has("Homework 1 (Life)", "2 datasets", "Mon 3 Jan 00:00 UTC")
		if task.Private || len(task.Files) > 0 || inputOf(s, "ann", task) != input {
			t.Fatalf("got %+v", task)
		}
		s.Say("ann", "homework").Privately("You have handed nothing in.")
		form := s.Press("ann", task, "Hand in").Form()
		submit(s, "ann", form, solve(t, input, 2)).Privately("Incomplete", "attempt 1", "try again")
		s.Restart(time.Hour)
		submit(s, "ann", form, right).Privately("Right", "attempt 2", "is right, and on time")
		s.Say("=bob", "check", file(solve(t, bottest.Homework, 5))).Privately("leaves out a dataset")
		s.Say("=bob", "check", file("int main() {}")).Privately("still counts as incomplete")
		s.Say(teacher, "check", file(right)).Privately("Right", "not recorded")

		time.Sleep(2 * day)
		s.Say("ann", "check", file(solve(t, input, 2))).Privately("still counts as right, and on time")
		s.Say("cy", "check", file(right)).Privately("is right, and late")
		s.Say("cy", "homework").Privately("right, and late", "1 attempt", "Work is still taken")
		s.Say(teacher, "homework").Privately("3 people handed in: 2 right, 0 wrong, 1 incomplete, 0 unreadable. Late: 1.", "1 × leaves out a dataset")
		s.Say(teacher, "homework set").Privately("still open, with work from 3 people")
		s.Say(teacher, "homework close").Has("closed, with work from 3 people")
		submit(s, "bob", form, right).Privately("closed")
		s.Say("dee", "check", file(right)).Privately("Right", "not handed in")

		s.Say(teacher, "new life pattern=block")
		s.Say(teacher, "predict 1")
		s.Say("dee", "guess 4")
		s.Pass(time.Minute)
		s.Say(teacher, "vote step 1 | step 2")
		s.Say("dee", "vote 2")
		s.Say("eve", "vote 1")
		s.Pass(time.Minute)
		s.Say(teacher, "homework set").Has("Homework 2")
		s.Say("cy", "check", file(right)).Privately("attempt 1", "wrong")
		submit(s, "ann", form, right).Privately("closed")

		const want = `id,name,verdict,attempts,first_right,late,mistake,predictions,points,votes,score,hw1_verdict,hw1_attempts,hw1_first_right,hw1_late,hw1_mistake,hw1_score
id-=bob,'=bob,,0,,,,0,0,0,,incomplete,2,,no,leaves out a dataset,0.5
id-ann,ann,,0,,,,0,0,0,,right,3,2000-01-01T01:00:00Z,no,,1
id-cy,cy,wrong,1,,no,starts from another pattern,0,0,0,0,right,1,2000-01-03T01:00:00Z,yes,,1
id-dee,dee,,0,,,,1,3,1,,,0,,,,
id-eve,eve,,0,,,,0,0,1,,,0,,,,
`
		if got := marks(s); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	})
}

func TestACopiedOutputFails(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		task := s.Say(teacher, "homework set each datasets=2 generations=7").Has("2 datasets", "7 generations")
		anns := inputOf(s, "ann", task)
		if s.Restart(0); anns != inputOf(s, "ann", task) {
			t.Error("the input changed")
		}
		s.Say("ann", "check", file(solve(t, anns, 6))).Privately("is incomplete")
		s.Say("ann", "check", file(solve(t, anns, 7))).Privately("is right")
		s.Say("bob", "check", file(solve(t, anns, 7))).Privately("is wrong (starts from another pattern)")
		s.Drop("bob", file(anns)).Lacks("#").Privately("I run no input in this channel")
		inDM(s, "bob", "", file(input)).Has("Generation 5")
	})
}

func TestTheAnswersAreWithheld(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		kept := s.Drop("ann", file(input)).All[0]
		s.Say(teacher, "homework set", file(input))
		const moved = "9 9 // its first dataset, retyped\n5 4\n4 3\n4 4\n4 5\n-1\n"
		for _, got := range []bottest.Replies{
			s.Drop("ann", file(input)), s.Drop("ann", file(moved)), s.Say("ann", "load", file(input)), s.Say("ann", "load "+moved),
			s.Press("ann", kept, "Load dataset 2"), inDM(s, "ann", "", file(input)),
			s.Send("ann", chat.Request{Channel: "other", Via: chat.Drop, Files: []chat.Upload{file(input)}}),
		} {
			got.Lacks("#").Privately("the input of homework 1")
		}
		s.Drop("ann", file("2 2\n0 0\n-1\n")).Has("Generation 2")
		s.Drop(teacher, file(input)).Lacks("#").Privately("do not show")
		s.Say(teacher, "load", file(input)).Lacks("Generation 2").Has("Life world")
		inDM(s, teacher, "", file(input)).Has("Generation 5")
		s.Say(teacher, "homework close")
		s.Drop("ann", file(input)).Has("Generation 5")
	})
}

func TestDirectMessages(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		right := solve(t, input, 5)
		task := s.Say(teacher, "homework set", file(input)).Has()
		inDM(s, "ann", "", file(right)).Has("Right", "not handed in", "press Hand in")
		inDM(s, "ann", "", bottest.File("life.cpp", "int main() {}")).Has("was not read")
		inDM(s, "ann", "", bottest.File("shot.png", "\x89PNG\x00")).Has("was not read")
		inDM(s, "ann", "homework").Has("no open homework of yours")

		s.Press("ann", task, "Hand in").Form()
		inDM(s, "ann", "", bottest.File("life.cpp", "int main() {}")).Has("Nothing was handed in", "not its source")
		inDM(s, "ann", "", file("")).Has("Nothing was handed in", "empty")
		inDM(s, "ann", "", file(bottest.Glider)).Has("Life world")
		bare := slices.DeleteFunc(strings.SplitAfter(right, "\n"), func(line string) bool { return strings.Contains(line, ":") })
		inDM(s, "ann", "", file(strings.Join(bare, ""))).Has("attempt 1", "is right")
		inDM(s, "ann", "check", file(strings.ReplaceAll(right, "Generation", "Generación"))).Has("Right", "attempt 2")
		inDM(s, "ann", "homework").Has("right, and on time")
		inDM(s, "ann", "homework close").Has("class's channel")
		inDM(s, "ann", "export marks").Has("class's channel")

		// With two classes, only a right output shows which is meant.
		other := s.Send(teacher, chat.Request{Channel: "other", Text: "homework set"}).Has()
		theirs := inputOf(s, "ann", other)
		asked := inDM(s, "ann", "", file(solve(t, theirs, 2))).Has("Nothing was handed in yet", "2 channels")
		inDM(s, "ann", "", file(solve(t, theirs, 5))).Has("attempt 1", "is right")
		if len(asked.Buttons) != 2 || asked.Buttons[0].ID == asked.Buttons[1].ID {
			t.Fatalf("got %v", asked.Buttons)
		}
		s.Send("ann", chat.Request{Channel: "dm-ann", Direct: true, Via: chat.Submit, Button: asked.Buttons[0].ID, Files: []chat.Upload{file(right)}}).Has("attempt 3")

		if err := s.Port.Core.Channels.Move("other", "renamed"); err != nil {
			t.Fatal(err)
		}
		inDM(s, "ann", "", file(solve(t, theirs, 5))).Has("attempt 2")
	})
}

func TestNothingPrivateIsSaidInPublic(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "homework set", file(input))
		s.Say("ann", "check", file(solve(t, input, 2)))
		for _, user := range []string{"ann", teacher} {
			for _, line := range []string{"homework", "homework input", "export marks", "check"} {
				r := chat.Request{Via: chat.Mention, PublicOnly: true, Text: line}
				if line == "check" {
					r.Files = []chat.Upload{file(solve(t, input, 2))}
				}
				if m := s.Send(user, r).Lacks("ncomplete", "too few").Has(); len(m.Files) > 0 {
					t.Errorf("%s sent a file", line)
				}
			}
		}
		s.Say("ann", "room log").Lacks("`ann`").Has("set homework 1")
		for _, line := range []string{"homework close", "homework due=1d", "homework set", "export marks"} {
			s.Say("ann", line).Privately("Only a host")
		}
	})
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		for line, want := range map[string]string{
			"": "No homework is open", "close": "No homework is open", "input": "No homework is open", "sett": "`set`", "close now": "takes nothing",
			"set due=7": "cannot read", "set due=01/02/2000": "cannot read", "set due=friday": "cannot read", "set due=": "cannot read",
			"set due=1999-12-31T10:00Z": "still to come", "set due=400d": "within a year", "set due=2000-02-03": "room zone",
			"reopen": "No homework", "set predator size=2": "`size`", "set predator starv=4": "`starve`", "set size=20": "no option",
			"set datasets=21": "1 to 20", "set generations=1": "2 to 100", "set vitality": "no option", "set seed=1": "no option", "set predator each": "has no input",
		} {
			s.Say(teacher, "homework "+line).Privately(want)
		}
		for content, want := range map[string]string{
			"": "empty", bottest.Glider: "not a homework's input", solve(t, input, 5): "not a homework's input", "3 3\n1 1\n7 1\n-1\n": "Line 3", strings.Repeat(input, 2000): "64 KiB",
		} {
			s.Say(teacher, "homework set", file(content)).Privately(want)
		}
		s.Say(teacher, "homework set each", file(input)).Privately("Leave them out")
		s.Say(teacher, "export marks").Privately("no marks yet")
		if names := s.Records("homework/"); len(names) > 0 {
			t.Errorf("a refusal stored %v", names)
		}
	})
}

// predatorRun returns what a right predator program prints, given a world's options.
func predatorRun(t *testing.T, options string) string {
	t.Helper()
	_, settings := sim.SplitWords(options)
	w, err := predator.Kind().New(settings, sim.ChatLimits())
	var b strings.Builder
	for ; err == nil && w.Status().Step <= 10; _, err = w.Advance(t.Context(), 1) {
		side := int(w.Status().Bounds.Rows)
		for row := range slices.Chunk(w.View(sim.Window{Rows: side, Cols: side, Zoom: 1}).Cells, side) {
			for _, c := range row {
				b.WriteString(map[sim.Content]string{sim.Nothing: ".", sim.FirstSpecies: "o", sim.FirstSpecies + 1: "X"}[c.Content])
			}
			b.WriteString("\n")
		}
		b.WriteString("\n")
	}
	if err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestThePredatorAssignment(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		run := predatorRun(t, "size=20 seed=1")
		oneBoard, _, _ := strings.Cut(run, "\n\n")
		for _, output := range []string{run, oneBoard} {
			s.Drop("ann", file(output)).Lacks("Life", "eneration").Privately("`/eco check`")
			inDM(s, "ann", "", file(output)).Lacks("Life", "eneration").Has("Incomplete", "20×20")
		}
		if task := s.Say(teacher, "homework set predator steps=10").Has("30×30 board, or one of another size", "10 steps"); !slices.Equal(task.Labels(), []string{"Hand in"}) {
			t.Errorf("got %v", task.Labels())
		}
		s.Say("ann", "homework input").Privately("has no input")
		s.Say(teacher, "check", file(run)).Privately("Right", "20×20")

		s.Say(teacher, "homework set predator size=20, starve=4 steps=10").Has("20×20 board,", "starves after 4")
		s.Restart(0)
		s.Say("ann", "check", file(solve(t, input, 5))).Privately("output of a Life program", "is unreadable")
		s.Say("ann", "check", file(run)).Privately("is wrong")
		right := predatorRun(t, "size=20 starve=4 seed=1")
		s.Say("ann", "check", file(right)).Privately("is right")
		s.Say("cy", "check", file(predatorRun(t, "size=20 starve=4 seed=2"))).Privately("is right")
		s.Say(teacher, "homework").Lacks("same random run")
		s.Say("bob", "check", file(strings.ReplaceAll(right, "o", "z"))).Lacks("`ann`", "same").Privately("is right")
		for _, line := range []string{"homework", "export marks"} {
			s.Say(teacher, line).Privately("same random run", ": `ann`, `bob`.")
		}
	})
}

func TestNoLookShowsTheHomeworksFuture(t *testing.T) {
	t.Parallel()
	const tee, teeLater, refusal = "x = 3, y = 2\n3o$bo!", "x = 3, y = 3\nbo$3o$3o!", "the input of homework 1"
	for name, lines := range map[string][]string{
		"loaded": {"load " + bottest.Homework}, "stepped": {"load " + bottest.Homework, "step 3"}, "as RLE": {"load " + tee},
		"drawn": {"new life pattern=block", "remove all", "add " + tee},
	} {
		t.Run(name, func(t *testing.T) {
			bottest.Run(t, func(_ *testing.T, s *bottest.School) {
				for _, line := range lines {
					s.Say(teacher, line).Has("Life world")
				}
				s.Say(teacher, "homework set", file(bottest.Homework))
				for _, look := range []string{"gif 2", "identify", "export generations", "export world", "gif 2 " + tee, "identify " + teeLater} {
					s.Say("ann", look).Privately(refusal)
					s.Say(teacher, look).Lacks(refusal).Privately()
					s.Send(teacher, chat.Request{Via: chat.Mention, PublicOnly: true, Text: look}).Has("do not show")
				}
				s.Say("ann", "gif", file(tee)).Privately(refusal)
				s.Say("ann", "experiment board").Privately(refusal)
				inDM(s, "ann", "gif "+tee).Has(refusal)
				s.Say("ann", "step").Privately(refusal)
				s.Say("ann", "play")
				s.Pass(time.Minute).Has(refusal)
				s.Say("ann", "gif 2 glider").Has("on a copy")
				s.Say(teacher, "step").Has("Life world")
				s.Say(teacher, "homework close")
				s.Say("ann", "gif 2 "+tee).Has("on a copy")
			})
		})
	}
}

func TestForgettingOnePerson(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "homework set", file(input))
		s.Say(teacher, "homework due=9d @ann @bob")
		s.Say("ann", "check", file(solve(t, input, 5)))
		s.Say("bob", "check", file(solve(t, input, 5)))
		channels := s.Port.Core.Channels
		if err := channels.Update(bottest.Class, func(ch *record.Channel) error { return ch.ForgetPerson("id-ann", channels.Rules.Tables) }); err != nil {
			t.Fatal(err)
		}
		for _, name := range s.Records("") {
			if data, err := s.Store.Get(s.Channel().Key(), name); err != nil || strings.Contains(name+string(data), "id-ann") {
				t.Errorf("%s holds %s, %v", name, data, err)
			}
		}
		s.Say("bob", "homework").Has("is right", "Due in 9 days")
	})
}

func TestForgettingErasesEverybody(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		task := s.Say(teacher, "homework set", file(input)).Has()
		s.Say("ann", "check", file(solve(t, input, 5)))
		roster := func() []string {
			names, err := s.Store.Names(persist.Channel{Platform: "test roster", ID: "homework"}, "")
			if err != nil {
				t.Fatal(err)
			}
			return names
		}
		if len(roster()) != 2 || len(s.Records("upload/")) > 0 {
			t.Fatalf("the roster is %v, and the records are %v", roster(), s.Records(""))
		}
		s.Press(teacher, s.Say(teacher, "room forget").Has("marks"), "Forget everything")
		if left := slices.Concat(roster(), s.Records("mark/"), s.Records("homework/"), s.Records("input")); len(left) > 0 {
			t.Errorf("%v are left", left)
		}
		s.Say(teacher, "homework set").Has("Homework 1")
		s.Press("ann", task, "Hand in").Privately("closed")
	})
}

func TestAClassHandsInAtOnce(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		task := s.Say(teacher, "homework set each datasets=1").Has()
		var class sync.WaitGroup
		for i := range 70 { // This is more than may queue for a change of world.
			output := file(solve(t, inputOf(s, bottest.Student(i), task), 5))
			class.Go(func() { s.Say(bottest.Student(i), "check", output) })
		}
		class.Wait()
		s.Say(teacher, "homework").Has("70 people handed in: 70 right")
	})
}

// fill gives the channel's latest homework so many marks.
func fill(t testing.TB, s *bottest.School, people int) {
	t.Helper()
	err := s.Port.Core.Channels.Update(bottest.Class, func(ch *record.Channel) error {
		all, err := record.Impersonal[homework.Homework]("homework/").All(ch, "")
		marks := record.PerPerson[homework.Mark]("mark/")
		for i := range people {
			who := record.Person{ID: fmt.Sprint(1<<60 + i), Name: bottest.Student(i)}
			marks.Put(ch, record.Group(uint64(len(all)))+who.ID, homework.Mark{Person: who, Attempts: 3, Result: sim.Wrong, Mistake: "counts the cell itself as a neighbour", At: time.Now()})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		for range homework.MaxHomeworks - 1 {
			s.Say(teacher, "homework set")
			s.Say(teacher, "homework close").Has("closed")
		}
		s.Say(teacher, "homework set", file(input))
		fill(t, s, homework.MaxPeople-1)
		s.Say("ann", "check", file("")).Has("attempt 1")
		s.Say("bob", "check", file("")).Has("1,000 people, which is the limit")
		s.Say("ann", "check", file("")).Has("attempt 2")
		s.Say(teacher, "homework close")
		s.Say(teacher, "homework set").Privately("keeps 60 homeworks")
		rows, err := csv.NewReader(strings.NewReader(marks(s))).ReadAll()
		if err != nil || len(rows) != 1001 || len(rows[0]) != 5+6*60 {
			t.Errorf("got %d rows, %v", len(rows), err)
		}
	})
}

// BenchmarkExportMarks exports a channel that is at both its limits.
func BenchmarkExportMarks(b *testing.B) {
	s := bottest.New(b)
	for range homework.MaxHomeworks {
		s.Say(teacher, "homework set")
		fill(b, s, homework.MaxPeople)
		s.Say(teacher, "homework close")
	}
	for b.Loop() {
		b.ReportMetric(float64(len(marks(s)))/(1<<20), "MiB")
	}
}
