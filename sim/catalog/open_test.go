package catalog_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"ecobot/sim"
	"ecobot/sim/catalog"
)

func start(t testing.TB, command string) sim.World {
	t.Helper()
	words, settings := sim.SplitWords(command)
	kind, err := catalog.Find(words[0])
	if err != nil {
		t.Fatal(err)
	}
	w, err := kind.New(settings, sim.ChatLimits())
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func export(t testing.TB, w sim.World) string {
	t.Helper()
	data, err := catalog.Export(w)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func zipped(text string) string {
	var b bytes.Buffer
	w, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	_, _ = w.Write([]byte(text)) // to memory
	w.Close()
	return b.String()
}

func utf16(text string, order unicode.Endianness) string {
	text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return text
}

func refusal(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[*sim.UserError](err); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a user's error with %q", err, want)
	}
}

func TestFind(t *testing.T) {
	for _, kind := range catalog.Kinds() {
		if got, err := catalog.Find(kind.Title); got != kind {
			t.Errorf("Find(%q) = %v, %v", kind.Title, got, err)
		}
	}
	_, err := catalog.Find("preditor")
	refusal(t, err, "Did you mean `predator`?")
	_, err = catalog.Find("chess")
	refusal(t, err, "`predator`, `life`, `vitality`")
}

var samples = []string{
	"4 5 // size\n1 1\n1 2\n1 3\n2 2\n-1\n",
	"x = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!\n",
	"bo$2bo$3o!\n",
	"xxx\n#x#\n",
	"#Life 1.05\n#P 1 2\n.*\n***\n",
	"#Life 1.06\n1 2\n-3 4\n",
	"xq4_153\n",
	"predator seed=1 starve = 4\n.....\n.ox..\n.....\n",
	"vitality seed=2\nPa#\n.c,\n",
}

func TestHoweverItWasSavedOrPasted(t *testing.T) {
	forms := map[string]func(string) string{
		"CRLF":         func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"CRCRLF":       func(s string) string { return strings.ReplaceAll(s, "\n", "\r\r\n") },
		"CR":           func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"spaces":       func(s string) string { return "\n\n" + strings.ReplaceAll(s, "\n", " \n") + "\n" },
		"BOM":          func(s string) string { return "\ufeff" + s },
		"UTF-16LE":     func(s string) string { return utf16(s, unicode.LittleEndian) },
		"UTF-16BE":     func(s string) string { return utf16(s, unicode.BigEndian) },
		"gzip":         zipped,
		"fence":        func(s string) string { return "```\n" + s + "```\n" },
		"tagged fence": func(s string) string { return "```text\n" + s + "```" },
		"tight fence":  func(s string) string { return "```" + strings.TrimSpace(s) + "```" },
		"span":         func(s string) string { return "`" + strings.TrimSpace(s) + "`" },
		"one line":     func(s string) string { return strings.ReplaceAll(s, "\n", " ") },
		"fenced line":  func(s string) string { return "``` " + strings.ReplaceAll(s, "\n", " ") + "```" },
	}
	for _, clean := range append([]string{export(t, start(t, "predator size=12"))}, samples...) {
		want := export(t, worldOf(t, clean))
		for name, form := range forms {
			if got := export(t, worldOf(t, form(clean))); got != want {
				t.Errorf("%s changes %q", name, clean)
			}
		}
	}
}

func TestMaps(t *testing.T) {
	s := worldOf(t, "Predator seed:7\n.o.\noxo\n").Status()
	if got := fmt.Sprint(s.Kind.Name, s.Seed, s.Bounds, s.Species[0].Count, s.Species[1].Count); got != "predator7 {0 0 2 3} 3 1" {
		t.Errorf("got %s", got)
	}
	for text, want := range map[string]string{
		"\n```\npredator\n...\n.q.\n```":            "Line 5 has `q`",
		"predator\n...\n.o\n":                       "Line 3 is 2 wide", // and a sound Life picture, were it not for its first line
		"predator starv=2\n.o.\n":                   "Did you mean `starve`?",
		"predator ... .q.":                          "each word after the options",
		"vitality\n" + strings.Repeat("..\n", 9999): "200 cells a side",
	} {
		_, err := drop(t, text)
		refusal(t, err, want)
	}
	_, err := open(t, "predator seed=1")
	refusal(t, err, "no rows")
	_, err = open(t, "predetor\n.o.\n.x.\n")
	refusal(t, err, "Did you mean `predator`?")
	_, err = open(t, "Predator world · step 5\n```\n.o.\n...\n```")
	refusal(t, err, "Did you mean `predator`?")
	_, err = open(t, ".o.\n.x.\n")
	refusal(t, err, "a first line of `predator`")
	for _, text := range []string{"Predator\nx = 3, y = 1\n3o!", "Predator\n3 3\n1 1\n-1"} {
		if kind := worldOf(t, text).Status().Kind.Name; kind != "life" {
			t.Errorf("%q is a %s world", text, kind)
		}
	}
}

func TestOtherPeoplesFilesAreNotOurs(t *testing.T) {
	const paragraph = "The Game of Life is a cellular automaton, and in this essay I will describe how my program reads it.\n"
	for name, text := range map[string]string{
		"empty":            "",
		"essay":            "A boy\n\n" + paragraph,
		"essay with -1":    paragraph + "It ends with\n-1\n" + paragraph,
		"essay on hunting": "Predator\n\n" + paragraph + paragraph,
		"family history":   "Generation 1:\n-------------\n" + paragraph + "Generation 2:\n-------------\nMy parents.\n",
		"exclamation":      "boo! I scared you\n",
		"algebra":          "x = 3, y = 4\nso the hypotenuse is 5.\n",
		"Markdown":         "# Homework 3\n\n" + paragraph + "```\n4 5\n1 1\n1 2\n-1\n```\n" + paragraph + "***\n",
		"Markdown on RLE":  "# Notes\n\n" + paragraph + paragraph + "```\nx = 3, y = 1\n3o!\n```\n",
		"to-do list":       "milk\neggs\nbread\n",
		"headings":         "# One\n\n## Two\n\n...\n",
		"C":                "#include <stdio.h>\nint f(void) {\n  return\n-1\n;\n}\nint main() {\n  int\n  x = 3, y = 4;\n  puts(\"Generation 1:\");\n}\n",
		"Python":           "# offsets\nNEAR = [\n  (-1, -1),\n  (0, 1),\n  (1, 1),\n]\ndef step(grid):\n    pass\nif __name__ == '__main__':\n    step([])\n",
		"Python, sample":   "import sys\nSAMPLE = '''\n4 5\n1 1\n-1\n'''\nfor line in SAMPLE.split():\n    print(line)\n",
		"shell":            "#!/bin/sh\n# Life\n./life < in.txt\n",
		"CSV":              "1,2\n3,4\n5,6\n",
		"CSV that fits":    "mark,age\n95,20\n80,19\n72,18\n",
		"TSV that fits":    "mark\tage\n95\t20\n80\t19\n",
		"our own CSV":      "step,alive\n0,4\n1,7\n2,6\n",
		"wide CSV":         "a,b,c\n1,2,3\n-1,-1,-1\n",
		"one column":       "5\n3\n-1\n8\n",
		"one row":          "3, 1, 4, 1, 5, -1\n",
		"JSON":             "{\n \"version\": 1,\n \"kind\": \"life\",\n \"cells\": [\n  [4, 5],\n  -1\n ]\n}\n",
		"JSON list":        "[\n  [4, 5],\n  [1, 1]\n]\n",
		"log":              "Generation 1: best fitness 0.31\nGeneration 2: best fitness 0.47\n",
		"test log":         "....\n----------\nRan 4 tests in 0.1s\n\nOK\n",
		"build log":        "Step 1/2 : FROM scratch\n...\nStep 2/2 : COPY . .\n...\n",
		"PNG":              "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\n-1\n",
		"zip":              "PK\x03\x04\x14\x00\x00\n4 5\n1 1\n-1\n",
		"gzipped essay":    zipped(paragraph),
		"damaged gzip":     "\x1f\x8bnot really",
		"large essay":      strings.Repeat(paragraph, catalog.MaxFile/len(paragraph)+1),
	} {
		if f, err := drop(t, text); !errors.Is(err, catalog.ErrNotOurs) {
			t.Errorf("%s: got %+v, %v", name, f, err)
		}
		if _, err := open(t, text); err != nil {
			refusal(t, err, "") // asked for, it is always answered
		}
	}
}

func TestAnEcosystemsMapIsNoOtherKindsGrid(t *testing.T) {
	const species = "# A pen\necosystem\nspecies grass eats=sun\nspecies oxen eats=grass glyph=x\n"
	if f, err := open(t, species+".x.\n..x\nxxx\n"); err != nil || f.World.Status().Kind.Name != "ecosystem" {
		t.Errorf("got %+v, %v", f, err)
	}
	_, err := open(t, species+".o.\n..o\nooo\n")
	refusal(t, err, "Line 5: I took this for a row of the map, but it has `o`")
}

func TestUnreadableFilesSayWhy(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                   "empty",
		"\nHello, `you`\n":      "Line 2: I know no format that starts with `Hello, 'you'`",
		"PK\x03\x04\x00":        "not plain text",
		zipped(samples[0])[:30]: "cut short",
	} {
		_, err := open(t, text)
		refusal(t, err, want)
	}
}

