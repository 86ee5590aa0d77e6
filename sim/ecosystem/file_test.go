package ecosystem

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid/gridtest"
)

const sample = `ecosystem size=12 seed=1
species grass eats=sun
species clover eats=sun
species rabbits eats=grass,clover start=20 evolves=speed,shade
species foxes eats=rabbits speed=2 sight=3
disease mange infects=foxes spread=30% lasts=20 kills=10% start=2
`

func TestAFileAsPeopleTypeIt(t *testing.T) {
	want := marshal(t, open(t, "%s", sample))
	for name, replace := range map[string][]string{
		"capitals":         {"ecosystem", "Ecosystem", "species", "Species", "eats=sun", "Eats=Sun"},
		"spaces":           {"=", " = ", ",", ", ", "\n", " \n\n\t"},
		"colons":           {"=", ": "},
		"and":              {",", " and "},
		"full stops":       {"\n", ".\n"},
		"semicolons":       {"\n", ";\n"},
		"commas":           {" start", ", start", " sight", ", sight"},
		"comments":         {"\n", " # a note\n# another, with size=3\n// and a third\n", "ecosystem", "#Title\necosystem"},
		"one line":         {"\n", " "},
		"fractions":        {"30%", "0.3", "10%", ".1"},
		"the chat command": {"disease", "species"},
	} {
		if got := open(t, "%s", strings.NewReplacer(replace...).Replace(sample)); !bytes.Equal(marshal(t, got), want) {
			t.Errorf("%s: it reads as\n%s", name, describe(t, got))
		}
	}
}

func TestAFaultyLineGetsItsNumberAndItsCause(t *testing.T) {
	const grass = "ecosystem / species grass eats=sun / "
	for text, want := range map[string]string{
		"ecosytem / species grass eats=sun":          "Line 1: The first line must be the word `ecosystem` and any options, but it starts with `ecosytem`.",
		"species grass eats=sun":                     "Line 1: The first line must be the word `ecosystem`",
		"ecosystem sise=30":                          "Line 1: There is no option `sise`. Did you mean `size`?",
		"ecosystem size=201":                         "Line 1: `size` must be a whole number from 1 to 200, not `201`.",
		"ecosystem scenario=moth":                    "Line 1: There is no scenario `moth`. Did you mean `moths`?",
		"ecosystem moths":                            "Line 1: I don't know what `moths` means there.",
		"ecosystem / size=20":                        "An option goes on the same line as the world",
		"ecosystem / species grass eats=sunlight":    "Line 2: There is no species `sunlight` for grass to eat. A plant has `eats=sun`.",
		"ecosystem / species grass eats=sun,moss":    "Line 2: A plant lives on the sun alone.",
		grass + "specis voles eats=grass":            "not with `specis`. Did you mean `species`?",
		grass + " / species voles eats=gras":         "Line 4: There is no species `gras` for voles to eat. Did you mean `grass`?",
		grass + "species voles eats=carrots":         "Line 3: There is no species `carrots` for voles to eat. You can name `grass`, `plants` or `animals`.",
		grass + "species voles":                      "Line 3: `voles` needs a food.",
		grass + "species voles eats=grass sped=2":    "Line 3: There is no option `sped`. Did you mean `speed`?",
		grass + "species voles eats=grass speed=9":   "Line 3: `speed` must be a whole number from 0 to 4, not `9`.",
		grass + "species v eats=grass evolves=shad":  "Line 3: There is no trait `shad` to evolve. Did you mean `shade`?",
		grass + "species v eats=grass roots=1":       "Line 3: `roots` is for plants, and `v` is an animal.",
		grass + "species moss eats=sun speed=1":      "Line 3: `speed` is for animals, and `moss` is a plant.",
		grass + "species v eats=grass start=901":     "Line 3: There is room left for only 900, and `v` has `start=901`.",
		grass + "species v eats=grass color=gren":    "not `gren`. Did you mean `green`?",
		grass + "species v eats=grass glyph=🐭":       "Line 3: `glyph` must be one letter",
		grass + "species Grass eats=sun":             "Line 3: `Grass` is already described in line 2.",
		grass + "species @everyone eats=grass":       "cannot be a name.",
		grass + "species walls eats=grass":           "Line 3: `walls` already means something here",
		grass + "disease rot spread=1":               "Line 3: Say which species can catch rot",
		grass + "disease rot infects=gras":           "Line 3: There is no species `gras` for rot to infect. Did you mean `grass`?",
		grass + "disease rot infects=grass kills=30": "Line 3: `kills` must be a chance from 0 to 1, such as 0.25 or 25%, not `30`.",
		grass + "#animals":                           "A comment needs a space after its `#`.",
		grass + ".,. / .,":                           "Line 4 is 2 wide, but the rows above it are 3.",
		grass + ".,. / .x.":                          "Line 4: I took this for a row of the map, but it has `x`",
		grass + strings.Repeat(".", 201):             "Line 3: The map is too large",
		grass + strings.Repeat("x", maxLine+1):       "Line 3 is longer than the limit",
		"ecosystem size=5 / ... / ...":               "Line 1: This world has a map, which is 2×3, so it cannot be 5×5.",
		crowd(maxSpecies + 1):                        "Line 66: A world has room for 64 species",
	} {
		_, err := kind.Read(t.Context(), strings.ReplaceAll(text, " / ", "\n"), sim.ReadOptions{Limits: sim.ChatLimits()})
		t.Run("", func(t *testing.T) { expectRefusal(t, err, want) })
	}
}

