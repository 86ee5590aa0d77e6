package catalog_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ecobot/bot/chat"

	"ecobot/bot"
	"ecobot/bot/terminal"
	"ecobot/persist"
	"ecobot/sim/catalog"
)

// The architecture page promises that a new kind of world is one package and one line
// in the catalog. This adds that line for a toy, and holds a lesson with it.
func TestANewKindNeedsOnlyItsLineInTheCatalog(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs a whole bot")
	}
	for _, species := range []int{1, 7} {
		t.Run(fmt.Sprint(species, " species"), func(t *testing.T) {
			catalog.List(t, toyKind(species))
			files, last := t.TempDir(), toyKind(species).Things[species-1]
			name := strings.ToUpper(last[:1]) + last[1:]
			say := startChat(t, files)

			say("step", "`/eco new toy`")
			say("help new", "`/eco new toy`")
			say("help toy", "`pace=1` cells that change in a step", last)
			say("new toy seed=1 pace=2", "Toy world · step 0 · seed 1", "`pace=2`", fmt.Sprintf("%s (%c) %d", name, last[0], 64/(species+1)))
			say("step 5\n/press Step 50", "step 5 ", "step 55 ")
			say("remove "+last+"\nstep", name+" ("+last[:1]+") 0", "add ants 3")
			say("undo 2\nset pace=1", "step 55 ", "pace")
			say("show picture", "world.png")
			say("show zoom 2", "world-2.png")
			say("gif 5", "world.gif")
			if said := say("stats", name, "populations.png"); strings.Contains(said, "identify") {
				t.Errorf("stats suggests a command that is not for this kind:\n%s", said)
			}
			say("identify", "is for Life")
			say("vote\n/press add ants 3\nvote close", "Changed 3 cells.")
			say("predict 5 "+last+"\n/as ann\nguess 9\n/as you\nvote close", "step 60 ", "ann")
			say("experiment pace=0,3 runs=4 steps=10", "pace", name, "experiment.png")
			say("experiment remove "+last+" runs=4 steps=10", name+": 0.0 with the change", "experiment-2.png")
			say("export csv", "populations.csv")
			say("export world", "world.json")
			say("/in other\n/upload "+filepath.Join(files, "world.json")+"\nstats", "Toy world · step 60 ", "steps 0 to 60")

			pictures, _ := filepath.Glob(filepath.Join(files, "*.[pg][ni][gf]"))
			for _, path := range pictures {
				data, _ := os.ReadFile(path)
				if _, _, err := image.Decode(bytes.NewReader(data)); err != nil {
					t.Errorf("%s: %v", filepath.Base(path), err)
				}
			}
		})
	}
}

// startChat returns a function that types lines to a bot, and checks what it prints.
func startChat(t *testing.T, files string) func(lines string, wants ...string) string {
	store, err := persist.Open(filepath.Join(t.TempDir(), "eco.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	b := bot.New(store, bot.Config{Observe: func(e chat.Event) {
		if e.Outcome == chat.Failed {
			t.Errorf("%s failed", e.Command)
		}
	}})
	return func(lines string, wants ...string) string {
		t.Helper()
		var out strings.Builder
		if err := terminal.Run(t.Context(), b, terminal.Config{In: strings.NewReader(lines + "\n"), Out: &out, Files: files}); err != nil {
			t.Fatal(err)
		}
		for _, want := range wants {
			if !strings.Contains(out.String(), want) {
				t.Fatalf("%q: want %q, got:\n%s", lines, want, &out)
			}
		}
		return out.String()
	}
}
