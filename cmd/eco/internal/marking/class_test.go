package marking

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ecobot/render/gradebook"
	"ecobot/sim"
)

// attemptsAt makes attempts of paths: one that ends in "!" is right, one that ends in "?"
// is wrong, and any other is unreadable.
func attemptsAt(paths ...string) (attempts []Attempt) {
	for _, path := range paths {
		a := Attempt{File: strings.TrimRight(path, "!?"), Verdict: sim.UnreadableVerdict("No.")}
		if strings.HasSuffix(path, "!") {
			a.Verdict = sim.Verdict{Result: sim.Right, Datasets: 1, RightDatasets: 1}
		} else if strings.HasSuffix(path, "?") {
			a.Verdict = sim.Verdict{Result: sim.Wrong, Datasets: 1}
		}
		attempts = append(attempts, a)
	}
	return attempts
}

func summary(rows []Row) string {
	var parts []string
	for _, row := range rows {
		parts = append(parts, row.Student+" "+string(row.Result))
	}
	return strings.Join(parts, ", ")
}

const attemptTime = "_attempt_2030-01-14-16-00-00"

func TestEverybodyGetsOneRow(t *testing.T) {
	for _, tt := range []struct{ paths, want string }{
		// Names that only look like Canvas's.
		{"hw_1_001_ann.txt!|hw_1_002_bob.txt", "hw_1_001_ann right, hw_1_002_bob unreadable"},
		{"c.zip/hw_1_101_ann.txt!|c.zip/hw_1_102_bob.txt?|c.zip/hw_2_103_cy.txt", "hw_1_101_ann right, hw_1_102_bob wrong, hw_2_103_cy unreadable"},
		{"hw_1_101_a!|hw_1_102_b|lab_2_101_a!|lab_2_102_b", "hw_1_101_a right, hw_1_102_b unreadable, lab_2_101_a right, lab_2_102_b unreadable"},
		{"hw_1_2026_submissions.zip/ann.txt!|hw_1_2026_submissions.zip/bob.pdf", "ann right, bob unreadable"},
		{"hw_1_2026_s.zip/a!|hw_1_2026_s.zip/b?|lab_2_2027_s.zip/c!|lab_2_2027_s.zip/d?", "a right, b wrong, c right, d wrong"},
		{"hw_1_2026_s.zip/leeann_12_901_a.txt?|hw_1_2026_s.zip/leeann_12_902_a-1.txt!|hw_1_2026_s.zip/raybo_13_text.html", "leeann right, raybo unreadable"},
		// Canvas
		{"leeann_12_901_a!|leeann_13_902_a?|de_la_cruz_LATE_14_903_a.zip/x!|de_la_cruz_LATE_14_903_a.zip/y", "leeann (12) right, leeann (13) wrong, de_la_cruz right"},
		{"anon_a1B2c_901_a?|anon_a1B2c_902_b!|LATE_anon_77_903_a|anon_zz9Qx_text.html!", "anon_a1B2c right, anon_77 unreadable, anon_zz9Qx right"},
		{"leeann_12_901_Bo_13_assignsubmission_file_a!|raybo_13_902_leeann_12_903_a?", "leeann right, raybo wrong"},
		// Moodle
		{"Ann Lee_5_assignsubmission_file/a?|Ann Lee_5_assignsubmission_onlinetext/onlinetext.html!|Bo_6_assignsubmission_file_hw_1_2_a|Bo_6_assignsubmission_file_b?", "Ann Lee right, Bo wrong"},
		// Blackboard
		{"HW_1_a_lee" + attemptTime + ".txt|HW_1_a_lee" + attemptTime + "_out.txt?|HW_1_a_lee_attempt_2030-01-15-09-00-00_out.txt!|HW_1_b_lee" + attemptTime + ".txt", "a_lee right, b_lee unreadable"},
		// Folders and zips of students, and of sections.
		{"/home/t/c/ann/out.txt!|/home/t/c/ann/life.c|/home/t/c/bob/life.c|/home/t/c/bob/life.h", "ann right, bob unreadable"},
		{"c.zip/ann.zip/a.txt!|c.zip/ann.zip/a.c|c.zip/bob.txt?", "ann right, bob wrong"},
		{"c.zip/p1.zip/ann.txt!|c.zip/p1.zip/bob.txt?|c.zip/p1.zip/cy.pdf", "ann right, bob wrong, cy unreadable"},
		{"p1/ann.txt!|p1/bob.pdf|p2/cy.txt?", "ann right, bob unreadable, cy wrong"},
		{"c.zip/out.txt!|c.zip/out.txt?", "out right, out wrong"},
		{"p1.zip/A_1_assignsubmission_file/a!|p1.zip/B_2_assignsubmission_file/a|p2.zip/C_3_assignsubmission_file/a?", "A right, B unreadable, C wrong"},
	} {
		if got := summary(Students(attemptsAt(strings.Split(tt.paths, "|")...), nil)); got != tt.want {
			t.Errorf("%s:\n got %s\nwant %s", tt.paths, got, tt.want)
		}
	}
}

