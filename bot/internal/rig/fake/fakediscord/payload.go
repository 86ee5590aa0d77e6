package fakediscord

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"ecobot/bot/internal/rig/fake"
)

const maxFile = 10 << 20

// A payload is a message as the bot sends it.
type payload struct {
	Content     *string
	Components  []component
	Flags       int
	Attachments []struct {
		ID                    json.Number
		Filename, Description string
	}
	AllowedMentions struct {
		Parse, Users, Roles []string
		RepliedUser         bool `json:"replied_user"`
	} `json:"allowed_mentions"`
	Reference    *struct{} `json:"message_reference"`
	Nonce        string
	EnforceNonce bool `json:"enforce_nonce"`
	Choices      []Choice

	CustomID string `json:"custom_id"` // of a modal
	Title    string
}

type component struct {
	Type       int         `json:"type"`
	Style      int         `json:"style,omitempty"`
	Label      string      `json:"label,omitempty"`
	CustomID   string      `json:"custom_id,omitempty"`
	Components []component `json:"components,omitempty"`

	// In a modal:
	Component   *component `json:"component,omitempty"`
	Description string     `json:"description,omitempty"`
	Placeholder string     `json:"placeholder,omitempty"`
	Value       string     `json:"value,omitempty"`
	Required    *bool      `json:"required,omitempty"`
}

// files pairs a request's uploads with their descriptions. A list of
// attachments drops the old ones, which here have no ids to be kept by.
func (p payload) files(parts map[string]fake.File, old []fake.File) ([]fake.File, *refusal) {
	if p.Attachments == nil && len(parts) == 0 {
		return old, nil
	}
	if len(p.Attachments) != len(parts) || len(parts) > 10 {
		return nil, invalid("%d attachments are listed and %d sent; both must be the same, and at most 10", len(p.Attachments), len(parts))
	}
	var files []fake.File
	for _, a := range p.Attachments {
		f, ok := parts["files["+a.ID.String()+"]"]
		switch {
		case !ok || f.Name == "":
			return nil, invalid("attachment %s has no named file", a.ID)
		case !fits(a.Description, 0, 1024):
			return nil, invalid("alt text is over 1,024 characters")
		case len(f.Data) > maxFile:
			return nil, blame(413, 40005, "a file is over 10 MiB")
		}
		f.Alt = a.Description
		files = append(files, f)
	}
	return files, nil
}

// check vets a message as p would leave it.
func (m *message) check(p payload) *refusal {
	mentions := p.AllowedMentions
	switch {
	case strings.TrimSpace(m.content) == "" && len(m.files)+len(m.rows) == 0:
		return blame(400, 50006, "an empty message")
	case !fits(m.content, 0, 2000):
		return invalid("content is over 2,000 characters")
	case !fits(p.Nonce, 0, 25):
		return invalid("a nonce is over 25 characters")
	case mentions.Parse == nil || len(mentions.Parse)+len(mentions.Users)+len(mentions.Roles) > 0 || mentions.RepliedUser:
		return invalid(`the message may ping: allowed_mentions is not {"parse":[]}`)
	case len(m.rows) > 5:
		return invalid("over 5 rows of buttons")
	}
	text, _ := cutDeadline(m.content)
	if live := markup.FindString(inert.ReplaceAllString(fake.WithoutScreenLink(text), "x")); live != "" {
		return invalid("%q is live markup in %q", live, m.content)
	}
	var ids []string
	for _, row := range m.rows {
		if row.Type != 1 || len(row.Components) < 1 || len(row.Components) > 5 {
			return invalid("a row must hold 1 to 5 buttons")
		}
		for _, b := range row.Components {
			switch {
			case b.Type != 2 || b.Style < 1 || b.Style > 4 || !fits(b.Label, 1, 80):
				return invalid("button %q needs a style and a label of 1 to 80 characters", b.Label)
			case !fits(b.CustomID, 1, 100) || slices.Contains(ids, b.CustomID):
				return invalid("custom_id %q is not unique, or not 1 to 100 characters", b.CustomID)
			}
			ids = append(ids, b.CustomID)
		}
	}
	return nil
}

var (
	// inert is what Discord shows as it stands: an escaped sign, or code.
	inert = regexp.MustCompile("(?s)\\\\[[:punct:]]|```.+?```|`[^`]+`")
	// markup is what it would act on in the rest. Discord itself would let these
	// through; here they mean that somebody's text has escaped into the message.
	markup = regexp.MustCompile("(?m)`" + `|\*.+\*|\b_.+_\b|~~|\|\||\]\(|<[@#:]|<t:|@everyone|@here|https?://|^ *(#+|-#|>+|[-*]) `)
)

// timestamps is a last line that has nothing live but times, in Discord's styles.
var timestamps = regexp.MustCompile(`\n(?:[a-zA-Z :,]*<t:(\d{1,12})(?::[tTdDfFR])?>)+\.?$`)

func cutDeadline(content string) (text string, deadline time.Time) {
	line := timestamps.FindStringSubmatch(content)
	if line == nil {
		return content, time.Time{}
	}
	seconds, _ := strconv.ParseInt(line[1], 10, 64) // of at most 12 digits
	return strings.TrimSuffix(content, line[0]), time.Unix(seconds, 0)
}

// readable undoes the escapes.
func readable(content string) string {
	return inert.ReplaceAllStringFunc(content, func(s string) string { return strings.TrimPrefix(s, `\`) })
}
