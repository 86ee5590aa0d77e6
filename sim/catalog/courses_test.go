package catalog_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/catalog"
)

func TestFilesAsCoursesHandThemOut(t *testing.T) {
	for _, row := range answers(t, "testdata/courses") {
		text := read(t, "testdata/courses", row[0])
		if row[2] == "refused" {
			_, err := open(t, text)
			refusal(t, err, row[5])
			continue
		}
		steps, _ := strconv.ParseInt(row[1], 10, 64)
		if got, want := measure(advance(t, worldOf(t, text), steps)), strings.Join(row[2:5], " "); got != want {
			t.Errorf("%s: got %s, want %s", row[0], got, want)
		}
	}
}

func TestAnyFileGetsAVerdict(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "empty",
		"PK\x03\x04\x00":                 "not plain text",
		"int main() {\n  return 0;\n}\n": "no pictures",
		samples[0]:                       "but an input",
		samples[1]:                       "or a pattern",
	} {
		v, err := catalog.Check(t.Context(), []byte(text), sim.Task{Limits: sim.ChatLimits()})
		if v.Result != sim.Unreadable || !strings.Contains(v.Text, want) || err != nil {
			t.Errorf("%q gets %+v, %v", text, v, err)
		}
	}
}

// A heapWatch is a context that measures the live heap, ever less often, when work looks at it.
type heapWatch struct {
	context.Context
	looks, next int
	peak        int64
}

func (h *heapWatch) Err() error {
	if h.looks++; h.looks >= h.next {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		h.next, h.peak = h.next+1+h.looks, max(h.peak, int64(stats.HeapAlloc))
	}
	return nil
}

// The test is not parallel, since it measures the whole process's heap.
func TestReadersKeepToTheMemoryLimit(t *testing.T) {
	limits := sim.Limits{Side: 200, Memory: 2 << 20}
	square := strings.Repeat(strings.Repeat("x#", 250)+"\n", 500)
	for name, text := range map[string]string{
		"a small zip of a long text": zipped("x = 1, y = 1\n" + strings.Repeat("b\n", 4<<20)),
		"a long line of numbers":     "9 9\n" + strings.Repeat("1 2 ", 150_000) + "\n-1\n",
		"a long line of Life 1.06":   "#Life 1.06\n" + strings.Repeat("1 ", 300_000),
		"large pictures":             "Generation 1:\n" + square + "Generation 2:\n" + square,
		"a leap":                     "Generation 1:\n#xx\nxx#\n#x#\nGeneration 999:\n#x\n",
	} {
		data, watch := []byte(text), &heapWatch{Context: t.Context()}
		_ = watch.Err()
		before := watch.peak
		f, err := catalog.Read(watch, data, catalog.Options{Limits: limits, Dropped: true})
		if f.IsOutput {
			_, err = catalog.Check(watch, data, sim.Task{Limits: limits})
		}
		if _, refused := errors.AsType[*sim.UserError](err); !refused || watch.peak-before > limits.Memory {
			t.Errorf("%s held %d bytes, and gave %v", name, watch.peak-before, err)
		}
	}
}

func TestALifeOutputWithBracketsOrLabelsIsNoPredatorRun(t *testing.T) {
	blinker := [2][]string{{"00000", "00000", "01110", "00000", "00000"}, {"00000", "00100", "00100", "00100", "00000"}}
	for name, dress := range map[string]func(row int, cells string) string{
		"labels": func(row int, cells string) string { return fmt.Sprintf("%2d  %s\n", row, cells) },
		"numpy": func(row int, cells string) string {
			return []string{"[[", " ["}[min(row, 1)] + cells + strings.Repeat("]", 1+row/11) + "\n"
		},
	} {
		var output strings.Builder
		for generation := range 6 {
			for row := range 12 {
				cells := strings.Split(blinker[generation%2][min(row, 4)]+"000000000", "")
				output.WriteString(dress(row, strings.Join(cells, " ")))
			}
			output.WriteString("\n")
		}
		if v, err := catalog.Check(t.Context(), []byte(output.String()), sim.Task{Limits: sim.ChatLimits()}); v.Result != sim.Right || v.Kind.Name != "life" {
			t.Errorf("%s: %+v, %v", name, v, err)
		}
	}
}

func TestASavedPatternIsNoPredatorRun(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	text.WriteString("#C a soup\nx = 0, y = 0, rule = B3/S23\n")
	for range 90 {
		for range 30 {
			text.WriteString(string("bbbbbbbboo$"[random.IntN(11)]))
		}
		text.WriteString("\n")
	}
	if f, err := drop(t, text.String()+"!"); f.World == nil {
		t.Errorf("%+v, %v", f, err)
	}
}
