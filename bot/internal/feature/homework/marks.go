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
	"ecobot/bot/internal/work"
	"ecobot/render/gradebook"
	"ecobot/sim"
)

// markColumns are each homework's. The latest one's last column comes after those of the rounds.
var markColumns = []string{"verdict", "attempts", "first_right", "late", "mistake", "score"}

// checkMarker refuses anybody but a host who can be answered privately.
func checkMarker(c *channel.Call) (*record.Channel, error) {
	ch, err := c.Load()
	switch {
	case err != nil:
		return nil, err
	case c.Direct:
		return nil, sim.Errorf("Marks belong to a class's channel, so type `/eco export marks` there. Only you will see them.")
	case c.PublicOnly:
		return nil, sim.Errorf("Everybody can see a mention. Use the slash command `/eco export marks`, which is private.%s", exposed(c))
	}
	return ch, checkHost(c, ch)
}

// exportMarks answers `export marks`.
func exportMarks(c *channel.Call, args string) error {
	ch, err := checkMarker(c)
	if err != nil {
		return err
	}
	if len(c.Files) > 0 || args != "" {
		return fillAsTyped(c, ch, args)
	}
	return c.ReplyWith(work.Look, func() (m chat.Message, err error) {
		var t *table
		// A year's marks take tens of megabytes while they are sorted, which needs a slot.
		err = c.Job.DoSlow(func(ctx context.Context) (err error) {
			t, err = readTable(ctx, ch)
			return err
		})
		if err != nil {
			return m, err
		}
		data, err := c.WriteFile("Ask whoever runs eco for a backup of the store.", t.write)
		m = t.about()
		m.Files = []chat.File{{Name: "marks.csv", Data: data}}
		return m, err
	})
}

// A table has a row for everybody who has handed in, guessed or voted.
type table struct {
	homeworks []Homework
	rows      map[string]*row // by the person's id
	sameRuns  []string        // of the latest homework
}

type row struct {
	record.Score
	marks []Mark // parallel to the homeworks
}

func readTable(ctx context.Context, ch *record.Channel) (*table, error) {
	set, err := homeworks.All(ch, "")
	if err != nil {
		return nil, err
	}
	scores, err := record.Scores.All(ch, "")
	if err != nil {
		return nil, err
	}
	t := &table{homeworks: set, rows: map[string]*row{}}
	for _, s := range scores {
		t.rowOf(s.Person).Score = s
	}
	for i := range set {
		given, err := marks.All(ch, marksOf(&set[i]))
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		for _, m := range given {
			t.rowOf(m.Person).marks[i] = m
		}
		t.sameRuns = sameRuns(given)
	}
	if len(t.rows) == 0 {
		return nil, sim.Errorf("There are no marks yet: nobody has handed in, guessed or voted here. Start with `/eco homework set` or `/eco predict`.")
	}
	return t, nil
}

func (t *table) rowOf(p record.Person) *row {
	if t.rows[p.ID] == nil {
		t.rows[p.ID] = &row{marks: make([]Mark, len(t.homeworks))}
	}
	r := t.rows[p.ID]
	r.Person = record.Person{ID: p.ID, Name: cmp.Or(p.Name, r.Name)}
	return r
}

// write puts the latest homework first, so that its columns are always in the same place.
func (t *table) write(ctx context.Context, w io.Writer) error {
	last := len(t.homeworks) - 1
	beforeScore := len(markColumns) - 1
	header := slices.Concat([]string{"id", "name"}, slices.Insert(slices.Clone(markColumns), beforeScore, "predictions", "points", "votes"))
	for _, h := range t.homeworks[:max(last, 0)] {
		for _, column := range markColumns {
			header = append(header, fmt.Sprintf("hw%d_%s", h.Number, column))
		}
	}
	out := csv.NewWriter(w)
	_ = out.Write(header) // The writer keeps its first error for the end.
	byName := func(a, b *row) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	}
	for _, r := range slices.SortedFunc(maps.Values(t.rows), byName) {
		fields := slices.Concat([]string{sim.CSVField(r.ID), sim.CSVField(r.Name)}, slices.Insert(t.markFields(r, last), beforeScore,
			strconv.Itoa(r.Took["predictions"]), strconv.Itoa(r.Points), strconv.Itoa(r.Took["votes"])))
		for i := range last {
			fields = append(fields, t.markFields(r, i)...)
		}
		if err := cmp.Or(out.Write(fields), ctx.Err()); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func (t *table) markFields(r *row, homework int) []string {
	if homework < 0 || r.marks[homework].Attempts == 0 {
		return []string{"", "0", "", "", "", ""}
	}
	h, m, firstRight, late, score := &t.homeworks[homework], r.marks[homework], "", "no", ""
	if m.Result == sim.Right {
		firstRight = m.At.UTC().Format(time.RFC3339)
	}
	if h.isLate(m) {
		late = "yes"
	}
	if share, known := h.score(m); known {
		score = gradebook.FormatScore(share)
	}
	return []string{string(m.Result), strconv.Itoa(m.Attempts), firstRight, late, m.Mistake, score}
}

func (t *table) about() chat.Message {
	text := "The marks of " + people(len(t.rows)) + ", for a spreadsheet."
	n := len(t.homeworks)
	if n == 0 {
		return chat.Message{Text: text}
	}
	number := t.homeworks[n-1].Number
	text += fmt.Sprintf(" The first columns are homework %d's, and `score` is the share of its datasets that are right.", number)
	if n > 1 {
		text += " Earlier ones follow."
	}
	text += " I check outputs, and a student can get a right one without writing the program."
	return chat.Message{Text: strings.Join(append([]string{text}, t.sameRuns...), "\n"), Buttons: fillButton(number)}
}
