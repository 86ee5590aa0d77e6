package marking

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ecobot/sim"
)

// WriteText writes a line for each submission, and then how the class did.
func WriteText(w io.Writer, rows []Row) error {
	var b strings.Builder
	results, mistakes := map[sim.Result]int{}, map[string]int{}
	for _, row := range rows {
		fmt.Fprintf(&b, "%-10s  %s", row.Result, printable(row.File))
		switch results[row.Result]++; {
		case row.Result == sim.Unreadable:
			fmt.Fprintf(&b, ": %s", printable(row.Text))
		case row.Dataset > 0:
			fmt.Fprintf(&b, ": %s (dataset %d, generation %d)", row.Mistake, row.Dataset, row.Generation)
		case row.Mistake != "":
			fmt.Fprintf(&b, ": %s", row.Mistake)
		}
		if b.WriteByte('\n'); row.Mistake != "" {
			mistakes[row.Mistake]++
		}
	}
	fmt.Fprintf(&b, "\n%s: %d right, %d wrong, %d incomplete, %d unreadable.\n", sim.Count(len(rows), "submission"),
		results[sim.Right], results[sim.Wrong], results[sim.Incomplete], results[sim.Unreadable])
	commonest := func(a, b string) int { return cmp.Or(mistakes[b]-mistakes[a], cmp.Compare(a, b)) }
	for _, mistake := range slices.SortedFunc(maps.Keys(mistakes), commonest) {
		fmt.Fprintf(&b, "%5d  %s\n", mistakes[mistake], mistake)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// printable keeps a file's name from breaking a line, or driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

// WriteCSV writes a row for each submission, under the columns' names.
func WriteCSV(w io.Writer, rows []Row) error {
	records := [][]string{{"file", "verdict", "dataset", "generation", "mistake"}}
	for _, row := range rows {
		var dataset, generation string
		if row.Dataset > 0 {
			dataset, generation = strconv.Itoa(row.Dataset), strconv.Itoa(row.Generation)
		}
		records = append(records, []string{sim.CSVField(row.File), string(row.Result), dataset, generation, row.Mistake})
	}
	return csv.NewWriter(w).WriteAll(records)
}

// WriteJSON writes the CSV's rows as a list of objects, with the verdict's words too.
func WriteJSON(w io.Writer, rows []Row) error {
	type object struct {
		File       string     `json:"file"`
		Verdict    sim.Result `json:"verdict"`
		Dataset    *int       `json:"dataset"`
		Generation *int       `json:"generation"`
		Mistake    string     `json:"mistake"`
		Text       string     `json:"text"`
	}
	objects := make([]object, len(rows))
	for i, row := range rows {
		objects[i] = object{File: row.File, Verdict: row.Result, Mistake: row.Mistake, Text: row.Text}
		if row.Dataset > 0 {
			objects[i].Dataset, objects[i].Generation = &row.Dataset, &row.Generation
		}
	}
	return writeIndented(w, objects)
}

// WriteGradescope writes one student's rows as an autograder's results.json, with
// a test for each file. The score is 1 if all are right.
func WriteGradescope(w io.Writer, rows []Row) error {
	type test struct {
		Name       string `json:"name"`
		Status     string `json:"status"`
		Output     string `json:"output"`
		Format     string `json:"output_format"`
		Visibility string `json:"visibility"`
	}
	results := struct {
		Score int    `json:"score"`
		Tests []test `json:"tests"`
	}{Score: 1}
	for _, row := range rows {
		t := test{row.File + ": " + string(row.Result), "passed", row.Text, "text", "visible"}
		if row.Result != sim.Right {
			t.Status, results.Score = "failed", 0
		}
		results.Tests = append(results.Tests, t)
	}
	return writeIndented(w, results)
}

func writeIndented[T any](w io.Writer, value T) error {
	e := json.NewEncoder(w)
	e.SetIndent("", "  ")
	return e.Encode(value)
}
