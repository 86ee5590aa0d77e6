package discord

import (
	"bytes"
	"context"
	"fmt"
	"mime"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"ecobot/bot/chat"

	"github.com/bwmarrin/discordgo"
)

const maxContent = 2000 // code points

// A payload is a message as every route takes it. discordgo has a type for each
// route, and none of them carries alt text.
type payload struct {
	Content         string                           `json:"content"`
	Components      []discordgo.ActionsRow           `json:"components"`  // empty, not null, to clear them
	Attachments     []attachment                     `json:"attachments"` // likewise
	AllowedMentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags           `json:"flags,omitempty"`

	Reference    *reference `json:"message_reference,omitempty"`
	Nonce        string     `json:"nonce,omitempty"`
	EnforceNonce bool       `json:"enforce_nonce,omitempty"`
}

type attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type reference struct {
	MessageID       string `json:"message_id"`
	FailIfNotExists bool   `json:"fail_if_not_exists"`
}

func newPayload(m chat.Message) payload {
	p := payload{
		Content:         withDeadline(withLink(content(m.Text), m.Link), m.Deadline),
		Components:      []discordgo.ActionsRow{},
		Attachments:     []attachment{},
		AllowedMentions: discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}},
	}
	if m.Private {
		p.Flags = discordgo.MessageFlagsEphemeral
	}
	for buttons := range slices.Chunk(m.Buttons, 5) {
		var row discordgo.ActionsRow
		for _, b := range buttons {
			row.Components = append(row.Components, discordgo.Button{Label: b.Label, CustomID: string(b.ID), Style: discordgo.SecondaryButton})
		}
		p.Components = append(p.Components, row)
	}
	for i, f := range m.Files {
		p.Attachments = append(p.Attachments, attachment{strconv.Itoa(i), f.Name, clip(f.Alt, 1024)})
	}
	return p
}

func uploadParts(files []chat.File) (parts []*discordgo.File) {
	for _, f := range files {
		parts = append(parts, &discordgo.File{Name: f.Name, ContentType: mime.TypeByExtension(path.Ext(f.Name)), Reader: bytes.NewReader(f.Data)})
	}
	return parts
}

// special matches a code fence or span, or else, in its one group, a sign that
// Discord might take for markup, a link or a mention.
var special = regexp.MustCompile("(?s:```.+?```)|`[^`]+`|" + `([\\*_~@` + "`" + `]|\|\||\]\(|://|<[#:/a-z]|(?m:^ *(?:[#>]|-[ #])))`)

// content makes text into a message in which only code is markup.
func content(text string) string {
	var b strings.Builder
	done := 0
	for _, at := range special.FindAllStringSubmatchIndex(text, -1) {
		if at[2] < 0 {
			continue
		}
		b.WriteString(text[done:at[0]])
		for _, r := range text[at[0]:at[1]] {
			if r != ' ' && (r < 'a' || r > 'z') {
				b.WriteByte('\\')
			}
			b.WriteRune(r)
		}
		done = at[1]
	}
	b.WriteString(text[done:])
	if utf8.RuneCountInString(b.String()) <= maxContent {
		return b.String()
	}
	// There is no room for the escapes, but nothing is live in one big fence.
	return "```\n" + clip(strings.NewReplacer("```", "", "`", "'").Replace(text), maxContent-8) + "\n```"
}

// withLink makes one address live again. The angle brackets keep Discord from previewing it.
func withLink(escaped, link string) string {
	if link == "" {
		return escaped
	}
	return strings.Replace(escaped, content(link), "<"+link+">", 1)
}

// withDeadline adds a line that each client fills in, and counts down. The text
// has the time in UTC, so where there is no room the line can go.
func withDeadline(content string, deadline time.Time) string {
	longer := fmt.Sprintf("%s\nDeadline in your time: <t:%d:f>, <t:%[2]d:R>.", content, deadline.Unix())
	if deadline.IsZero() || utf8.RuneCountInString(longer) > maxContent {
		return content
	}
	return longer
}

func clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// Why a message has come without its files.
const (
	noteForbidden = "I could not attach the file. A server admin can give me the Attach Files permission in this channel."
	noteTooLarge  = "I could not attach the file: it is larger than Discord allows here."
	noteFailed    = "I could not attach the file: the upload to Discord failed. Try again in a moment."
)

func withoutFiles(m chat.Message, note string) chat.Message {
	if len(m.Files) > 0 {
		m.Text, m.Files = m.Text+"\n"+note, nil
	}
	return m
}

// send makes a call that carries a message, which wrap turns into the call's body.
// If the files may be why it fails, the text goes again without them.
func (r *rest) send(ctx context.Context, c call, m chat.Message, wrap func(payload) any) error {
	c.body, c.files = wrap(newPayload(m)), m.Files
	err := r.do(ctx, c)
	if err == nil || len(m.Files) == 0 {
		return err
	}
	switch status, code := statusOf(err), codeOf(err); {
	case code == discordgo.ErrCodeMissingPermissions:
		m = withoutFiles(m, noteForbidden)
	case status == http.StatusRequestEntityTooLarge:
		m = withoutFiles(m, noteTooLarge)
	case status == 0, status == http.StatusBadRequest && code != discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged && code != codeCannotReply:
		m = withoutFiles(m, noteFailed) // The network is slow, or the server filters files.
	default:
		return err
	}
	return r.send(ctx, c, m, wrap)
}

func bare(p payload) any { return p }
