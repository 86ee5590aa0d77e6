package marking

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecobot/sim"
	"ecobot/sim/catalog"
)

// lifeTask returns a task, its right output, and one whose last picture is wrong.
func lifeTask(t testing.TB) (task sim.Task, right, wrong string) {
	t.Helper()
	kind, _ := catalog.Find("life")
	task = sim.Task{Kind: kind, Limits: sim.CommandLineLimits()}
	f, err := catalog.Read(t.Context(), kind.Assignment.MakeInput(1, 3), catalog.Options{Limits: task.Limits})
	var b strings.Builder
	if task.Input = f.Input; err != nil || f.Input.Report(t.Context(), &b, 5) != nil {
		t.Fatal(err)
	}
	return task, b.String(), b.String() + "x###\n"
}

// zipOf takes names and contents by turns.
func zipOf(t testing.TB, entries ...string) string {
	t.Helper()
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for i := 0; i < len(entries); i += 2 {
		w, err := z.Create(entries[i])
		if err == nil {
			_, err = io.WriteString(w, entries[i+1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	z.Close()
	return b.String()
}

// declaring returns a zip of files that claim a size and hold nothing.
func declaring(t testing.TB, files int, size uint64) string {
	t.Helper()
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for i := range files {
		if _, err := z.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i), Method: zip.Deflate, UncompressedSize64: size}); err != nil {
			t.Fatal(err)
		}
	}
	z.Close()
	return b.String()
}

func save(t testing.TB, data string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "class.zip")
	if err := os.WriteFile(name, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func markAll(t testing.TB, name string, task sim.Task) []Row {
	var c Collection
	c.Add(name)
	defer c.Close()
	return Students(Mark(t.Context(), c.Files, task), nil)
}

func TestZips(t *testing.T) {
	task, right, wrong := lifeTask(t)
	const source = "int main() {}\n"
	for name, tt := range map[string]struct {
		zip  string
		want []string
	}{
		"Canvas": {
			zipOf(t, "leeann_12_901_out.txt", right, "leeann_12_902_life.cpp", source, "raybo_LATE_13_903_out-1.txt", wrong, "foxcy_14_904_life.cpp", source,
				"oddi_15_905_hw.zip", zipOf(t, "hw/life.cpp", source, "hw/out.txt", right, "__MACOSX/hw/._out.txt", "\x00")),
			[]string{"/leeann_12_901_out.txt right", "/raybo_LATE_13_903_out-1.txt wrong", "/foxcy_14_904_life.cpp unreadable", "/oddi_15_905_hw.zip/hw/out.txt right"},
		},
		"Moodle": {
			zipOf(t, "Ann Lee_12_assignsubmission_file_/", "", "Ann Lee_12_assignsubmission_file_/out.txt", right,
				"Ann Lee_12_assignsubmission_onlinetext_/onlinetext.html", "<p>Done</p>", "Bo Ray_13_assignsubmission_file_/out.pdf", "%PDF\x00"),
			[]string{"/Ann Lee_12_assignsubmission_file_/out.txt right", "/Bo Ray_13_assignsubmission_file_/out.pdf unreadable"},
		},
		"Google Classroom, zipped again": {
			zipOf(t, "Life/out - Ann.txt", right, `Life\Bo.cpp`, source, "Life/.DS_Store", "\x00", "__MACOSX/Life/._x", "\x00", "../up.txt", wrong),
			[]string{"/Life/out - Ann.txt right", "/Life/Bo.cpp unreadable", "/../up.txt wrong"},
		},
		"students' bad zips": {
			zipOf(t, "a.zip", "PK", "b.zip", declaring(t, 9, 8<<20), "c.zip", declaring(t, 1, 1<<40), "d.zip", zipOf(t), "e.txt", right),
			[]string{"/a.zip unreadable The zip is damaged", "/b.zip unreadable The zip unpacks", "/c.zip/0 unreadable The file is larger", "/d.zip unreadable The zip holds no", "/e.txt right"},
		},
		"too much":            {declaring(t, 65, 8<<20), []string{" unreadable The zip unpacks to more than the limit of 20,000 files or 512 MiB."}},
		"too many":            {declaring(t, 20_001, 0), []string{" unreadable The zip unpacks"}},
		"too much, in pieces": {zipOf(t, slices.Repeat([]string{"a.zip", declaring(t, 7, 8<<20)}, 10)...), []string{" unreadable The zip unpacks"}},
		"cut short":           {zipOf(t, "a.txt", right)[:100], []string{" unreadable The zip is damaged"}},
	} {
		path := save(t, tt.zip)
		rows := markAll(t, path, task)
		if len(rows) != len(tt.want) {
			t.Errorf("%s: got %d rows, want %d: %v", name, len(rows), len(tt.want), rows)
			continue
		}
		for i, row := range rows {
			if got := fmt.Sprint(strings.TrimPrefix(row.File, path), " ", row.Result, " ", row.Text); !strings.HasPrefix(got, tt.want[i]) {
				t.Errorf("%s: got %q, want %q", name, got, tt.want[i])
			}
		}
	}
}

func TestALinkInAFolderIsNotFollowed(t *testing.T) {
	task, right, _ := lifeTask(t)
	folder := t.TempDir()
	if err := os.Symlink(save(t, right), filepath.Join(folder, "ann.txt")); err != nil {
		t.Skip(err)
	}
	if rows := markAll(t, folder, task); len(rows) != 1 || !strings.Contains(rows[0].Text, "a link") {
		t.Errorf("got %v", rows)
	}
}

func TestANameStaysText(t *testing.T) {
	class := Class{Rows: Students([]Attempt{{File: "=1+1\n\x1b[2J\xff", Verdict: sim.UnreadableVerdict("No.")}}, nil), Scored: true}
	var csv, text strings.Builder
	if err := class.WriteCSV(&csv); err != nil || !strings.HasSuffix(csv.String(), "\n'=1+1  [2J\ufffd,unreadable,,,cannot be read,'=1+1  [2J\ufffd,\n") {
		t.Errorf("got %q, %v", &csv, err)
	}
	if err := class.WriteText(&text); err != nil || !strings.HasPrefix(text.String(), "unreadable  =1+1\ufffd\ufffd[2J\ufffd: No.\n") {
		t.Errorf("got %q, %v", &text, err)
	}
}

// BenchmarkClass marks a zip of 1,000 outputs, half of them wrong. Its peer only unpacks them.
func BenchmarkClass(b *testing.B) {
	task, right, wrong := lifeTask(b)
	var entries []string
	for i := range 500 {
		entries = append(entries, fmt.Sprintf("a_%d_1_out.txt", i), right, fmt.Sprintf("b_%d_1_out.txt", i), wrong)
	}
	path := save(b, zipOf(b, entries...))
	b.Run("mark", func(b *testing.B) {
		for b.Loop() {
			markAll(b, path, task)
		}
	})
	b.Run("unpack", func(b *testing.B) {
		for b.Loop() {
			var c Collection
			c.Add(path)
			for _, f := range c.Files {
				if _, err := f.read(); err != nil {
					b.Fatal(err)
				}
			}
			c.Close()
		}
	})
}
