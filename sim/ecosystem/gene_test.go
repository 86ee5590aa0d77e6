package ecosystem

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/internal/grid/gridtest"
)

const geneSample = `ecosystem size=12 seed=1
species grass eats=sun
species moths eats=grass start=40 mates=near
species birds eats=moths
disease mould infects=moths
gene colour in=moths start=10% sets=shade values=90/90/20
gene wings start=25% in=moths sets=speed values=2/1.5/1 survive=0/100%/90% resists=mould mutation=1%
`

const flock = "ecosystem size=12 seed=1 / species grass eats=sun / species moths eats=grass start=40 / gene colour in=moths sets=shade values=90/50/10"

func pool(w *world, key string) sim.GenePool { return w.genePools()[w.geneIndex(key)] }

// do carries out a command as it would be typed.
func do(t testing.TB, w *world, line string) (string, error) {
	t.Helper()
	verb, args, _ := strings.Cut(line, " ")
	switch verb {
	case "set":
		return "", w.Set(gridtest.Settings("%s", args))
	case "add", "remove":
		e, err := sim.ParseEdit(verb, args)
		if err != nil {
			return "", err
		}
		return w.Edit(t.Context(), e)
	}
	d, err := sim.ParseDesign(args)
	if err != nil {
		return "", err
	}
	return w.Define(d.Name, d.Settings)
}

