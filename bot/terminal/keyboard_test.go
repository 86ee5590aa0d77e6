package terminal

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"ecobot/bot/chat"

	"ecobot/bot"
	"ecobot/persist"
)

func testKeyboard(t *testing.T, in io.Reader, out io.Writer) *keyboard {
	k := newKeyboard(t.Context(), in, out, func(line string) string { return line + "ep" })
	k.size = func() (int, int, error) { return 80, 24, nil }
	return k
}

func TestKeys(t *testing.T) {
	const up, paste, pasted = "\x1b[A", "\x1b[200~", "\x1b[201~"
	for keys, want := range map[string][]string{
		"stex\x7fp\r" + up + " 5\r":           {"step", "step 5"},
		"st\t\r":                              {"step"},
		"oops\x03show\r":                      {"show"},
		"show\r\x04step\r":                    {"show"},
		paste + "show\r\rstep\r" + pasted:     {"show", "step"},
		paste + "```\rO\r\rO\r```\r" + pasted: {"```\nO\n\nO\n```"},
		"load ```\rOOO\r\x04":                 nil,
	} {
		k := testKeyboard(t, strings.NewReader(keys), io.Discard)
		var got []string
		for {
			command, err := readCommand(k, "> ")
			if errors.Is(err, io.EOF) {
				break
			}
			check(t, err)
			got = append(got, command)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", keys, got, want)
		}
	}
}

func TestCtrlCOnAnEmptyLineLeaves(t *testing.T) {
	silence, w := io.Pipe()
	defer w.Close()
	k := testKeyboard(t, io.MultiReader(strings.NewReader("\x03"), silence), io.Discard)
	if _, err := readCommand(k, "> "); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}

func TestCtrlCEndsAWaitAndKeepsWhatWasTypedAhead(t *testing.T) {
	in, keys := io.Pipe()
	defer keys.Close()
	k := testKeyboard(t, in, io.Discard)
	k.interruptibly(t.Context(), func(ctx context.Context) {
		_, err := io.WriteString(keys, "show\r\x03")
		check(t, err)
		<-ctx.Done()
	})
	if got, err := readCommand(k, "> "); got != "show" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAResultLeavesAHalfTypedLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, keys := io.Pipe()
		var out strings.Builder
		k := testKeyboard(t, in, &out)
		go func() {
			defer keys.Close()
			_, _ = io.WriteString(keys, "ste")
			synctest.Wait()
			_, _ = io.WriteString(k, "a result\n")
			_, _ = io.WriteString(keys, "p\r")
		}()
		got, err := readCommand(k, "> ")
		if got != "step" || err != nil || !strings.HasSuffix(out.String(), "a result\r\n> step\r\n") {
			t.Errorf("got %q, %v, and on the screen %q", got, err, &out)
		}
	})
}

func TestTab(t *testing.T) {
	store, err := persist.Open(t.TempDir() + "/eco.db")
	check(t, err)
	defer store.Close()
	s := &session{room: firstRoom, port: bot.New(store, bot.Config{}).Attach("terminal", chat.Limits{Text: 2000}, new(screen))}
	defer s.port.Close()
	for typed, want := range map[string]string{"ex": "exp", "ste": "step ", "/up": "/upload ", "new pre": "new predator", "zz": "zz", "new é": "new é"} {
		if got := s.complete(typed); strings.TrimSpace(got) != strings.TrimSpace(want) {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
