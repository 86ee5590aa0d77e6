package catalog

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ecobot/sim"
)

const (
	maxUnzipped = 64 << 20
	maxLines    = 5_000_000 // more than a position a line for the largest homework grid
	// piece is how much is read at a time. The first piece of a file that we
	// refuse is still looked at, to see whose file it is.
	piece = 64 << 10
	// textCopies is how many times a text is in memory at once while it is decoded and read.
	textCopies = 3
)

var errTextMemory = &sim.UserError{Memory: true, Message: "The file's text is too large for the memory limit."}

// decode turns a file into text with plain line ends and no code fence. With an
// error it returns the start of the text, if it got that far.
func decode(ctx context.Context, data []byte, memory int64) (string, error) {
	pieces, fault := unpack(ctx, data, memory)
	if fault != nil {
		pieces = pieces[:min(len(pieces), 1)]
	}
	text := strings.Join(pieces, "")
	switch {
	case strings.Contains(text, "\x00"):
		return "", cmp.Or(fault, sim.Errorf("The file is not plain text. Unpack it if it is an archive, or save it as text in UTF-8."))
	case max(strings.Count(text, "\n"), strings.Count(text, "\r")) > maxLines:
		text, fault = text[:piece], sim.Errorf("The file has more lines than the limit of %s.", sim.Commas(maxLines))
	}
	// The first is what a program gets on Windows if it prints "\r\n" itself.
	for _, end := range []string{"\r\r\n", "\r\n", "\r"} {
		text = strings.ReplaceAll(text, end, "\n")
	}
	return unfence(text), fault
}

// unpack returns a file's text in pieces, since one buffer that doubled would
// take three times the limit to refuse a gzip bomb.
func unpack(ctx context.Context, data []byte, memory int64) ([]string, error) {
	damaged := sim.Errorf("The gzip file is cut short or damaged. Send it again, or unzipped.")
	raw := &io.LimitedReader{R: bytes.NewReader(data), N: maxUnzipped + 1}
	if bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		var err error
		if raw.R, err = gzip.NewReader(raw.R); err != nil {
			return nil, damaged
		}
	}
	text := transform.NewReader(raw, unicode.BOMOverride(transform.Nop))
	var pieces []string
	var b bytes.Buffer
	for ctx.Err() == nil {
		b.Reset()
		_, err := io.CopyN(&b, text, piece)
		pieces = append(pieces, b.String())
		switch {
		case len(data) > MaxFile:
			return pieces, sim.Errorf("The file is larger than the limit of %d MiB. A pattern may fit if you gzip it.", MaxFile>>20)
		case raw.N == 0:
			return pieces, sim.Errorf("The file unzips to more than the limit of %d MiB.", maxUnzipped>>20)
		case len(pieces) > 1 && (maxUnzipped-raw.N)*textCopies > memory:
			return pieces, errTextMemory
		case errors.Is(err, io.EOF):
			return pieces, nil
		case err != nil:
			return pieces, damaged
		}
	}
	return nil, ctx.Err()
}

// language is what may follow an opening fence and mean nothing. Slack has no
// such tags, so there the text itself often starts on the fence's line.
var (
	language = regexp.MustCompile(`^[a-z][a-z0-9+]{0,11}$`)
	glyphs   = regexp.MustCompile(`^[box\d]*$`)
)

// unfence takes away Markdown's backticks, and leaves every line at its number.
func unfence(text string) string {
	if !strings.Contains(text, "`") {
		return text
	}
	if bare := strings.TrimSpace(text); !strings.Contains(bare, "```") {
		if strings.HasPrefix(bare, "`") && strings.HasSuffix(bare, "`") {
			return strings.ReplaceAll(text, "`", "")
		}
		return text
	}
	var b strings.Builder
	b.Grow(len(text) + 1)
	for line := range strings.Lines(text) {
		bare := strings.TrimSpace(line)
		if !strings.HasPrefix(bare, "```") && !strings.HasSuffix(bare, "```") {
			b.WriteString(line)
			continue
		}
		if inner := strings.Trim(bare, "`"); strings.HasSuffix(bare, "`") || !isLanguage(strings.TrimSpace(inner)) {
			b.WriteString(inner)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func isLanguage(word string) bool {
	return language.MatchString(word) && !glyphs.MatchString(word) && nearKind(word) == nil
}
