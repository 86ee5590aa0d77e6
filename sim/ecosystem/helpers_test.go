package ecosystem

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid/gridtest"
)

// create starts a world as `new ecosystem` does.
func create(t testing.TB, format string, args ...any) *world {
	t.Helper()
	return gridtest.New(t, kind, format, args...).(*world)
}

// open starts a world from a file, in which " / " stands for the end of a line.
func open(t testing.TB, format string, args ...any) *world {
	t.Helper()
	text := strings.ReplaceAll(fmt.Sprintf(format, args...), " / ", "\n")
	f, err := kind.Read(t.Context(), text, sim.ReadOptions{Limits: sim.ChatLimits()})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return f.World.(*world)
}

func advance(t testing.TB, w *world, steps int64) *world {
	t.Helper()
	gridtest.Step(t, w, steps)
	return w
}

func set(t testing.TB, w *world, settings string) {
	t.Helper()
	if err := w.Set(gridtest.Settings("%s", settings)); err != nil {
		t.Fatal(err)
	}
}

func change(t testing.TB, w *world, e sim.Edit) string {
	t.Helper()
	said, err := w.Edit(t.Context(), e)
	if err != nil {
		t.Fatal(err)
	}
	return said
}

// designBy reads a member's design. The owner's name is their ID too.
func designBy(t testing.TB, owner, line string) sim.Design {
	t.Helper()
	d, err := sim.ParseDesign(line)
	if err != nil {
		t.Fatal(err)
	}
	d.Owner = sim.Owner{ID: owner, Name: owner}
	return d
}

func release(t testing.TB, w *world, designs ...sim.Design) string {
	t.Helper()
	said, err := w.Release(designs...)
	if err != nil {
		t.Fatal(err)
	}
	return said
}

func population(w *world, key string) int64 { return w.counts[w.speciesIndex(key)] }

// reading returns the first measure of that type about a species or a disease.
func reading(w *world, of string, measure sim.MeasureType) float64 {
	for i, m := range w.Measures() {
		if m.Of == of && m.Type == measure {
			return m.Value(w.Readings()[i])
		}
	}
	panic(fmt.Sprintf("there is no %s of %s", measure, of))
}

func marshal(t testing.TB, w sim.World) []byte {
	t.Helper()
	data, err := w.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// expectRefusal wants an error that is fit for users, and has that text in it.
func expectRefusal(t testing.TB, err error, want string) {
	t.Helper()
	if fault, ok := errors.AsType[*sim.UserError](err); !ok || !strings.Contains(fault.Message, want) {
		t.Errorf("got %v, want a refusal with %q", err, want)
	}
}
