package catalog_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/catalog"
)

func open(t testing.TB, data string) (sim.File, error) {
	return catalog.Read(t.Context(), []byte(data), catalog.Options{Limits: sim.ChatLimits()})
}

func drop(t testing.TB, data string) (sim.File, error) {
	return catalog.Read(t.Context(), []byte(data), catalog.Options{Limits: sim.ChatLimits(), Dropped: true})
}

// worldOf drops a file, and returns its world or that of its first dataset.
func worldOf(t testing.TB, data string) sim.World {
	t.Helper()
	f, err := drop(t, data)
	if err == nil && f.Input != nil {
		f.World, err = f.Input.World(t.Context(), 1)
	}
	if err != nil || f.World == nil {
		t.Fatalf("%.200q gives no world: %v", data, err)
	}
	return f.World
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func advance(t testing.TB, w sim.World, n int64) sim.World {
	t.Helper()
	if _, err := w.Advance(t.Context(), n); err != nil {
		t.Fatal(err)
	}
	return w
}

// answers returns the rows of a folder's table of answers from bgolly.
func answers(t *testing.T, folder string) (rows [][]string) {
	for line := range strings.Lines(read(t, folder, "answers.tsv")) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows[1:]
}

// measure is a Life world's population, width and height.
func measure(w sim.World) string {
	s := w.Status()
	return fmt.Sprint(s.Species[0].Count, s.Bounds.Cols, s.Bounds.Rows)
}

func TestCases(t *testing.T) {
	t.Parallel()
	for _, row := range answers(t, "testdata") {
		steps, _ := strconv.ParseInt(row[1], 10, 64)
		if got, want := measure(advance(t, worldOf(t, read(t, "testdata", row[0])), steps)), strings.Join(row[2:], " "); got != want {
			t.Errorf("%s: got %s, want %s", row[0], got, want)
		}
	}
	for name, want := range map[string]string{"bad-rule.rle": "Line 1: I cannot run `rule B39/S23`", "one-based.txt": "Line 3: row 2, column 3 is outside"} {
		if _, err := drop(t, read(t, "testdata", name)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

func TestCollection(t *testing.T) {
	folder := os.Getenv("ECO_LIFE_COLLECTION")
	if folder == "" {
		t.Skip("ECO_LIFE_COLLECTION is not set")
	}
	t.Parallel()
	for _, row := range answers(t, folder) {
		t.Run(row[0], func(t *testing.T) {
			t.Parallel()
			data := read(t, folder, row[0])
			if row[2] == "refused" {
				if _, err := drop(t, data); err == nil || !strings.Contains(err.Error(), "rule "+row[1]) {
					t.Errorf("got %v, want a refusal of rule %s", err, row[1])
				}
				return
			}
			w := worldOf(t, data)
			got := fmt.Sprint(w.Populations()[0]) + " " + measure(advance(t, w, 100)) + " "
			if want := strings.TrimSpace(strings.Join(row[2:], " ")) + " "; !strings.HasPrefix(got, want) { // a torus has no size listed
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}
