package slack

import (
	"strings"
	"testing"
	"unicode/utf8"

	"ecobot/bot/chat"

	"pgregory.net/rapid"
)

func TestAsTyped(t *testing.T) {
	for sent, want := range map[string]string{
		"add wall &lt;3 &amp;&amp; x &gt; 1":        "add wall <3 && x > 1",
		"&amp;lt;":                                  "&lt;",
		"&lt;!channel|x&gt;":                        "<!channel|x>",
		"room host add <@U12|Ann Lee>":              "room host add <@U12>",
		"<!here> <!subteam^S1|@staff> <#C1|class>":  "@here @staff #class",
		"#C <http://conwaylife.com|conwaylife.com>": "#C conwaylife.com",
		"<https://a.example/?a=1&amp;b=2>":          "https://a.example/?a=1&b=2",
		"seed=<tel:5551234567|5551234567>":          "seed=5551234567",
		"vote step 1 | step 5":                      "vote step 1 | step 5",
	} {
		if got := asTyped(sent); got != want {
			t.Errorf("asTyped(%q) = %q, want %q", sent, got, want)
		}
	}
}

func FuzzEscapedTextComesBackAsTyped(f *testing.F) {
	f.Add("a <b|c> &amp; <@U1>")
	f.Fuzz(func(t *testing.T, typed string) {
		asTyped(typed) // whatever arrives, no panic
		if got := asTyped(escaper.Replace(typed)); got != typed {
			t.Errorf("%q came back as %q", typed, got)
		}
	})
}

func TestSoftHyphensGoOnlyWhereAStyleWouldStart(t *testing.T) {
	for text, want := range map[string]string{ // with dashes for soft hyphens
		"> *a* (_b_) ~c~":                "-&gt;- -*-a* (-_-b_) -~-c~",
		"**a**":                          "-*--*-a**",
		"`*c* <d>` a\n```\n~.*.~ &\n```": "`*c* &lt;d&gt;` a\n```\n~.*.~ &amp;\n```",
		"Alive (*) ~5 > 4 my_glider_gun.rle ann@example.org": "Alive (*) ~5 &gt; 4 my_glider_gun.rle ann@example.org",
	} {
		if got := sections(text); len(got) != 1 || strings.ReplaceAll(got[0], shy, "-") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestANotificationIsOneShortInertLine(t *testing.T) {
	for text, want := range map[string]string{
		"`<!here>` won\nthe rest": "&lt;!here&gt; won",
		"`@here` won":             "@-here won",
		"```\no.x\n```":           "o.x",
		strings.Repeat("é", 400):  strings.Repeat("é", 300) + "…",
	} {
		if got := strings.ReplaceAll(notification(chat.Message{Text: text}), shy, "-"); got != want {
			t.Errorf("notification(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestABoardThatStartsAThreadIsStillInTheChannel(t *testing.T) {
	if parent, reply := threadOf("1.1", "1.1"), threadOf("2.2", "1.1"); parent != "" || reply != "1.1" {
		t.Errorf("the parent is in thread %q and its reply in %q", parent, reply)
	}
}

// inCode lists a text's visible characters, each marked with whether it is code.
func inCode(text string) string {
	var marked strings.Builder
	code := false
	for _, r := range strings.ReplaceAll(text, fence, "`") {
		switch {
		case r == '`':
			code = !code
		case r == '\n':
		case code:
			marked.WriteString("[" + string(r))
		default:
			marked.WriteRune(r)
		}
	}
	if code {
		return "left open"
	}
	return marked.String()
}

func TestTheLongestMessageFitsSlacksTotal(t *testing.T) {
	if n := utf8.RuneCountInString(strings.Join(sections(strings.Repeat("&", limits.Text)), "")); n > 11_000-500 {
		t.Errorf("%d characters leave no room for the adapter's notes", n)
	}
}

func TestSectionsFitAndLoseNothing(t *testing.T) {
	run := rapid.Custom(func(t *rapid.T) string {
		return strings.Repeat(rapid.SampledFrom([]string{"o", "é", "&", "<", "*", "~x"}).Draw(t, "unit"),
			rapid.SampledFrom([]int{1, 2, 30, 298, 597, 598, 599, 1000, 2986, 2990}).Draw(t, "count"))
	})
	paragraph := rapid.Custom(func(t *rapid.T) string {
		parts := rapid.SliceOfN(run, 1, 4).Draw(t, "parts")
		return rapid.SampledFrom([]string{
			strings.Join(parts, " "),
			"a `" + strings.Join(parts, "` b `") + "`",
			fence + "\n" + strings.Join(parts, "\n") + "\n" + fence,
		}).Draw(t, "paragraph")
	})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(paragraph, 1, 4).Draw(t, "text"), "\n")
		var shown strings.Builder
		for _, section := range sections(text) {
			if n := utf8.RuneCountInString(section); n == 0 || n > sectionLimit {
				t.Fatalf("a section has %d characters", n)
			}
			shown.WriteString(inCode(unescaper.Replace(strings.ReplaceAll(section, shy, ""))))
		}
		if shown.String() != inCode(text) {
			t.Fatal("the sections do not show the text")
		}
	})
}