func TestALaterErrorNamesNoLine(t *testing.T) {
	for _, w := range []*world{open(t, "%s", sample), create(t, "")} {
		if err := w.Set(gridtest.Settings("foxes-eats=hens")); err == nil || strings.Contains(err.Error(), "Line") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAnEssayIsNoEcosystem(t *testing.T) {
	for _, text := range []string{"Ecosystem\n\nAn ecosystem is a community.\n", "Ecosystems of Peru\nby Ann\n", "Species of Peru\n", "eco\n"} {
		if _, err := kind.Read(t.Context(), text, sim.ReadOptions{Limits: sim.ChatLimits(), Dropped: true}); !errors.Is(err, sim.ErrUnknownFormat) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestAMapPlacesWallsAndFounders(t *testing.T) {
	w := open(t, "ecosystem / species grass eats=sun / species rabbits eats=grass / #,r. / R . # ,")
	if got, want := gridtest.Board(w), "#,r./r.#,"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// crowd returns a file with so many species, whose names are as long as can be.
func crowd(n int) string {
	lines := []string{"ecosystem seed=1", "species grass eats=sun"}
	for i := 1; i < n; i++ {
		lines = append(lines, fmt.Sprintf("species long-named-animal-%02d eats=%s", i, []string{"plants", "animals"}[i%2]))
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestEverySpeciesHasAGlyphAndAColourOfItsOwn(t *testing.T) {
	glyphs, colors := map[string]bool{}, map[string]bool{}
	for _, s := range open(t, "%s", crowd(maxSpecies)).Status().Species {
		glyphs[s.Glyphs], colors[formatColor(s.Color)] = true, true
	}
	if len(glyphs) != maxSpecies || len(colors) != maxSpecies {
		t.Errorf("%d species have %d glyphs and %d colours", maxSpecies, len(glyphs), len(colors))
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add("ecosystem season=9\nspecies g eats=sun\nspecies r eats=plants,r glyph=; color=red\n#,;.\n. . # ,\n")
	f.Add("ecosystem scenario=outbreak size=15 patches=2 corridors=1 deer-start=9 grass-start=50")
	f.Add(geneSample)
	limits := sim.ChatLimits()
	limits.Side = 40
	f.Fuzz(func(t *testing.T, text string) {
		file, err := kind.Read(t.Context(), text, sim.ReadOptions{Limits: limits})
		if err != nil {
			if !errors.Is(err, sim.ErrUnknownFormat) {
				expectRefusal(t, err, "")
			}
			return
		}
		w := advance(t, file.World.(*world), 3)
		if _, err := kind.Decode(marshal(t, w), limits); err != nil || audit(w) != nil {
			t.Fatal(err, audit(w))
		}
		expectSameDescription(t, w)
	})
}
