package question_test

import (
	"bytes"
	"encoding/csv"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"ecobot/bot"
	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/bot/internal/round"
)

const (
	teacher = bottest.Teacher
	why     = "Why did the moths darken?"
)

// exported returns the rows of `export answers`, header and all.
func exported(t *testing.T, s *bottest.School) [][]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(s.Say(teacher, "export answers").Privately("for a spreadsheet").Files[0].Data)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func closeRound(s *bottest.School) bottest.Replies {
	s.Say(teacher, "vote close").Has("Closed")
	return s.Pass(0)
}

func TestAClassAnswersInWordsAndOnlyHostsRead(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say("ann", "ask "+why).Privately("Only a host")
		asked := s.Say(teacher, "ask "+why).Has(why, "3 min")
		s.Say(teacher, "ask answers").Privately("Nobody has answered")
		saved := s.Submit("ann", s.Press("ann", asked, "Answer").Form(), "Soot fell\non them").Privately("saved", "Soot fell on them")
		again := s.Press("ann", saved, "Change it").Form()
		if f := again.Fields[0]; f.Value != "Soot fell on them" || f.MaxLength() != 1000 {
			t.Errorf("the form has %+v", f)
		}
		s.Say("bob", "answer =1+1, \"@everyone\" ```").Privately("saved")
		s.Submit("ann", again, "Birds ate the pale ones").Privately("saved")
		s.Send("cat", chat.Request{Via: chat.Mention, PublicOnly: true, Text: "answer Genes"}).Has("did not count")
		s.Restart(time.Second)
		result := s.Pass(3*time.Minute).Lacks("Birds", "ann").Has("2 answered")

		for _, line := range []string{"ask answers", "ask show 2", "ask clear", "export answers"} {
			s.Say("bob", line).Privately("Only a host")
		}
		s.Press("bob", result, "Read answers").Privately("Only a host")
		for _, line := range []string{"ask answers", "export answers"} {
			s.Send(teacher, chat.Request{Via: chat.Mention, PublicOnly: true, Text: line}).Lacks("Birds").Has("slash command")
		}
		list := s.Press(teacher, result, "Read answers").Privately("3) `ann`: `Birds ate the pale ones`", "2) `bob`: `=1+1, \"@everyone\" '''`")
		if s.Press(teacher, list, "Show 3").Lacks("ann").Has("Birds ate").Private {
			t.Error("the class did not see the answer")
		}
		s.Say(teacher, "ask show 3, 2").Lacks("ann", "bob").Has("Birds ate", "=1+1")
		if shown, _ := record.Sayings.Get(s.Channel(), ""); shown.Heading != why || len(shown.Lines) != 2 {
			t.Errorf("the screen has %+v", shown)
		}
		want := [][]string{
			{"id", "name", "round", "kind", "question", "answer", "time"},
			{"id-ann", "ann", "1", "written question", why, "Birds ate the pale ones", "2000-01-01T00:00:00Z"},
			{"id-bob", "bob", "1", "written question", why, "'=1+1, \"@everyone\" ```", "2000-01-01T00:00:00Z"},
		}
		if got := exported(t, s); !reflect.DeepEqual(got, want) {
			t.Errorf("got %q", got)
		}
	})
}

func TestAnAnswerThatChangedSinceItWasReadIsNotShown(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(teacher, "ask "+why)
		s.Say("mal", "answer Birds")
		list := s.Say(teacher, "ask answers").Privately("Birds")
		s.Say("mal", "answer Something rude")
		s.Press(teacher, list, "Show 1").Lacks("rude").Privately("nothing was shown")
	})
}

func TestQuestionsAreReadAsTyped(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		for typed, want := range map[string]string{
			"Show that 2 and 2 make 4":       "`Show that 2 and 2 make 4`",
			"What is it for: food, or rest?": "`What is it for: food, or rest?`",
			"“Why?” for=10 min":              "`Why?`\n0 answered.\nCloses in 10 min",
		} {
			s.Say(teacher, "ask "+typed).Has(want)
			closeRound(s).Has("Nobody answered")
		}
		s.Say(teacher, "ask").Privately("Put your question")
		s.Say(teacher, "ask Why? for=soon").Privately("`for` takes a time")
		s.Say(teacher, "ask "+strings.Repeat("why ", 80)).Privately("300 characters")
		s.Say(teacher, "vote "+why).Privately("/eco ask " + why)
		s.Say(teacher, "vote how do they know").Privately("/eco ask how do they know")
		s.Say(teacher, "vote Will they darken?").Has("Yes")
		closeRound(s)
		s.Say(teacher, "vote What next? Up | Down").Has("Down")
	})
}

func TestWordsThatDidNotCountAreGivenBack(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		form := s.Press("ann", s.Say(teacher, "ask "+why).Has(), "Answer").Form()
		s.Submit("ann", form, " \u200b").Privately("no words")
		s.Say("ann", "answer "+strings.Repeat("é", 1001)).Privately("1,000 characters", "éééé")
		closeRound(s)
		const late = "The birds could see the pale ones on the soot, and ate them."
		s.Submit("ann", form, late).Privately("closed", late)
	})
}