func mustDo(t testing.TB, w *world, line string) string {
	t.Helper()
	said, err := do(t, w, line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return said
}

func TestAGeneAsPeopleTypeIt(t *testing.T) {
	want := marshal(t, open(t, "%s", geneSample))
	for name, replace := range map[string][]string{
		"capitals":         {"gene", "Gene", "in=moths", "In=Moths", "shade", "Shade", "near", "Near"},
		"spaces":           {"=", " = ", "/", " /\t"},
		"commas":           {"/", ", "},
		"full stops":       {"\n", ".\n"},
		"one line":         {"\n", " "},
		"fractions":        {"0/100%/90%", "0%/1/.9"},
		"the chat command": {"gene", "species"},
	} {
		if got := open(t, "%s", strings.NewReplacer(replace...).Replace(geneSample)); !bytes.Equal(marshal(t, got), want) {
			t.Errorf("%s: it reads as\n%s", name, describe(t, got))
		}
	}
}

func TestGeneMayBeANameOrARow(t *testing.T) {
	w := open(t, "ecosystem / species gene eats=sun glyph=g / species big gene pool eats = gene glyph=e / species n eats=plants, gene speed=2 / gene")
	if got := gridtest.Board(w); got != "gene" || !slices.Equal(w.keys(), []string{"gene", "big-gene-pool", "n"}) {
		t.Errorf("the board is %s, of %v", got, w.keys())
	}
}

func TestAFaultyGeneGetsItsLineAndItsCause(t *testing.T) {
	const head = "ecosystem\nspecies grass eats=sun\nspecies moths eats=grass evolves=speed,sight\n"
	for lines, want := range map[string]string{
		"gene c":                                           "Line 4: Say which species has the gene c",
		"gen c in=moths":                                   "not with `gen`. Did you mean `gene`?",
		"gene in=moths":                                    "Line 4: The name must come first",
		"gene c in=mots":                                   "Line 4: There is no species `mots` to have the gene c. Did you mean `moths`?",
		"gene c in=grass":                                  "Line 4: Only animals have genes here",
		"gene c in=moths,grass":                            "Line 4: `in` takes the name of one species",
		"gene moths in=moths":                              "Line 4: `moths` is already described in line 3.",
		"gene c in=moths start=10":                         "Line 4: `start` must be a chance",
		"gene c in=moths sets=shad":                        "Line 4: There is no trait `shad` for a gene to set. Did you mean `shade`?",
		"gene c in=moths sets=shade":                       "Line 4: Give the shade of AA, Aa and aa for c, as in `values=100/100/0`.",
		"gene c in=moths values=1/2/3":                     "Line 4: Say which trait",
		"gene c in=moths sets=shade values=90/20":          "Line 4: `values` needs three numbers, for AA, Aa and aa, as in `values=90/90/20`, but `90/20` has 2.",
		"gene c in=moths sets=shade values=dark/dark/pale": "Line 4: Each of `values` must be a number",
		"gene c in=moths sets=size values=2/1/0":           "Line 4: A size goes from 1 to 4",
		"gene c in=moths sets=speed values=2/1/0":          "Line 4: The gene c cannot set the speed of the moths while that trait also `evolves`. Give the moths `evolves=sight`",
		"gene c in=moths survive=50%":                      "Line 4: `survive` needs three numbers",
		"gene c in=moths survive=100/100/0":                "Line 4: `survive` must be a chance",
		"gene c in=moths resists=flu":                      "Line 4: There is no disease `flu` for the gene c to resist. Describe one first",
		"species bats eats=moths mates=far":                "Line 4: `mates` must be `anywhere` or `near`",
		"gene b in=moths gene c in=moths gene d in=moths\ngene e in=moths\ngene a1 in=moths": "Line 6: A species has room for 4 genes",
		"gene c in=moths sets=size values=1/1/2\ngene b in=moths sets=size values=1/1/2":     "Line 5: The gene c already sets the size",
	} {
		_, err := kind.Read(t.Context(), head+lines, sim.ReadOptions{Limits: sim.ChatLimits()})
		t.Run("", func(t *testing.T) { expectRefusal(t, err, want) })
	}
}

func TestFoundersHaveTheStartingShareExactly(t *testing.T) {
	for seed := range 20 {
		if got := pool(create(t, "scenario=hardy-weinberg size=12 beetles-start=50 colour-start=13%% seed=%d", seed), "colour"); got.CopiesOfA() != 13 {
			t.Fatalf("got %v, want 13 copies of A", got)
		}
	}
}

func TestEditsOfGenotypes(t *testing.T) {
	for _, c := range []struct {
		line, said string
		pool       sim.GenePool
	}{
		{"add moths 20 aa", "Added 20 moths with colour aa.", sim.GenePool{10, 20, 30}},
		{"add 20 AA Moths", "Added 20 moths with colour AA.", sim.GenePool{30, 20, 10}},
		{"add moths aA", "Added 5 moths with colour Aa.", sim.GenePool{10, 25, 10}},
		{"add moths 2 Colour=Aa", "Added 2 moths with colour Aa.", sim.GenePool{10, 22, 10}},
		{"remove moths aa", "Removed 10 moths with colour aa.", sim.GenePool{10, 20, 0}},
		{"remove all the moths colour AA", "Removed 10 moths with colour AA.", sim.GenePool{0, 20, 10}},
		{"remove moths 99 Aa", "Removed 20 moths with colour Aa, not 99: there were no more.", sim.GenePool{10, 0, 10}},
		{"remove all but 3 moths Aa", "Removed 17 moths with colour Aa.", sim.GenePool{10, 3, 10}},
	} {
		w := open(t, flock)
		for _, line := range []string{"remove moths", "add moths 10 AA", "add moths 20 Aa", "add moths 10 aa"} {
			mustDo(t, w, line)
		}
		// A ballot keeps an edit as its text, and reads that again.
		verb, args, _ := strings.Cut(c.line, " ")
		e, _ := sim.ParseEdit(verb, args)
		if said := mustDo(t, w, e.String()); said != c.said || pool(w, "colour") != c.pool {
			t.Errorf("%s: got %q and %v", e, said, pool(w, "colour"))
		}
	}
}

func TestRefusedChangesOfGenes(t *testing.T) {
	for line, want := range map[string]string{
		"add moths 5 aa":                    "Say which gene of the moths is aa, as in `colour aa`.",
		"add moths 5 colour aa colour AA":   "one genotype of colour",
		"add birds 5 aa":                    "The birds have no gene",
		"add mould 5 aa":                    "Only animals have genes",
		"add colour":                        "`add moths 20 colour AA`",
		"remove all but 40 moths":           "would remove none, since the world has only 40 moths",
		"remove all but 2 mould":            "`all but` is for a species",
		"set moths-shade=10":                "The gene colour sets the shade of the moths. Change that instead",
		"set moths-evolves=shade":           "while that trait also `evolves`",
		"set colour-start=1":                "only shapes how a world starts",
		"gene birds in=moths":               "The name `birds` is taken.",
		"gene beak sets=size values=1/2/3 ": "Say which species has the gene beak",
	} {
		_, err := do(t, open(t, "%s", geneSample), line)
		t.Run("", func(t *testing.T) { expectRefusal(t, err, want) })
	}
}

func TestASpeciesMayBeCalledAA(t *testing.T) {
	if said := mustDo(t, open(t, "ecosystem / species aa eats=sun"), "add AA 3"); said != "Added 3 aa." {
		t.Error(said)
	}
}

// shades counts the moths of each shade.
func shades(w *world) map[uint16]int64 {
	counts := map[uint16]int64{}
	for _, a := range w.animalsOf(w.speciesIndex("moths")) {
		counts[a.organism().traits[shade]/hundredths]++
	}
	return counts
}

func TestGenesFollowChangesToTheWorld(t *testing.T) {
	w := advance(t, open(t, flock), 50)
	was := pool(w, "colour")
	// Both of these move the gene to another locus.
	mustDo(t, w, "gene antennae in=moths start=100%")
	if _, err := w.Rename("antennae", "wings"); err != nil {
		t.Fatal(err)
	}
	mustDo(t, w, "set colour-values=1/2/3")
	if got := shades(w); pool(w, "colour") != was || (sim.GenePool{got[1], got[2], got[3]}) != was || pool(w, "wings").P() != 1 {
		t.Errorf("%v became %v, with the shades %v and the wings %v", was, pool(w, "colour"), got, pool(w, "wings"))
	}
	if _, err := w.Delete("colour"); err != nil || shades(w)[50] != was.Animals() || pool(w, "wings").P() != 1 {
		t.Errorf("without the gene the shades are %v: %v", shades(w), err)
	}
	if _, err := w.Delete("moths"); err != nil || len(w.genes) > 0 {
		t.Errorf("the genes outlive their species: %v", err)
	}
}

func TestABearerOfAResists(t *testing.T) {
	w := open(t, flock+" resists=mould / disease mould infects=moths start=0")
	mustDo(t, w, "add mould 1000")
	genotypes := pool(w, "colour")
	if ill, immune := reading(w, "mould", sim.NumberIll), reading(w, "mould", sim.NumberImmune); ill != float64(genotypes[sim.NoA]) || ill+immune != 40 {
		t.Errorf("%v are ill and %v immune, of %v", ill, immune, genotypes)
	}
	mustDo(t, w, "set colour-resists=nothing")
	if immune := reading(w, "mould", sim.NumberImmune); immune != 0 {
		t.Errorf("%v are still immune", immune)
	}
}

func TestAnAnimalWithAGeneNeedsAMate(t *testing.T) {
	const pens = "ecosystem sun=300 seed=1 / species grass eats=sun start=6 / species moths eats=grass mates=%s / gene fur in=moths / %s"
	for _, c := range []struct {
		mates, rows string
		breeds      bool
	}{
		{"anywhere", "m.. / ... / ...", false},
		{"anywhere", "m..#..m / ...#... / ...#...", true},
		{"near", "m..#..m / ...#... / ...#...", false},
		{"near", "m.. / ... / ..m", true},
	} {
		w := open(t, pens, c.mates, c.rows)
		mustDo(t, w, "add grass 20")
		if births := advance(t, w, shortestLife-1).events[born]; (births > 0) != c.breeds {
			t.Errorf("%+v: %d were born", c, births)
		}
	}
}

// During an upgrade, an older process may have to open it.
func TestAWorldWithoutGenesIsStoredInThePlainVersion(t *testing.T) {
	if data := marshal(t, create(t, "")); data[0] != plainVersion || bytes.Contains(data, []byte("mates")) {
		t.Errorf("got %q", data[:500])
	}
	if data := marshal(t, open(t, flock)); data[0] != geneVersion {
		t.Errorf("a world with a gene has version %d", data[0])
	}
}

func TestTheTableOfAnimals(t *testing.T) {
	w := advance(t, open(t, "%s", geneSample), 10)
	var text strings.Builder
	if err := writeAnimals(t.Context(), &text, w); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
	const heading = "species,row,col,age,energy,speed,sight,size,shade,disease,colour_genotype,colour_copies_of_A,wings_genotype,wings_copies_of_A"
	if err != nil || strings.Join(rows[0], ",") != heading || int64(len(rows)-1) != population(w, "moths")+population(w, "birds") {
		t.Fatalf("%v\n%s", err, text.String())
	}
	var wings sim.GenePool
	founders := 0
	for _, row := range rows[1:] {
		number := func(column int) int { n, _ := strconv.Atoi(row[column]); return n }
		if at := w.place(number(1), number(2)); w.animals.contents[at] != contentOf(w.speciesIndex(row[0])) || number(3) > 10 {
			t.Errorf("there is no such animal as %v", row)
		}
		if number(3) == 10 {
			founders++
		}
		got := fmt.Sprint(row[5], " ", row[12], " ", row[13])
		if genotype, _ := sim.ParseGenotype(row[12]); row[0] == "moths" && got == []string{"2 AA 2", "1.5 Aa 1", "1 aa 0"}[genotype] {
			wings[genotype]++
		}
	}
	if wings != pool(w, "wings") || founders == 0 || founders == len(rows)-1 {
		t.Errorf("it has the wings %v, not %v, and %d founders:\n%s", wings, pool(w, "wings"), founders, text.String())
	}
}
