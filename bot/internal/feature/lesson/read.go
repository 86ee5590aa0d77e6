package lesson

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// The limits on a lesson.
const (
	maxFileBytes = 64 << 10
	maxSteps     = 100
	maxSaidRunes = 1000 // with one step
)

// A script is a lesson as it was read from its file.
type script struct {
	record.Lesson
	lines []int // of the file, parallel to the steps
}

var (
	// asTyped undoes what word processors do to a text.
	asTyped = strings.NewReplacer("\r\n", "\n", "\r", "\n", "“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "\u00a0", " ", "\u200b", "", "\ufeff", "")

	listMarks = regexp.MustCompile(`^(?:(?:[-*+•◦▪–]|\(?(?:\d+|[a-z])\\?[.)]|\[[ xX]\])\s+)+`)
	escaped   = regexp.MustCompile(`\\([[:punct:]])`)
	heading   = regexp.MustCompile(`^#+\s*`)
	// A rule divides a table's header from its rows, or one part of a page from another. A fence is as empty.
	rule = regexp.MustCompile("^(?:[-=_*:|\\s]+|(?:```|~~~)\\w*)$")
	// A step's groups are what opens it, such as a backtick, and its command.
	stepLine = regexp.MustCompile("(?i)^([*_\"`]*)[/@]eco(?:\\s+(.*)|[*_\"`]*)$")
	// A cell ends at a tab, or at a bar that is neither escaped nor in backticks.
	tableCell = regexp.MustCompile("(?:`[^`]*`|\\\\.|[^|\t])+")
	ownName   = regexp.MustCompile(`(?i)(/eco)\t`)
)

// read finds a lesson's parts in its file. It does not check its commands.
func read(data []byte) (script, error) {
	var r reader
	if len(data) > maxFileBytes {
		return r.script, sim.Errorf("A lesson's file can be up to %d KiB. Split it in two, or save it as plain text.", maxFileBytes>>10)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) || bytes.ContainsRune(data, 0) || bytes.HasPrefix(data, []byte(`{\rtf`)) {
		return r.script, sim.Errorf("That file is not plain text in UTF-8. Save it as Markdown (.md) or text (.txt), with the encoding UTF-8.")
	}
	lines := strings.Split(asTyped.Replace(string(data)), "\n")
	inTable := false
	for i, line := range lines {
		line = ownName.ReplaceAllString(listMarks.ReplaceAllString(strings.TrimSpace(line), ""), "$1 ")
		isHeader := i+1 < len(lines) && rule.MatchString(lines[i+1]) && strings.Contains(lines[i+1], "|") && !strings.Contains(line, "/eco")
		inTable = line != "" && (inTable || isHeader)
		cells := strings.Split(line, "\t")
		switch {
		case isHeader, rule.MatchString(line):
			continue
		case strings.HasPrefix(line, "|"), inTable && !stepLine.MatchString(line):
			cells = tableCell.FindAllString(line, -1)
		}
		if err := r.addRow(i+1, cells); err != nil {
			return r.script, atLine(i+1, err)
		}
	}
	if r.Steps == nil {
		return r.script, sim.Errorf("That file has no steps. Start each on a line of its own with /eco, as in `/eco new predator`.")
	}
	r.current().Notes = append(r.current().Notes, r.section...)
	r.Title = cmp.Or(r.Title, "Untitled")
	return r.script, nil
}

func atLine(line int, err error) error {
	if theirs, ok := errors.AsType[*sim.UserError](err); ok {
		return &sim.UserError{Message: fmt.Sprintf("The lesson has not started, because of line %d. %s", line, theirs.Message), Memory: theirs.Memory}
	}
	return err
}

type reader struct {
	script
	section []string // a heading and its notes, which lead up to the next step
}

// current returns the step that the words being read belong to.
func (r *reader) current() *record.Step {
	if r.Steps == nil {
		return &r.Opening
	}
	return &r.Steps[len(r.Steps)-1]
}

// addRow adds a line, or a table's row. A row's words go with its step, whichever column that is in.
func (r *reader) addRow(line int, cells []string) error {
	var words []string
	for _, cell := range cells {
		cell = escaped.ReplaceAllString(strings.TrimSpace(cell), "$1")
		if m := stepLine.FindStringSubmatch(cell); m != nil {
			var command string
			command, cell = cutCommand(m[1], m[2])
			r.Steps, r.lines = append(r.Steps, record.Step{Command: command, Notes: r.section}), append(r.lines, line)
			r.section = nil
		}
		// A cell with no words is a step's number, or its minutes.
		if cell != "" && (len(cells) == 1 || strings.Trim(cell, "0123456789.) ") != "") {
			words = append(words, cell)
		}
	}
	for _, text := range words {
		r.addWords(text)
	}
	switch {
	case len(r.Steps) > maxSteps:
		return sim.Errorf("A lesson can have up to %d steps. Split it in two.", maxSteps)
	case utf8.RuneCountInString(strings.Join(r.current().Said, "")) > maxSaidRunes:
		return sim.Errorf("One step can say up to %s characters to the class. Shorten its quoted lines.", sim.Commas(maxSaidRunes))
	}
	return nil
}

// cutCommand ends a command at the marks that match those which opened it. What follows is a note.
func cutCommand(opening, text string) (command, note string) {
	end := -1
	if strings.Contains(opening, "`") {
		end = strings.Index(text, "`")
	} else if opening != "" {
		end = strings.LastIndex(text, opening)
	}
	if end >= 0 {
		text, note = text[:end], strings.TrimLeft(text[end:], "*_\"`.,:;-–— ")
	}
	return strings.Join(strings.Fields(text), " "), note
}

func (r *reader) addWords(text string) {
	step := r.current()
	switch plain := plainText(heading.ReplaceAllString(strings.TrimLeft(text, "> "), "")); {
	case plain == "":
	case text[0] == '>':
		step.Said = append(step.Said, plain)
	case text[0] == '#' && r.Title == "" && r.Steps == nil:
		r.Title = plainText(reply.Clip(plain, 80))
	case text[0] == '#', r.section != nil:
		r.section = append(r.section, plain)
	default:
		step.Notes = append(step.Notes, plain)
	}
}

// plainText leaves a line no markup but whole code spans, so that none runs on into what follows it.
func plainText(text string) string {
	text = reply.Clip(strings.ReplaceAll(text, "**", ""), len(text))
	if strings.Count(text, "`")%2 == 1 || strings.Contains(text, "``") || strings.Contains(text, "\\`") {
		return strings.ReplaceAll(text, "`", "'")
	}
	return text
}