func TestThirtyLongAnswersAtOnceAreAllListedAndExported(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "ask "+strings.Repeat("w", 300))
		var wg sync.WaitGroup
		for i := range 30 {
			wg.Go(func() { s.Say(bottest.Student(i), "answer "+strings.Repeat("蛾", 1000-33*i)) })
		}
		wg.Wait()
		s.Say(teacher, "vote cancel").Has("Cancelled")
		listed := 0
		for page := s.Say(teacher, "ask answers").Privately("30 answers"); ; page = s.Press(teacher, page, "More").Privately() {
			if listed += strings.Count(page.Text, "`student"); !slices.Contains(page.Labels(), "More") {
				break
			}
		}
		if rows := exported(t, s); listed != 30 || len(rows) != 31 {
			t.Errorf("%d are listed, and the file has %d rows", listed, len(rows))
		}
	})
}

func TestTheFileHasHostsPredictionsAndAKindsColumnsButNoVotes(t *testing.T) {
	t.Parallel()
	type lab struct{ Truth int }
	kind := &round.Kind[lab, int]{
		Name: "toy", Noun: "count", Tally: "toys",
		View:    func(round.Round[lab]) card.View { return card.View{Title: "Count"} },
		Accept:  func(a round.Attempt[lab, int]) (int, error) { return strconv.Atoi(a.Text) },
		Confirm: func(round.Receipt[lab, int]) chat.Message { return chat.Message{Text: "Counted."} },
		Settle: func(_ *channel.Change, r round.Round[lab], _ []round.Answer[int]) (round.Outcome, error) {
			r.State.Truth = 9
			return round.Outcome{Result: card.Result{Title: "It was 9."}}, nil
		},
		Row: func(r round.Round[lab], n int) record.Row {
			return record.Row{Question: "Count", Answer: strconv.Itoa(n), Columns: []record.Column{{Name: "miss", Value: strconv.Itoa(n - r.State.Truth)}}}
		},
	}
	toy := func(core *command.Core) command.Feature {
		open := round.Opening[lab]{Needs: access.ToPropose, Length: time.Minute, Rounds: 1, Prepare: func(*record.Channel, access.Actor, round.Round[lab]) error { return nil }}
		run := func(c *channel.Call, _ string) error { return kind.Open(core.Rounds, c, open) }
		return command.Feature{Rounds: []round.Plugin{kind}, Commands: []command.Command{{Command: chat.Command{Name: "toy"}, Run: run}}}
	}
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "export answers").Privately("No answers are kept")
		s.Say(teacher, "new life pattern=block")
		for _, r := range [][2]string{{teacher, "predict 3"}, {"bob", "predict 3"}, {teacher, "vote"}, {teacher, "toy"}} {
			s.Say(r[0], r[1])
			s.Say("ann", "answer 2").Privately()
			closeRound(s)
		}
		var got []string
		for _, row := range exported(t, s) {
			got = append(got, strings.Join([]string{row[2], row[3], row[5], row[7]}, " "))
		}
		if want := []string{"round kind answer miss", "1 prediction 2 ", "4 toy 2 -7"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}, func(s *bottest.School) { s.Features = append(bot.Features(), toy) })
}

func TestAFullChannelRefusesBeforeAnyAnswerIsLost(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		fill := func(bytes int) {
			if err := s.Port.Core.Channels.Update(bottest.Class, func(ch *record.Channel) error { ch.KeptBytes = bytes; return nil }); err != nil {
				t.Fatal(err)
			}
		}
		s.Say(teacher, "ask "+why)
		s.Say("ann", `answer "Birds", I think`)
		if kept, file := s.Channel().KeptBytes, strings.Join(exported(t, s)[1], ","); kept < len(file)+4 {
			t.Errorf("%q counts as only %d bytes", file, kept)
		}
		fill(record.MaxKeptBytes)
		s.Say("bob", "answer Soot").Privately("can keep no more")
		closeRound(s).Has("1 answered")
		s.Say(teacher, "ask Why not?").Privately("/eco ask clear")
		offer := s.Say(teacher, "ask clear").Privately("cannot be undone")
		s.Press("bob", offer, "Erase answers").Privately("Only a host")
		s.Press(teacher, offer, "Erase answers").Privately("Erased 1 answer.")

		s.Say(teacher, "ask Why not?").Has("0 answered")
		s.Say("bob", "answer Soot").Privately("saved")
		closeRound(s)
		s.Press(teacher, offer, "Erase answers").Privately("Erased 0 answers.")
	})
}

func TestAnswersAreErasedWithTheirPerson(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "ask "+why)
		s.Say("ann", "answer Birds")
		s.Say("bob", "answer می\u200cخورند")
		closeRound(s)
		s.Say(teacher, "ask show 1").Has("Birds")
		channels := s.Port.Core.Channels
		if err := channels.Update(bottest.Class, func(ch *record.Channel) error { return ch.ForgetPerson("id-ann", channels.Rules.Tables) }); err != nil {
			t.Fatal(err)
		}
		shown, _ := record.Sayings.Get(s.Channel(), "")
		if rows := exported(t, s); len(rows) != 2 || rows[1][5] != "می\u200cخورند" || shown.Lines != nil {
			t.Errorf("the file has %q, and the screen %q", rows, shown.Lines)
		}
	})
}

func TestATypedAnswerKeepsItsFullStop(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(_ *testing.T, s *bottest.School) {
		s.Say(bottest.Teacher, "ask Why?")
		s.Say("ann", "answer Birds see them.").Privately("`Birds see them.`")
	})
}
