package catalog_test

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/catalog"
	"ecobot/sim/life"
)

// These tests hold Life to Golly: to answers that it gave, and to bgolly itself.

var golly = flag.String("golly", "", "compare every pattern under this `folder` with bgolly; the rule files are beside it, in Rules")

// dropWithRules drops a file where there is a folder of rule files.
func dropWithRules(t *testing.T, data, folder string) (sim.File, error) {
	limits := sim.ChatLimits()
	limits.Rules = os.DirFS(folder)
	return catalog.Read(t.Context(), []byte(data), catalog.Options{Limits: limits, Dropped: true})
}

func rleOf(t *testing.T, w sim.World) string {
	t.Helper()
	var b bytes.Buffer
	if err := life.WriteRLE(t.Context(), &b, w); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// shape is the body of a world's RLE: its cells, wherever they are.
func shape(t *testing.T, w sim.World) string { return body(rleOf(t, w)) }

// body writes states 0 and 1 as in a rule of two, since bgolly's engines differ in that.
func body(rle string) string {
	_, rest, _ := strings.Cut(rle, "rule = ")
	_, rest, _ = strings.Cut(rest, "\n")
	rest, _, _ = strings.Cut(rest, "!")
	return strings.NewReplacer("\n", "", ".", "b", "A", "o").Replace(rest)
}

var rleRun = regexp.MustCompile(`(\d*)([p-y]?[A-X]|[bo.$])`)

// digest sums up a world's cells and their states, from their top left, as the last
// column of the answers does.
func digest(t *testing.T, w sim.World) string {
	_, cells, _ := strings.Cut(rleOf(t, w), "rule = ")
	_, cells, _ = strings.Cut(cells, "\n")
	cells, _, _ = strings.Cut(cells, "!")
	sum, row, col := sha256.New(), 0, 0
	for _, run := range rleRun.FindAllStringSubmatch(strings.ReplaceAll(cells, "\n", ""), -1) {
		n, _ := strconv.Atoi(run[1])
		switch n = max(n, 1); run[2] {
		case "$":
			row, col = row+n, 0
			continue
		case "b", ".":
		default:
			fmt.Fprintf(sum, "%d %d %d %s;", row, col, n, strings.ReplaceAll(run[2], "o", "A"))
		}
		col += n
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:8])
}

// Half way, each world is exported, and goes on where there is no folder of rules.
func TestEveryFamilyStateForState(t *testing.T) {
	folder := os.Getenv("ECO_LIFE_RULES")
	if folder == "" {
		t.Skip("ECO_LIFE_RULES is not set")
	}
	t.Parallel()
	for _, row := range answers(t, folder) {
		t.Run(row[0], func(t *testing.T) {
			t.Parallel()
			f, err := dropWithRules(t, read(t, folder, row[0]), folder)
			if err != nil {
				t.Fatal(err)
			}
			file, err := catalog.Export(advance(t, f.World, 37))
			if err != nil {
				t.Fatal(err)
			}
			for how, data := range map[string]string{"a world file": string(file), "RLE": rleOf(t, f.World)} {
				w := advance(t, worldOf(t, data), 100-37)
				if got, want := fmt.Sprint(w.Populations()[0], " ", digest(t, w)), row[3]+" "+row[4]; got != want {
					t.Errorf("by way of %s: got %s, want %s", how, got, want)
				}
			}
		})
	}
}

// bgolly runs a file for 100 steps, in the first of its engines that takes the rule,
// and returns what it writes under the name out.
func bgolly(t *testing.T, file, out string) string {
	t.Helper()
	if _, err := exec.LookPath("bgolly"); err != nil {
		t.Skip("bgolly is not installed")
	}
	algorithms, out := []string{"QuickLife", "Generations", "Larger than Life", "RuleLoader"}, filepath.Join(t.TempDir(), out)
	if strings.Contains(filepath.Base(file), ".mc") && filepath.Ext(file) != ".mcl" {
		algorithms[0] = "HashLife"
	}
	var said []byte
	for _, algorithm := range algorithms {
		command := exec.CommandContext(t.Context(), "bgolly", "-q", "-q", "-a", algorithm, "-s", gollyRules()+"/", "-m", "100", "-o", out, file)
		said, _ = command.CombinedOutput() // Its status does not tell whether it ran.
		if _, err := os.Stat(out); err == nil {
			return read(t, out)
		}
	}
	t.Fatalf("bgolly: %s", said)
	return ""
}