// Not parallel, since it measures the whole process's allocations.
func TestLimitsAreRefusedInBoundedMemory(t *testing.T) {
	macrocell := bytes.NewBufferString("[M2]\n" + strings.Repeat("********$", 8) + "\n")
	for level := 4; level < 60; level++ {
		fmt.Fprintf(macrocell, "%d %[2]d %[2]d %[2]d %[2]d\n", level, level-3)
	}
	for _, tt := range []struct{ text, want string }{
		{"x = 1, y = 1\n" + strings.Repeat("bo", catalog.MaxFile/2), "limit of 8 MiB"},
		{zipped("x = 1, y = 1\nbo$") + strings.Repeat(zipped(strings.Repeat("b", 1<<20)), 2000), "limit of 64 MiB"},
		{"x = 1, y = 1\n1000000000000o!", "memory limit"},
		{"x = 1, y = 1\n" + strings.Repeat("1000000o8$", 100_000), "memory limit"},
		{"1000000000 1000000000\n0 0\n-1", "2,000 a side"},
		{"2 2\n1 1\n-1" + strings.Repeat("\r", 5_000_001), "5,000,000"},
		{"[M2]\n4 1 1 1 1", "refers to node 1"},
		{macrocell.String(), "most that I can count"}, // 2^118 cells
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := drop(t, tt.text)
		runtime.ReadMemStats(&after)
		refusal(t, err, tt.want)
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 200 {
			t.Errorf("refusing %.40q took %d MiB", tt.text, used)
		}
	}
}

func TestOpenStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := catalog.Read(ctx, []byte(zipped(samples[0])), catalog.Options{Limits: sim.ChatLimits()}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzOpen(f *testing.F) {
	for _, text := range samples {
		f.Add(text, true)
	}
	f.Add("```\n[M2]\n*$\n4 1 0 0 1\n```", false)
	f.Add(zipped(utf16(samples[0], unicode.BigEndian)), false)
	f.Add(export(f, start(f, "life pattern=glider")), true)
	f.Fuzz(func(t *testing.T, text string, dropped bool) {
		limits := sim.Limits{Side: 200, Memory: 4 << 20}
		file, err := catalog.Read(t.Context(), []byte(text), catalog.Options{Limits: limits, Dropped: dropped})
		switch _, theirs := errors.AsType[*sim.UserError](err); {
		case theirs, dropped && errors.Is(err, catalog.ErrNotOurs):
		case err != nil:
			t.Fatalf("not a user's error: %v", err)
		case file.World != nil:
			if saved := export(t, file.World); export(t, worldOf(t, saved)) != saved {
				t.Fatal("the world does not load back as it was")
			}
		}
	})
}
