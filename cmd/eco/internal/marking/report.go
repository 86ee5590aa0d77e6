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

	"ecobot/render/gradebook"
	"ecobot/sim"
)

// WriteText writes a line for each student, and then how the class did.
func (c Class) WriteText(w io.Writer) error {
	var b strings.Builder
	results, mistakes := map[sim.Result]int{}, map[string]int{}
	for _, row := range c.Rows {
		fmt.Fprintf(&b, "%-10s  %s", row.Result, Printable(row.File))
		switch results[row.Result]++; {
		case row.Result == sim.Unreadable:
			fmt.Fprintf(&b, ": %s", Printable(row.Text))
		case row.Dataset > 0:
			fmt.Fprintf(&b, ": %s (dataset %d, generation %d)", row.Mistake, row.Dataset, row.Generation)
		case row.Mistake != "":
			fmt.Fprintf(&b, ": %s", row.Mistake)
		}
		if score := c.score(row); score != "" && row.Result != sim.Right {
			fmt.Fprintf(&b, ", score %s", score)
		}
		if b.WriteByte('\n'); row.Mistake != "" {
			mistakes[row.Mistake]++
		}
	}
	fmt.Fprintf(&b, "\n%s: %d right, %d wrong, %d incomplete, %d unreadable.\n", sim.Count(len(c.Rows), "submission"),
		results[sim.Right], results[sim.Wrong], results[sim.Incomplete], results[sim.Unreadable])
	commonest := func(a, b string) int { return cmp.Or(mistakes[b]-mistakes[a], cmp.Compare(a, b)) }
	for _, mistake := range slices.SortedFunc(maps.Keys(mistakes), commonest) {
		fmt.Fprintf(&b, "%5d  %s\n", mistakes[mistake], mistake)
	}
	for _, warning := range c.Warnings() {
		fmt.Fprintf(&b, "\n%s\n", warning)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// Warnings has a sentence for each group of students with the same random run.
func (c Class) Warnings() (lines []string) {
	for _, group := range c.SameRuns() {
		lines = append(lines, "These handed in the same random run, so they share an output, or a seed and a way of using it: "+Printable(strings.Join(group, "; "))+".")
	}
	return lines
}

// Printable keeps a file's name from breaking a line, or driving the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

// WriteCSV writes a row for each student, under the columns' names.
func (c Class) WriteCSV(w io.Writer) error {
	records := [][]string{{"file", "verdict", "dataset", "generation", "mistake", "student", "score"}}
	for _, row := range c.Rows {
		var dataset, generation string
		if row.Dataset > 0 {
			dataset, generation = strconv.Itoa(row.Dataset), strconv.Itoa(row.Generation)
		}
		records = append(records, []string{sim.CSVField(row.File), string(row.Result), dataset, generation, row.Mistake, sim.CSVField(row.Student), c.score(row)})
	}
	return csv.NewWriter(w).WriteAll(records)
}

// WriteJSON writes the CSV's rows as a list of objects, with the verdict's words too.
func (c Class) WriteJSON(w io.Writer) error {
	type object struct {
		File       string       `json:"file"`
		Verdict    sim.Result   `json:"verdict"`
		Dataset    *int         `json:"dataset"`
		Generation *int         `json:"generation"`
		Mistake    string       `json:"mistake"`
		Text       string       `json:"text"`
		Student    string       `json:"student"`
		Score      *json.Number `json:"score"`
		Run        string       `json:"run,omitempty"`
	}
	objects := make([]object, len(c.Rows))
	for i, row := range c.Rows {
		o := object{File: row.File, Verdict: row.Result, Mistake: row.Mistake, Text: row.Text, Student: row.Student}
		if row.Dataset > 0 {
			o.Dataset, o.Generation = &row.Dataset, &row.Generation
		}
		if score := json.Number(c.score(row)); score != "" {
			o.Score = &score
		}
		if row.Run != 0 {
			o.Run = fmt.Sprintf("%016x", row.Run)
		}
		objects[i] = o
	}
	return writeIndented(w, objects)
}

// gradescopeResults is an autograder's results.json.
type gradescopeResults struct {
	Score  json.Number      `json:"score"`
	Output string           `json:"output,omitempty"`
	Tests  []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name       string `json:"name"`
	Status     string `json:"status"`
	Output     string `json:"output"`
	Format     string `json:"output_format"`
	Visibility string `json:"visibility"`
}

// WriteGradescope writes one student's attempts as an autograder's results, with the
// best one's score and a test for each output. If none is an output, each file says why.
func WriteGradescope(w io.Writer, attempts []Attempt) error {
	best := slices.MaxFunc(attempts, compareAttempts)
	results := gradescopeResults{Score: json.Number(gradebook.FormatScore(best.Score()))}
	for _, a := range attempts {
		t := gradescopeTest{a.File + ": " + string(a.Result), "passed", a.Text, "text", "visible"}
		if a.Result != sim.Right {
			t.Status = "failed"
		}
		if a.isReadable() || !best.isReadable() {
			results.Tests = append(results.Tests, t)
		}
	}
	return writeIndented(w, results)
}

// WriteGradescopeFault writes the results of an autograder that could mark nothing.
// Without them Gradescope tells the student only that it failed.
func WriteGradescopeFault(w io.Writer, why string) error {
	return writeIndented(w, gradescopeResults{"0", "Nothing was marked. " + why, []gradescopeTest{}})
}

func writeIndented[T any](w io.Writer, value T) error {
	e := json.NewEncoder(w)
	e.SetIndent("", "  ")
	return e.Encode(value)
}
