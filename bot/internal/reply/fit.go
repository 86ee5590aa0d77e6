package reply

import (
	"bytes"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"ecobot/bot/chat"
	"ecobot/render"
)

// Fit keeps a message within the platform's limits, and loses nothing in
// silence: text that is too long becomes a file, under its own first line.
func Fit(m chat.Message, l chat.Limits) chat.Message {
	var files []chat.File
	var missing string
	for _, f := range m.Files {
		if f = forExcel(f); int64(len(f.Data)) <= l.File {
			files = append(files, f)
		} else {
			missing = fmt.Sprintf("\n`%s` is past the limit of %d MiB for a file here. Ask for less.", f.Name, l.File>>20)
		}
	}
	if utf8.RuneCountInString(m.Text+missing) > l.Text {
		files = append(files, chat.File{Name: "reply.txt", Data: []byte(m.Text + "\n")})
		first, _, _ := strings.Cut(m.Text, "\n")
		if utf8.RuneCountInString(first) > l.Text/2 || strings.Contains(first, "```") {
			first = "The reply is long."
		}
		m.Text = first + "\nThe whole of it is in `reply.txt`."
	}
	m.Text, m.Files = m.Text+missing, files
	return m
}

// forExcel starts a CSV file with a byte order mark, without which Excel garbles accents.
// One that is all ASCII needs none, and scripts read it more easily so.
func forExcel(f chat.File) chat.File {
	mark := []byte("\ufeff")
	if path.Ext(f.Name) == ".csv" && len(f.Data) != utf8.RuneCount(f.Data) && !bytes.HasPrefix(f.Data, mark) {
		f.Data = append(mark, f.Data...)
	}
	return f
}

// Attach makes an attachment of a picture.
func Attach(name string, p render.Picture) chat.File {
	return chat.File{Name: name, Alt: p.Alt, Data: p.Data}
}

const linesInChat = 12 // of a list; a longer one comes as a file too

// Listing shows the top of a list, and attaches the whole if there is more.
func Listing(heading string, lines []string, file string) chat.Message {
	return listing(heading, lines, min(len(lines), linesInChat), file)
}

// FullListing is [Listing] for a list in which everybody looks for their own line, so
// it shows as many as fit.
func FullListing(heading string, lines []string, file string, l chat.Limits) chat.Message {
	for shown := len(lines); ; shown-- {
		if m := listing(heading, lines, shown, file); shown == 0 || utf8.RuneCountInString(m.Text) <= l.Text {
			return m
		}
	}
}

func listing(heading string, lines []string, shown int, file string) chat.Message {
	m := chat.Message{Text: heading + "\n" + strings.Join(lines[:shown], "\n")}
	if len(lines) > shown {
		m.Text += fmt.Sprintf("\nAll %d are in `%s`.", len(lines), file)
		m.Files = []chat.File{{Name: file, Data: []byte(strings.Join(lines, "\n") + "\n")}}
	}
	return m
}

// FileBytes returns the size of a message's attachments.
func FileBytes(m chat.Message) (size int64) {
	for _, f := range m.Files {
		size += int64(len(f.Data))
	}
	return size
}
