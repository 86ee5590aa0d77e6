package question

import (
	"cmp"
	"context"
	"encoding/csv"
	"io"
	"regexp"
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

var errNoneKept = sim.Errorf("No answers are kept here. eco keeps those to a host's `/eco ask`, predictions and labs.")

// export answers `export answers`.
func export(c *channel.Call, args string) error {
	if err := syntax.NoMore(args, "export answers"); err != nil {
		return err
	}
	ch, err := loadPrivately(c)
	if err != nil {
		return err
	}
	return c.ReplyWith(work.Look, func() (chat.Message, error) {
		if err := c.Job.Handle(int64(ch.KeptBytes)); err != nil {
			return chat.Message{}, err
		}
		answers, err := record.KeptAnswers.All(ch, "")
		if err != nil || len(answers) == 0 {
			return chat.Message{}, cmp.Or(err, errNoneKept)
		}
		data, err := c.WriteFile("Ask whoever runs eco for a backup of the store.", func(_ context.Context, w io.Writer) error { return writeCSV(w, answers) })
		text := sim.Count(len(answers), "answer") + ", for a spreadsheet. Times are in UTC."
		if ch.KeptBytes > record.RoomyKeptBytes/2 {
			text += " Once you have saved it, `/eco ask clear` makes room for more."
		}
		return chat.Message{Text: text, Files: []chat.File{{Name: "answers.csv", Data: data}}}, err
	})
}

// writeCSV gives a row to each answer, by round and then by name.
func writeCSV(w io.Writer, answers []record.KeptAnswer) error {
	slices.SortStableFunc(answers, func(a, b record.KeptAnswer) int {
		return cmp.Or(cmp.Compare(a.Round, b.Round), cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	var added []string
	for _, a := range answers {
		for _, column := range a.Columns {
			if !slices.Contains(added, column.Name) {
				added = append(added, column.Name)
			}
		}
	}
	rows := [][]string{append([]string{"id", "name", "round", "kind", "question", "answer", "time"}, added...)}
	for _, a := range answers {
		further := make([]string, len(added))
		for _, column := range a.Columns {
			further[slices.Index(added, column.Name)] = cell(column.Value)
		}
		rows = append(rows, append([]string{
			sim.CSVField(a.ID), sim.CSVField(a.Name), strconv.FormatUint(a.Round, 10), string(a.Kind),
			cell(a.Question), cell(a.Answer), a.At.UTC().Format(time.RFC3339),
		}, further...))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

var negative = regexp.MustCompile(`^-\d+(\.\d+)?$`)

// cell keeps a text from being taken for a formula, and a negative number from being taken for a text.
func cell(text string) string {
	if negative.MatchString(text) {
		return text
	}
	return sim.CSVField(text)
}
