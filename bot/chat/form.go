package chat

import "context"

// A FormOpener is a [Responder] that can answer a [Press] with a form.
type FormOpener interface {
	// OpenForm shows a form to the person who pressed. The bot calls it first, at
	// once and in place of any reply. What they fill in comes back as a [Submit].
	// If the error wraps [errors.ErrUnsupported], the bot replies instead.
	OpenForm(ctx context.Context, f Form) error
}

// A Form asks one person a few things, privately.
type Form struct {
	ID     ButtonID // comes back as the Submit's Button
	Title  string   // at most 24 code points
	Fields []Field  // from 1 to 5
}

// A Field is one line of a form.
type Field struct {
	Label    string // at most 45 code points
	Hint     string // an example, of at most 100 code points
	Value    string // what it holds at first
	Optional bool
	Long     bool // it takes a paragraph, and not a line
	File     bool // it takes a file, not text
	// Range, unless nil, bounds the number that it takes. An adapter may offer a slider.
	Range *Range
}

// A Range is the numbers from Min to Max, a Step apart.
type Range struct{ Min, Max, Step float64 }

// The most code points that a field takes.
const (
	MaxLine      = 200
	MaxParagraph = 1000
)

// MaxLength returns the most code points that the field takes.
func (f Field) MaxLength() int {
	if f.Long {
		return MaxParagraph
	}
	return MaxLine
}
