// Package format reads and writes the files that Life's users bring: patterns
// in half a dozen formats, a homework's input, and the output of a student's
// program. It tells them apart by content. It imports only sim and its siblings.
package format

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
	"ecobot/sim/life/internal/rule"
)

// ErrUnknown means that a text is in none of the formats.
var ErrUnknown = errors.New("not a Life file")

// A File holds a Pattern, Datasets or an Output.
type File struct {
	Pattern  *pattern.Pattern
	Name     string // of the pattern, if it gives one
	IsRule   bool   // the text was a rule file alone, so the pattern is empty
	Datasets []Dataset
	Output   *Output
}

// A Confidence is how sure we are that a text is in a format, whether or not it has faults.
type Confidence uint8

// The degrees of confidence.
const (
	unlike   Confidence = iota
	unsure              // enough for a text that somebody says is an output
	Possible            // enough for a text that somebody asked us to read
	Certain             // enough for a file that merely came by
)

// blockCost is what a block is taken to cost against the memory limit: itself,
// the slack of a growing slice, and its share of the engine that takes it over.
const blockCost = 256

// lineCost is the memory that a byte of a line may take, as a list of numbers or words.
const lineCost = 16

var errLongLine = &sim.UserError{Memory: true, Message: "the line is too long for the memory limit"}

// dblifePlace is the line with which the dblife format moves to a pattern's corner.
var dblifePlace = regexp.MustCompile(`^(?:\d*[hjkl])+@!$`)

const (
	// maxLine keeps the work between two looks at the context short.
	maxLine = 1 << 20
	// maxForeignLines is how many lines a reader gives a text that shows no sign of its
	// format, so that somebody's log or spreadsheet costs next to nothing.
	maxForeignLines = 10_000
)

// Read reads text, whose lines end in "\n". It tries the formats in order, passing
// over those in which it has less than the least confidence. If none reads the
// text, the error is the first one's [sim.UserError], or [ErrUnknown].
func Read(ctx context.Context, text string, least Confidence, l sim.Limits) (*File, error) {
	text, ruleFile := cutRuleFile(text)
	r := newReader(ctx, text, l.Memory)
	if r.rules.Folder = l.Rules; ruleFile != "" {
		return r.withRuleFile(ruleFile, 1+strings.Count(text, "\n"), least)
	}
	return r.first(least, r.formats(r.output, r.homework, r.unheaded, r.plaintext, r.bareRLE, r.named))
}

// ReadOutput is [Read] for a text that is said to be a program's output, so that
// any pictures are taken for its generations. It may yet be an input or a pattern.
func ReadOutput(ctx context.Context, text string, memory int64) (*File, error) {
	r := newReader(ctx, text, memory)
	homework := func() (*File, Confidence, error) {
		if file, confidence, err := r.homework(); confidence == Certain && err == nil {
			return file, confidence, nil
		}
		return nil, unlike, nil
	}
	return r.first(unsure, r.formats(r.output, homework, r.unheaded))
}

func newReader(ctx context.Context, text string, memory int64) *reader {
	r := &reader{ctx: ctx, text: text, rules: rule.Library{Memory: memory}, assumed: pattern.Conway(), most: int(min(memory/blockCost, 1<<30))}
	if line := strings.TrimSpace(text); len(line) <= maxPaste && !strings.Contains(line, "\n") {
		r.text, r.unfolded = unfold(line), true
	}
	return r
}

func (r *reader) first(least Confidence, formats []format) (*File, error) {
	var fault error
	for _, read := range formats {
		file, confidence, err := read()
		switch {
		case r.ctx.Err() != nil:
			return nil, r.ctx.Err()
		case confidence < least:
		case err == nil:
			return file, nil
		case confidence == Certain:
			return nil, err
		case fault == nil:
			fault = err
		}
	}
	if fault == nil {
		fault = ErrUnknown
	}
	return nil, fault
}

// A format reads the text as one format, and says how much it looks like one.
type format func() (*File, Confidence, error)

// formats lists those worth trying: usually the ones without a header, which are
// given in the order that settles their overlaps.
func (r *reader) formats(bare ...format) []format {
	// A header is believed, or a file with a rule that we refuse might yet run as a picture.
	if file, confidence, err := r.headed(); confidence != unlike {
		return []format{func() (*File, Confidence, error) { return file, confidence, err }}
	}
	for l := range r.lines() {
		if len(l.text) > maxLine {
			return []format{r.bareRLE, func() (*File, Confidence, error) {
				return nil, Possible, l.fault("only RLE may have a line longer than %d MiB", maxLine>>20)
			}}
		}
		if len(l.text)*lineCost > r.most*blockCost {
			return []format{func() (*File, Confidence, error) { return nil, Certain, l.blame(errLongLine) }}
		}
	}
	return bare
}

