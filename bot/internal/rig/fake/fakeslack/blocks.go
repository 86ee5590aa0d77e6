package fakeslack

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"ecobot/bot/internal/rig/fake"
)

// The fake knows the three kinds of block that text, a deadline and buttons
// need. Slack refuses an optional string that is present but empty.
type block struct {
	Type     string
	ID       filled `json:"block_id"`
	Text     *textObject
	Expand   bool
	Elements json.RawMessage
}

type filled string

func (f *filled) UnmarshalText(text []byte) error {
	if *f = filled(text); *f == "" {
		return errors.New("an optional field is empty, not left out")
	}
	return nil
}

type textObject struct {
	Type, Text string
	Emoji      *bool
	Verbatim   bool
}

type button struct {
	Type         string
	Text         textObject
	Value, Style filled
	ID           filled `json:"action_id"`
}

const fence = "```"

var (
	unescaper = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">", "\u00ad", "")
	entities  = strings.NewReplacer("&amp;", "", "&lt;", "", "&gt;", "")
	code      = regexp.MustCompile("(?s:```.*?```)|`[^`\n]+`")
	styled    = regexp.MustCompile(`(?m)^&gt;|(^|[\s\pP])(\*[^*\n]+\*|_[^_\n]+_|~[^~\n]+~)($|[\s\pP])`)
	shout     = regexp.MustCompile(`@(channel|here|everyone)\b`)
)

// read checks a message, and returns it as a person would read it.
func read(text, blocksJSON string) (fake.Message, *refusal) {
	var blocks []block
	if err := decodeStrictly(cmp.Or(blocksJSON, "[]"), &blocks); err != nil {
		return fake.Message{}, violation("invalid_blocks", "%v", err)
	}
	if text == "" {
		return fake.Message{}, violation("no_text", "notifications and screen readers need the text")
	}
	if no := cmp.Or(within("text", text, 1, 4000), checkEscapes(text)); no != nil {
		return fake.Message{}, no
	}
	if len(blocks) == 0 {
		return fake.Message{Text: unescaper.Replace(text)}, checkMarkup(text)
	}
	return readBlocks(blocks)
}

func readBlocks(blocks []block) (m fake.Message, no *refusal) {
	if len(blocks) > 50 {
		return m, violation("invalid_blocks", "%d blocks", len(blocks))
	}
	var text string
	ids := map[filled]bool{}
	for _, b := range blocks {
		switch {
		case b.ID != "" && ids[b.ID], len(b.ID) > 255:
			no = violation("invalid_blocks", "block_id %q is repeated or too long", b.ID)
		case b.Type == "section" && b.Text != nil && b.Elements == nil:
			no, text = checkSection(b), join(text, b.Text.Text)
		case b.Type == "actions" && b.Text == nil:
			var buttons []fake.Button
			buttons, no = readButtons(b)
			m.Buttons = append(m.Buttons, buttons...)
		case b.Type == "context" && b.Text == nil:
			m.Deadline, no = readDeadline(b)
		default:
			no = violation("invalid_blocks", "a malformed or unknown %q block", b.Type)
		}
		if no != nil {
			return m, no
		}
		ids[b.ID] = true
	}
	m.Text = unescaper.Replace(text)
	return m, within("all sections' text", text, 0, 11_000)
}

// join puts a section under those before it. A code block that goes on in the
// next section reads as one.
func join(above, below string) string {
	if above == "" {
		return below
	}
	if strings.HasSuffix(above, "\n"+fence) && strings.HasPrefix(below, fence+"\n") {
		return strings.TrimSuffix(above, fence) + strings.TrimPrefix(below, fence+"\n")
	}
	return above + "\n" + below
}

func checkSection(b block) *refusal {
	t := b.Text
	text := fake.WithoutScreenLink(t.Text)
	switch no := cmp.Or(within("a section", t.Text, 1, 3000), checkEscapes(text)); {
	case no != nil:
		return no
	case t.Type == "plain_text":
		return nil
	case t.Type != "mrkdwn" || t.Emoji != nil:
		return violation("invalid_blocks", "a text object is plain_text, or mrkdwn with no emoji field")
	case !t.Verbatim && shout.MatchString(t.Text):
		return violation("live_markup", "without verbatim, %q pings", shout.FindString(t.Text))
	case !b.Expand && strings.Count(t.Text, "\n") >= 5:
		return violation("collapsed", "without expand, a long section hides behind \"see more\"")
	}
	return checkMarkup(text)
}

func readButtons(in block) (shown []fake.Button, _ *refusal) {
	var buttons []button
	if err := decodeStrictly(string(in.Elements), &buttons); err != nil {
		return nil, violation("invalid_blocks", "%v", err)
	}
	if len(buttons) < 1 || len(buttons) > 25 {
		return nil, violation("invalid_blocks", "%d elements in a block", len(buttons))
	}
	ids := map[filled]bool{}
	for _, b := range buttons {
		if b.Type != "button" || b.Text.Type != "plain_text" {
			return nil, violation("invalid_blocks", "not a button with a plain_text label")
		}
		if b.ID != "" && ids[b.ID] {
			return nil, violation("invalid_blocks", "action_id %q is repeated", b.ID)
		}
		ids[b.ID] = true
		no := cmp.Or(within("a label", b.Text.Text, 1, 75), within("action_id", string(b.ID), 0, 255), within("value", string(b.Value), 0, 2000))
		if no != nil {
			return nil, no
		}
		shown = append(shown, fake.Button{Label: b.Text.Text, ID: fmt.Sprintf("%s\n%s\n%s", in.ID, b.ID, b.Value)})
	}
	return shown, nil
}

// date is a line that has nothing live but a date, with Slack's tokens and a fallback.
var date = regexp.MustCompile(`^[a-zA-Z :]*<!date\^(\d{1,12})\^(?:[a-z ,]|\{(?:date_num|date(?:_short|_long)?(?:_pretty)?|time|time_secs|ago)\})+\|[^<>|&]+>$`)

func readDeadline(b block) (time.Time, *refusal) {
	var texts []textObject
	if err := decodeStrictly(string(b.Elements), &texts); err != nil || len(texts) != 1 || texts[0].Type != "mrkdwn" || texts[0].Emoji != nil {
		return time.Time{}, violation("invalid_blocks", "the context is not one mrkdwn text")
	}
	match := date.FindStringSubmatch(texts[0].Text)
	if match == nil {
		return time.Time{}, violation("live_markup", "%q would not be shown as a date", texts[0].Text)
	}
	seconds, _ := strconv.ParseInt(match[1], 10, 64) // of at most 12 digits
	return time.Unix(seconds, 0), nil
}

func within(what, text string, least, most int) *refusal {
	if n := utf8.RuneCountInString(text); n < least || n > most {
		return violation("invalid_blocks", "%s has %d characters, not %d to %d", what, n, least, most)
	}
	return nil
}

// checkEscapes refuses control sequences such as <!channel>, which are live
// even in code.
func checkEscapes(text string) *refusal {
	if strings.ContainsAny(entities.Replace(text), "&<>") {
		return violation("live_markup", "an unescaped &, < or > in %q", text)
	}
	return nil
}

func checkMarkup(text string) *refusal {
	if strings.Count(text, fence)%2 != 0 {
		return violation("live_markup", "an open fence in %q", text)
	}
	if live := styled.FindString(code.ReplaceAllString(text, " code ")); live != "" {
		return violation("live_markup", "%q would be shown styled", live)
	}
	return nil
}