func gollyRules() string { return filepath.Join(*golly, "..", "Rules") }

func TestBgollyCarriesOnFromOurRLE(t *testing.T) {
	t.Parallel()
	cases := []string{"pattern=gosper-gun", "seed=1 size=70", "seed=4 size=9 rule=B3/S23:P20,15"}
	for _, rule := range []string{
		"B36/S23", "B2-a/S12", "B2/S34H", "B13/S012V", "B0123478/S01234678", "W110", "345/2/4", "12-a/3-k4/7", "13/2/5H",
		"MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
		"R5,C0,M1,S34..58,B34..45,NM size=90 density=0.5", "R3,C4,M0,S4..12,B6..9,NN:T40,36", "R4,C0,M1,S15..40,B18..28,NC:P44,40",
		"B3/S23:T41,36", "B3/S23:T31+4,30", "B3/S23:T30,33-7", "B3/S23:T0,30", "B3/S23:T30,0", "B3/S23:P0,30",
		"B3/S23:K31*,30", "B3/S23:K30,32*", "B3/S23:K32*+1,30", "B3/S23:K30,32*+1", "B3/S23:C31,30", "B3/S23:S31",
		"B2-a/S12:K30*,30", "/2/3:S30", "B2/S34H:C30,32",
	} {
		cases = append(cases, "seed=3 rule="+rule)
	}
	for _, settings := range cases {
		w, file := advance(t, start(t, "life "+settings), 7), filepath.Join(t.TempDir(), "in.rle")
		if err := os.WriteFile(file, []byte(rleOf(t, w)), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, want := body(bgolly(t, file, "out.rle")), shape(t, advance(t, w, 100)); got != want || want == "" {
			t.Errorf("%s: bgolly reaches %.200s, and we %.200s", settings, got, want)
		}
	}
}

// TestWholeOfGolly needs Golly's patterns: -golly /usr/share/golly/Patterns.
func TestWholeOfGolly(t *testing.T) {
	if *golly == "" {
		t.Skip("-golly is not given")
	}
	var ran, alone, measured, refused, others int
	err := filepath.WalkDir(*golly, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		data := read(t, path)
		f, err := dropWithRules(t, data, gollyRules())
		switch ext := filepath.Ext(path); {
		case ext == ".zip" || ext == ".lua":
			if others++; err == nil {
				t.Errorf("%s is no pattern, but was read as one", path)
			}
		case err != nil:
			if refused++; !strings.Contains(err.Error(), "only Golly has built in") {
				t.Errorf("%s: %v", path, err)
			}
		case f.World == nil:
			t.Errorf("%s was taken for a program's output", path)
		default:
			ran++
			if _, err := drop(t, data); err == nil {
				alone++
			}
			w := advance(t, f.World, 100)
			if w.Populations()[0] < 1e6 {
				if shape(t, w) != body(bgolly(t, path, "out.rle")) {
					t.Errorf("%s differs from bgolly after 100 steps", path)
				}
				break
			}
			measured++ // It has too many cells to list.
			if theirs, err := dropWithRules(t, bgolly(t, path, "out.mc"), gollyRules()); err != nil || measure(w) != measure(theirs.World) {
				t.Errorf("%s differs in size from bgolly after 100 steps: %v", path, err)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d ran, %d of them with no rule file; %d were only measured; %d were refused by their rule; %d are archives or scripts",
		ran, alone, measured, refused, others)
}