func TestAGradebookShowsWhoseFilesAre(t *testing.T) {
	book, err := gradebook.Read([]byte("Student,ID,Section,Life (1)\n\"Lee, Ann\",12,A,\n\"Ray, Bo\",1,A,\n"))
	if err != nil {
		t.Fatal(err)
	}
	for paths, want := range map[string]string{
		"leeann_12_901_a?|leeann_12_902_b!":                        "leeann right",
		"hw_1_101_a?|hw_1_102_b!":                                  "hw_1_101_a wrong, hw_1_102_b right",
		"c/Ann Lee/1.txt?|c/Ann Lee/2.txt!|c/Bo Ray/x|c/other/y?":  "Ann Lee right, Bo Ray unreadable, y wrong",
		"c/ann_lee.txt!|c/ann_lee.cpp|c/bo-ray.cpp":                "ann_lee right, bo-ray unreadable",
		"/home/Ann Lee/class/one.txt!|/home/Ann Lee/class/two.txt": "one right, two unreadable",
	} {
		if got := summary(Students(attemptsAt(strings.Split(paths, "|")...), book)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", paths, got, want)
		}
	}
}

// Whatever students call their files, each of an LMS's gets one row, with their best.
func TestNoChoiceOfNamesLosesAStudent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		format := rapid.SampledFrom([]string{
			"%[1]s_%[2]d_%[3]d_%[4]s", "%[1]s_LATE_%[2]d_%[3]d_%[4]s", "anon_%[1]s_%[3]d_%[4]s",
			"%[1]s X_%[2]d_assignsubmission_file_/%[4]s", "%[1]s X_%[2]d_assignsubmission_file_%[4]s", "Life_%[1]s" + attemptTime + "_%[4]s",
		}).Draw(t, "format")
		chosen := rapid.SampledFrom([]string{"out.txt", "hw_1_101_out.txt", "ann_1_900_out.txt", "x.zip/out.txt", "Bo_2_assignsubmission_file_x", "Life_ann" + attemptTime + ".txt"})
		var paths []string
		var want []sim.Result
		for i, name := range []string{"ann", "bob", "cy", "di"}[:rapid.IntRange(2, 4).Draw(t, "students")] {
			endings := rapid.SliceOfN(rapid.SampledFrom([]string{"", "?", "!"}), 1, 3).Draw(t, "results")
			best := sim.Unreadable
			for _, ending := range endings {
				paths = append(paths, "class.zip/"+fmt.Sprintf(format, name, i+1, 900+len(paths), chosen.Draw(t, "file"))+ending)
				if ending == "!" || ending == "?" && best != sim.Right {
					best = attemptsAt(ending)[0].Result
				}
			}
			want = append(want, best)
		}
		rows := Students(attemptsAt(paths...), nil)
		if !slices.EqualFunc(rows, want, func(row Row, r sim.Result) bool { return row.Result == r }) {
			t.Fatalf("%q: got %s, want %v", paths, summary(rows), want)
		}
	})
}

func TestPageText(t *testing.T) {
	const want = "Step 1\n x <\n\n  x\n"
	for _, page := range []string{
		"<p>Step 1</p><p>&nbsp;x &lt;</p><p></p><p>&nbsp; x</p>",
		"<html><head><title>Life: Ann</title><style>p {}</style></head>\r\n<body>\n  <p>Step 1<br>\n&nbsp;x &lt;</p>\n  <p><br></p>\n  <p><span>&nbsp; </span>x</p>\n</body>",
		"<div>Step 1<br/> x &lt;<br /><br />  x</div>",
		"<pre><code>Step 1\n x &lt;\n\n  x\n</code></pre>",
	} {
		if got := string(pageText([]byte(page))); got != want {
			t.Errorf("%q: got %q", page, got)
		}
	}
}
