package terminal

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"ecobot/bot/chat"

	"golang.org/x/text/encoding/unicode"

	"ecobot/bot"
	"ecobot/persist"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run holds one conversation on the store in the working directory.
func run(ctx context.Context, t *testing.T, in io.Reader, out io.Writer) error {
	store, err := persist.Open("eco.db")
	check(t, err)
	defer store.Close()
	return Run(ctx, bot.New(store, bot.Config{}), Config{In: in, Out: out, Files: "saved"})
}

// talk pipes in a script, and wants some texts in order in the output.
func talk(t *testing.T, script string, want ...string) string {
	t.Helper()
	var out strings.Builder
	check(t, run(t.Context(), t, strings.NewReader(script), &out))
	rest := out.String()
	for _, text := range want {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			t.Fatalf("after %q, want %q in its place in:\n%s", script, text, &out)
		}
	}
	return out.String()
}

func TestScripts(t *testing.T) {
	const start = "new predator seed=1\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("new life\r\n\r\n")
	check(t, err)
	for name, c := range map[string][]string{
		"Enter steps":            {start + "\n  \n", "[Step] [Step 5] [Step 50]", "Press Enter to step.", "step 1 ", "step 2 "},
		"the prefix is optional": {"/ECO new life\n@eco step\n/step 2", "step 0", "step 1", "step 3"},
		"a script from Notepad":  {utf16, "step 0", "step 1"},
		"help":                   {"/eco", "new", "/press LABEL"},
		"a private reply":        {"/as Ann\nstep", "(only Ann can see this)\nThis channel has no world"},
		"only you is a host":     {"/as ann\nroom mode host\n/as YOU\nroom mode host", "Only a host", "now in host mode"},
		"a named host":           {"room host add @Ann\n/as ann\nroom mode host", "is now a host", "now in host mode"},
		"channels":               {start + "/in #Lab\nshow\n/in general\nshow", "no world", "step 0"},
		"each has their own dm":  {"/in dm\n/as ann\n" + start + "room mode host\n/as bob\nshow", "now in host mode", "no world"},
		"a fence":                {"load ```\n.O.\n\nOOO\n```\n", "Life world · step 0", ") 4"},
		"a fence alone":          {"```\npredator\n.ox\n...\n```\n", "Predator world · step 0"},
		"a whole label first":    {start + "vote step 500\n/press step  5\n/press [STEP 500]", "stands still", "Your vote is for `step 500`"},
		"the start of a label":   {start + "/press vo", "Ballot ·"},
		"no such button":         {start + "/in lab\n/press Step", "No button here starts with `Step`. `show`"},
		"another's button":       {start + "room forget\n/as ann\n/press forget", "[Forget everything]", "No button here"},
		"a slash left out":       {"press step\nwait", "Did you mean `/press`?", "Did you mean `/wait`?"},
		"/guess is not /press":   {start + "predict\n/guess 400", "Your guess is 400"},
		"bad words": {
			"/as\n/as two words\n/in\n/press\n/upload\n/upload nowhere\n/upload .\n/wait\n/uplaod x",
			"`/as ann`", "`/as ann`", "`/in biology`", "`/press Step 5`", "`/upload glider", "Cannot read `nowhere`", "not a plain file",
			"No round is open", "Did you mean `/upload`?",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			talk(t, c[0], c[1:]...)
		})
	}
}

func TestQuit(t *testing.T) {
	t.Chdir(t.TempDir())
	if out := talk(t, "/quit\nnew life"); out != "" {
		t.Errorf("got %s", out)
	}
}

func TestABallotAcrossRestarts(t *testing.T) {
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		talk(t, "new predator seed=1\nstep\nvote for=1h")
		out := talk(t, "vote\n/press step 5\n/as ann\nvote 2\n/as bob\nvote 1\n/wait\n", "with 2 of 3 votes", "step 6 ")
		if n := strings.Count(out, "Ballot ·"); n != 2 {
			t.Errorf("want the ballot once open and once closed, got it %d times:\n%s", n, out)
		}
		talk(t, "step\nshow\n/press step", "step 7 ", "step 7 ", "step 8 ")
	})
}

func TestAResultArrivesUnasked(t *testing.T) {
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		silence, w := io.Pipe()
		defer w.Close()
		var out strings.Builder
		check(t, run(ctx, t, io.MultiReader(strings.NewReader("new life\nvote\nvote 1\n/in lab\n"), silence), &out))
		if !strings.Contains(out.String(), "(in #general)\n`step 1` won") {
			t.Errorf("got %s", &out)
		}
	})
}

func TestUpload(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("my blinker.rle", []byte("x = 3, y = 1\n3o!"), 0o600))
	check(t, os.WriteFile("essay.txt", []byte("Dear teacher,"), 0o600))
	talk(t, `/upload "my blinker.rle" identify`+"\n"+`/upload my\ blinker.rle`+"\n/upload 'my blinker.rle'",
		"period 2", "Life world · step 0", "[Load]")
	if out := talk(t, "/upload essay.txt"); out != "" {
		t.Errorf("an essay got %s", out)
	}
}

func TestInputThatCannotBeRun(t *testing.T) {
	t.Chdir(t.TempDir())
	for want, script := range map[string]string{
		"inside a code fence": "load ```\nOOO\n",
		"longer than 16 MiB":  strings.Repeat("x", mostInput+1),
	} {
		if err := run(t.Context(), t, strings.NewReader(script), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAClosedOutputEndsTheConversation(t *testing.T) {
	t.Chdir(t.TempDir())
	r, w := io.Pipe()
	r.Close()
	if err := run(t.Context(), t, strings.NewReader("new life\nstep\n"), w); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
	talk(t, "show", "step 0")
}

func TestFilesAndTextAreMadeSafe(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("chart.png", []byte("mine"), 0o600))
	var out strings.Builder
	s := &screen{out: &out, files: newFolder("")}
	_, err := s.Post(t.Context(), "", "", chat.Message{
		Text:  "a\x1b[2Jb\r\n\u009bc\u202ed\xff",
		Files: []chat.File{{Name: "chart.png"}, {Name: "chart.png"}, {Name: "../../-rf x\n.csv"}, {Name: ".."}},
	})
	check(t, err)
	if want := "a�[2Jb\n�c�d�\nSaved chart-2.png\nSaved chart-3.png\nSaved rf-x-.csv\nSaved file\n\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
	if mine, _ := os.ReadFile("chart.png"); string(mine) != "mine" {
		t.Error("a file was overwritten")
	}
}

func TestTheTextComesEvenIfItsFileCannot(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("saved", nil, 0o600))
	talk(t, "new life\nexport rle", "as RLE", "Could not save", "`--files`")
}