// A reader holds a text while each format has a look at it.
type reader struct {
	ctx      context.Context
	text     string
	most     int  // blocks, or nodes
	unfolded bool // the text came on one line
	rules    rule.Library
	assumed  pattern.Rule // for a pattern that names no rule
}

// A line is one line of a text, with no spaces round it.
type line struct {
	text   string
	number int
	start  int // where in the text it begins, spaces and all
	end    int // where the next line does
}

// lines yields the lines of the text. It stops early when the context ends,
// after which [Read] discards whatever was made of them.
func (r *reader) lines() iter.Seq[line] {
	return func(yield func(line) bool) {
		var l line
		for text := range strings.Lines(r.text) {
			l = line{strings.TrimSpace(text), l.number + 1, l.end, l.end + len(text)}
			if r.unfolded {
				l.number = 1
			}
			if l.start>>14 != l.end>>14 && r.ctx.Err() != nil || !yield(l) {
				return
			}
		}
	}
}

// fault returns a user's error about the line.
func (l line) fault(format string, args ...any) error {
	return l.blame(fmt.Errorf(format, args...))
}

// blame puts the line before a cause, if there is one.
func (l line) blame(cause error) error {
	if cause == nil {
		return nil
	}
	message := fmt.Sprintf("Line %d: %s.", l.number, strings.TrimSuffix(cause.Error(), "."))
	limit, ok := errors.AsType[*sim.UserError](cause)
	return &sim.UserError{Message: message, Memory: ok && limit.Memory}
}

// head is as much of the line as any heading needs, so that a regular
// expression never sees megabytes.
func (l line) head() string { return l.text[:min(len(l.text), 200)] }

// quoted is the start of the line, for a message.
func (l line) quoted() string { return sim.Quote(l.head()) }

// weight is how much a line of prose counts against a text's being ours. A
// title is short, and a paragraph is not.
func (l line) weight() int { return 1 + len(l.text)/60 }

// tag splits a comment such as "#N Glider" into "#N" and "Glider".
func (l line) tag() (tag, rest string) {
	if i := strings.IndexAny(l.head(), " \t"); i >= 0 {
		return l.head()[:i], strings.TrimSpace(l.head()[i:])
	}
	return l.head(), ""
}

// headed reads the formats that say what they are near their top.
func (r *reader) headed() (*File, Confidence, error) {
	const mostProse = 200 // a forum post's worth, above the pattern
	prose, blocks := 0, false
	var stated line
	for l := range r.lines() {
		tag, rest := l.tag()
		var file *File
		var err error
		switch {
		case l.text == "":
			continue
		case strings.HasPrefix(tag, "[M2]"):
			file, err = r.macrocell(l)
		case strings.EqualFold(tag, "#Life") && strings.HasPrefix(rest, "1.0"):
			file, err = r.life(l, rest)
		case tag == "#MCell":
			file, err = r.mcell(l)
		case strings.HasSuffix(l.text, "@!") && dblifePlace.MatchString(l.head()):
			return nil, Certain, l.fault("this is a dblife file, which I do not read. Open it in Golly and save it as RLE")
		case isRLEHeader(l):
			if file, err = r.rle(l); err != nil && !rleSigns.MatchString(r.text[l.start:min(l.start+1000, len(r.text))]) {
				return nil, Possible, err // x = 3, y = 4 is also algebra
			}
		case l.text[0] == '#':
			blocks = blocks || tag == "#P" && isOffset(rest)
			continue
		case blocks && onlyOf(l.text, ".*"): // Life 1.05 without its first line
			file, err = r.life105(line{})
		default:
			if name, _ := l.statement(); name != "" {
				stated = l
			}
			if prose += l.weight(); prose > mostProse {
				return nil, unlike, nil
			}
			continue
		}
		if err == nil && !isRLEHeader(l) {
			err = r.agrees(stated, file.Pattern.Rule, "Give it on a line that starts with `#R`, under the header")
		}
		if prose > 2 || prose > 0 && err != nil {
			return file, Possible, err
		}
		return file, Certain, err
	}
	return nil, unlike, nil
}

func onlyOf(text, characters string) bool { return strings.TrimLeft(text, characters) == "" }
