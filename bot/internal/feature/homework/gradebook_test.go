package homework_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/rig/bottest"
)

const canvas = `Student,ID,Section,Game of Life (11),Essay (12)
Points Possible,,,10,5
"Brontë, Zoë",1,A,%s,4
"Lee, Bob",2,A,%s,
"Kim, Sam",3,A,,
"Kim, Sam",4,B,,
"Ng, Eve",5,A,,
"Day, Cy",6,A,,
`

func TestAGradebookIsFilledIn(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		right, book := file(solve(t, input, 5)), bottest.File("grades.csv", fmt.Sprintf(canvas, "", ""))
		s.Say(teacher, "export marks", book).Privately("no such homework")
		s.Say(teacher, "homework set due=1h", file(input))
		for _, name := range []string{"Zoë Brontë", "Sam Kim", "xX_gamer"} {
			s.Say(name, "check", right)
		}
		s.Say("Cy Day", "check", file("int main() {}"))
		time.Sleep(day)
		s.Say("bob lee", "check", file(solve(t, bottest.Homework, 5)))
		if got := marks(s); !strings.HasPrefix(got, "\ufeffid,name") {
			t.Errorf("Excel would garble %q", got)
		}
		offer := s.Say(teacher, "export marks").Has()
		form := s.Press(teacher, offer, "Fill in my gradebook").Form()
		submit := func(user string, fields ...string) bottest.Replies {
			return s.Send(user, chat.Request{Via: chat.Submit, Button: form.ID, Fields: fields, Files: []chat.Upload{book}})
		}
		s.Say(teacher, "homework close")
		s.Say(teacher, "homework set")

		for _, got := range []bottest.Replies{
			submit(teacher, "", "game of life", ""), s.Say(teacher, "export marks Game of Life homework=1", book), s.Say(teacher, "export marks homework=1 column=“Game of Life”", book),
		} {
			m := got.Privately("Homework 1:", "2 of 6 students", "could not read their work. Mark it yourself (1): `Day, Cy`", "which work is theirs (2)",
				"no work of theirs (1): `Ng, Eve`", "not found in the gradebook (1): `xX_gamer`", "nothing taken off (1): `bob lee`")
			if got := string(m.Files[0].Data); got != "\ufeff"+fmt.Sprintf(canvas, "10", "5") {
				t.Errorf("got\n%s", got)
			}
		}
		submit(teacher, "", "Essay", "2.5").Privately("out of 2.5 points", "from 4 to 2.5")
		submit(teacher, "", "Essay", "NaN").Privately("number above 0")
		submit("ann", "", "Essay", "").Privately("Only a host")
		s.Press(teacher, s.Say(teacher, "export marks", book).Privately("Say which column", "`Essay (12)`"), "Fill in my gradebook").Form()
		s.Say(teacher, "export marks Essay").Privately("Press the button")
		s.Say(teacher, "export marks", right).Privately("no students in that file")
		s.Send(teacher, chat.Request{Via: chat.Mention, PublicOnly: true, Text: "export marks", Files: []chat.Upload{book}}).Has("Delete your message")
	})
}

// Store format 2 kept no score, so that of work which is partly right is unknown.
func TestAMarkWithNoScore(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		s.Say(teacher, "homework set due=1h", file(input))
		err := s.Port.Core.Channels.Update(bottest.Class, func(ch *record.Channel) error {
			for name, result := range map[string]string{"ann": "right", "bob": "wrong"} {
				record.PerPerson[[]byte]("mark/").Put(ch, record.Group(1)+"id-"+name,
					fmt.Appendf(nil, `{"id":"id-%s","name":%[1]q,"attempts":1,"result":%q,"at":"2000-01-01T00:00:00Z"}`, name, result))
			}
			return nil
		})
		time.Sleep(day)
		s.Say("bob", "check", file(solve(t, bottest.Homework, 5))).Has("still counts as wrong, and on time")
		if got := marks(s); err != nil || !strings.HasSuffix(got, "Z,no,,0,0,0,1\nid-bob,bob,wrong,2,,no,,0,0,0,\n") {
			t.Errorf("got %s, %v", got, err)
		}
	})
}
