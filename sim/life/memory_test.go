package life

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"ecobot/sim"
)

// scattered returns a Life 1.06 file of shapes that lie so far apart that each
// needs its own path through the tree. A width of 1 is a cell, and 3 a blinker.
func scattered(shapes int, width int64) string {
	random := rand.New(rand.NewPCG(1, 2))
	var file strings.Builder
	file.WriteString("#Life 1.06\n")
	for range shapes {
		x, y := random.Int64N(1<<60)-1<<59, random.Int64N(1<<60)-1<<59
		for i := range width {
			fmt.Fprintln(&file, x+i, y)
		}
	}
	return file.String()
}

func outOfMemory(err error) bool {
	refusal, ok := errors.AsType[*sim.UserError](err)
	return ok && refusal.Memory
}

// A heapWatch is a context that measures the live heap when work looks at it. It
// does so at ever longer intervals, since each measurement is a full collection.
type heapWatch struct {
	context.Context
	looks, next int
	peak        int64
}

func (h *heapWatch) Err() error {
	if h.looks++; h.looks >= h.next {
		h.next += 1 + h.looks/2
		h.peak = max(h.peak, liveHeap())
	}
	return nil
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// operations are what a caller can do with a world. Each returns its result as text.
var operations = map[string]func(context.Context, sim.World) (string, error){
	"advance": func(ctx context.Context, w sim.World) (string, error) {
		if _, err := w.Advance(ctx, 300); err != nil {
			return "", err
		}
		data, err := w.MarshalBinary()
		return string(data), err
	},
	"edit": func(ctx context.Context, w sim.World) (string, error) {
		return w.Edit(ctx, sim.Edit{What: "pulsar", Count: 20})
	},
	"identify": identifyHook,
	"export": func(ctx context.Context, w sim.World) (string, error) {
		var rle strings.Builder
		err := WriteRLE(ctx, &rle, w)
		return rle.String(), err
	},
	"animate": func(ctx context.Context, w sim.World) (string, error) {
		shot, err := sim.Animation{Steps: 4}.Plan(ctx, w)
		if err != nil {
			return "", err
		}
		frames, err := shot.Film(ctx, 0)
		if err != nil {
			return "", err
		}
		return fmt.Sprint(frames[len(frames)-1].Status.Species), nil
	},
}

func TestWorkFitsItsMemoryOrSaysThatItNeedsMore(t *testing.T) {
	const limit = 1 << 20
	files := map[string]string{
		"scattered cells":    scattered(250, 1),
		"scattered blinkers": scattered(150, 3),
		"too many cells":     scattered(1000, 1),
		"an explosion":       "x = 3, y = 2, rule = B2/S\n3o$o!",
	}
	refused, done := 0, 0
	for what, text := range files {
		for name, operate := range operations {
			run := func(ctx context.Context, memory int64) (string, error) {
				f, err := Read(ctx, text, ReadOptions{Limits: sim.Limits{Memory: memory}})
				if err != nil {
					return "", err
				}
				defer runtime.KeepAlive(f.World)
				return operate(ctx, f.World)
			}
			watch, before := &heapWatch{Context: t.Context()}, liveHeap()
			got, err := run(watch, limit)
			if used := watch.peak - before; used > limit*3/2 {
				t.Errorf("%s of %s held %d bytes under a limit of %d", name, what, used, limit)
			}
			if outOfMemory(err) {
				refused++
				continue
			}
			done++
			if want, _ := run(t.Context(), 256<<20); err != nil || got != want {
				t.Errorf("%s of %s depends on the limit: %v", name, what, err)
			}
		}
	}
	if refused < 6 || done < 10 {
		t.Errorf("%d were refused and %d done, so the limit is not where the test expects it", refused, done)
	}
}

func TestEverydayWorldsFitInFourMiB(t *testing.T) {
	for _, line := range []string{"size=200 seed=1", "pattern=acorn", "pattern=gosper-gun"} {
		for name, operate := range operations {
			if testing.Short() && name == "identify" && line != "pattern=gosper-gun" {
				continue
			}
			w, err := Kind().New(settingsOf(line), sim.Limits{Side: 200, Memory: 4 << 20})
			if err == nil {
				_, err = operate(t.Context(), w)
			}
			if err != nil {
				t.Errorf("%s of %s: %v", name, line, err)
			}
		}
	}
}

func TestScatteredCellsDieAtStepOne(t *testing.T) {
	// This is 40,000 cells in 256 MiB, scaled down.
	limits := sim.Limits{Memory: 8 << 20}
	f, err := Read(t.Context(), scattered(1250, 1), ReadOptions{Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	data := bytesOf(t, f.World)
	if _, err := Kind().Decode(data, sim.Limits{Memory: 1 << 20}); !outOfMemory(err) {
		t.Errorf("decoding in too little memory: %v", err)
	}
	w, err := Kind().Decode(data, limits)
	if err != nil {
		t.Fatal(err)
	}
	if said, err := Kind().Identify(t.Context(), w); said != "It dies out at step 1." {
		t.Errorf("%q, %v", said, err)
	}
	if err := WriteRLE(t.Context(), io.Discard, w); err != nil || !bytes.Equal(bytesOf(t, w), data) {
		t.Errorf("the world changed, or could not be written: %v", err)
	}
}
