package homework

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/syntax"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

var markColumns = []string{"verdict", "attempts", "first_right", "late", "mistake"}

// exportMarks answers `export marks`.
func exportMarks(c *channel.Call, args string) error {
	if err := syntax.NoMore(args, "export marks"); err != nil {
		return err
	}
	ch, err := c.Load()
	if err != nil {
		return err
	}
	switch {
	case c.Direct:
		return sim.Errorf("Marks belong to a class's channel, so type `/eco export marks` there. Only you will see them.")
	case c.PublicOnly:
		return sim.Errorf("Everybody can see a mention. Use the slash command `/eco export marks`, which is private.")
	}
	if err := checkHost(c, ch); err != nil {
		return err
	}
	var book *gradebook
	var data []byte
	err = c.Job.Run(work.Look, func() error {
		// A year's marks take tens of megabytes while they are sorted, which needs a slot.
		err := c.Job.DoSlow(func(ctx context.Context) (err error) {
			book, err = readGradebook(ctx, ch)
			return err
		})
		if err == nil {
			data, err = c.WriteFile("Ask whoever runs eco for a backup of the store.", book.write)
		}
		return err
	})
	if err != nil {
		return err
	}
	return c.Reply(chat.Message{Text: book.about(), Files: []chat.File{{Name: "marks.csv", Data: data}}})
}

// A gradebook has a row for everybody who has handed in, guessed or voted.
type gradebook struct {
	homeworks []Homework
	rows      map[string]*row // by the person's id
}

type row struct {
	record.Score
	marks []Mark // parallel to the homeworks
}

func readGradebook(ctx context.Context, ch *record.Channel) (*gradebook, error) {
	set, err := homeworks.All(ch, "")
	if err != nil {
		return nil, err
	}
	scores, err := record.Scores.All(ch, "")
	if err != nil {
		return nil, err
	}
	b := &gradebook{set, map[string]*row{}}
	for _, s := range scores {
		b.rowOf(s.Person).Score = s
	}
	for i := range set {
		given, err := marks.All(ch, marksOf(&set[i]))
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		for _, m := range given {
			b.rowOf(m.Person).marks[i] = m
		}
	}
	if len(b.rows) == 0 {
		return nil, sim.Errorf("There are no marks yet: nobody has handed in, guessed or voted here. Start with `/eco homework set` or `/eco predict`.")
	}
	return b, nil
}

func (b *gradebook) rowOf(p record.Person) *row {
	if b.rows[p.ID] == nil {
		b.rows[p.ID] = &row{marks: make([]Mark, len(b.homeworks))}
	}
	r := b.rows[p.ID]
	r.Person = record.Person{ID: p.ID, Name: cmp.Or(p.Name, r.Name)}
	return r
}

// write puts the latest homework first, so that its columns are always in the same place.
func (b *gradebook) write(ctx context.Context, w io.Writer) error {
	last := len(b.homeworks) - 1
	header := slices.Concat([]string{"id", "name"}, markColumns, []string{"predictions", "points", "votes"})
	for _, h := range b.homeworks[:max(last, 0)] {
		for _, column := range markColumns {
			header = append(header, fmt.Sprintf("hw%d_%s", h.Number, column))
		}
	}
	out := csv.NewWriter(w)
	_ = out.Write(header) // The writer keeps its first error for the end.
	byName := func(a, b *row) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	}
	for _, r := range slices.SortedFunc(maps.Values(b.rows), byName) {
		fields := slices.Concat([]string{sim.CSVField(r.ID), sim.CSVField(r.Name)}, b.markFields(r, last),
			[]string{strconv.Itoa(r.Took["predictions"]), strconv.Itoa(r.Points), strconv.Itoa(r.Took["votes"])})
		for i := range last {
			fields = append(fields, b.markFields(r, i)...)
		}
		if err := cmp.Or(out.Write(fields), ctx.Err()); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func (b *gradebook) markFields(r *row, homework int) []string {
	if homework < 0 || r.marks[homework].Attempts == 0 {
		return []string{"", "0", "", "", ""}
	}
	m, firstRight, late := r.marks[homework], "", "no"
	if m.Result == sim.Right {
		firstRight = m.At.UTC().Format(time.RFC3339)
	}
	if isLate(&b.homeworks[homework], m) {
		late = "yes"
	}
	return []string{string(m.Result), strconv.Itoa(m.Attempts), firstRight, late, m.Mistake}
}

func (b *gradebook) about() string {
	text := "The marks of " + people(len(b.rows)) + ", for a spreadsheet."
	if n := len(b.homeworks); n > 0 {
		text += fmt.Sprintf(" The first columns are homework %d's.", b.homeworks[n-1].Number)
		if n > 1 {
			text += " Earlier ones follow the votes."
		}
		text += " I check outputs, and a student can get a right one without writing the program."
	}
	return text
}
