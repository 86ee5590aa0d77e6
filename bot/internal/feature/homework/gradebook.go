package homework

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/intake"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/internal/work"
	"ecobot/render/gradebook"
	"ecobot/sim"
	"ecobot/sim/option"
)

// A filling says which homework's scores go where in a gradebook.
type filling struct {
	gradebook.Choice
	number int // is 0 for the latest homework
}

var (
	fillOptions = syntax.NewOptions(
		option.Whole(sim.Option{Name: "homework", Min: 1, Max: MaxHomeworks, Help: "whose scores to fill in"}, func(f *filling) *int { return &f.number }),
		option.Parsed(sim.Option{Name: "points", Help: "that right work is worth"}, parsePoints, func(f *filling) *float64 { return &f.Points }),
	)
	columnKey = regexp.MustCompile(`(?i)^column\s*[=:]\s*`)
)

func parsePoints(text string) (float64, error) {
	points, err := strconv.ParseFloat(text, 64)
	if err != nil || !(points > 0 && points < 1e6) {
		return 0, sim.Errorf("The points must be a number above 0, such as 10 or 2.5, not %s.", sim.Quote(text))
	}
	return points, nil
}

func fillButton(number int) []chat.Button {
	return []chat.Button{reply.Button("Fill in my gradebook", gradebookVerb, uint64(number))}
}

// exposed warns a host who has posted their gradebook in the channel.
func exposed(c *channel.Call) string {
	if c.Via != chat.Mention || len(c.Files) == 0 {
		return ""
	}
	return "\nDelete your message now, since the class can open its file. The button under `/eco export marks` takes a gradebook privately."
}

func openGradebookForm(c *channel.Call, number uint64) error {
	return c.OpenForm(chat.Form{ID: reply.ID(gradebookVerb, number), Title: "Fill in my gradebook", Fields: []chat.Field{
		{Label: "Your gradebook", Hint: "The CSV file from Canvas or Moodle", File: true},
		{Label: "Column", Hint: "The assignment's name there, if it has several", Optional: true},
		{Label: "Points", Hint: "What right work is worth, if the file does not say", Optional: true},
	}}, "Attach your gradebook to `export marks`. "+c.Limits.FileAdvice)
}

func submitGradebook(c *channel.Call, number uint64) error {
	ch, err := checkMarker(c)
	if err != nil || len(c.Fields) != 3 {
		return cmp.Or(err, errNoGradebook)
	}
	f := filling{gradebook.Choice{Column: strings.TrimSpace(c.Fields[1]), HowToName: "Column", HowToScale: "Points"}, int(number)}
	if typed := strings.TrimSpace(c.Fields[2]); typed != "" {
		if f.Points, err = parsePoints(typed); err != nil {
			return f.refuse(c, err)
		}
	}
	return f.fill(c, ch)
}

// fillAsTyped takes whatever is no option for the column's name, which often has spaces.
func fillAsTyped(c *channel.Call, ch *record.Channel, args string) error {
	f, rest, err := fillOptions.Cut(args)
	if err != nil {
		return f.refuse(c, err)
	}
	f.Column, f.HowToName, f.HowToScale = syntax.Unquote(columnKey.ReplaceAllString(rest, "")), "column=NAME", "points=N"
	return f.fill(c, ch)
}

var errNoGradebook = sim.Errorf("Press the button to send me the gradebook from Canvas or Moodle. For the marks alone, type just `/eco export marks`.")

// refuse offers the form again with a user's error.
func (f filling) refuse(c *channel.Call, err error) error {
	theirs, ok := errors.AsType[*sim.UserError](err)
	if !ok {
		return err
	}
	return reply.Refusal{Reason: sim.Errorf("%s%s", theirs.Message, exposed(c)), Buttons: fillButton(f.number)}
}

// fill answers with the gradebook that came with a request, filled in. It is never stored.
func (f filling) fill(c *channel.Call, ch *record.Channel) error {
	set, err := homeworks.All(ch, "")
	if err != nil {
		return err
	}
	i := slices.IndexFunc(set, func(h Homework) bool { return h.Number == cmp.Or(f.number, set[len(set)-1].Number) })
	if i < 0 {
		return sim.Errorf("There is no such homework to fill in: this channel has had %s.%s", sim.Count(len(set), "homework"), exposed(c))
	}
	return f.refuse(c, intake.WithData(c, func(file []byte) error {
		if file == nil {
			return errNoGradebook
		}
		return c.ReplyWith(work.Look, func() (m chat.Message, err error) {
			given, err := marks.All(ch, marksOf(&set[i]))
			if err = cmp.Or(err, c.Job.Handle(int64(len(file)))); err != nil {
				return m, err
			}
			data, err := c.WriteFile("Export one section, or fewer columns.", func(_ context.Context, w io.Writer) (err error) {
				m.Text, err = f.write(w, file, &set[i], given)
				return err
			})
			return chat.Message{Text: m.Text + exposed(c), Files: []chat.File{{Name: "gradebook.csv", Data: data}}, Private: true}, err
		})
	}))
}

// write fills a homework's scores into a gradebook, and says whom the teacher must see to.
func (f filling) write(w io.Writer, file []byte, h *Homework, given []Mark) (string, error) {
	book, err := gradebook.Read(file)
	if err != nil {
		return "", err
	}
	column, err := book.Column(f.Choice)
	if err != nil {
		return "", err
	}
	var scores []gradebook.Mark
	var late []string
	for _, m := range given {
		score, known := h.score(m)
		scores = append(scores, gradebook.Mark{Person: gradebook.Person{Name: m.Called()}, Score: score, Withheld: !known})
		if h.isLate(m) {
			late = append(late, reply.NameOf(m.Person))
		}
	}
	report := column.Fill(scores)
	lines := append([]string{fmt.Sprintf("Homework %d: %s", h.Number, report.Summary())}, report.Lists(sim.Quote)...)
	if len(late) > 0 {
		lines = append(lines, fmt.Sprintf("Late, with nothing taken off (%d): %s", len(late), strings.Join(late, "; ")))
	}
	return strings.Join(append(lines, sameRuns(given)...), "\n"), book.Write(w)
}
