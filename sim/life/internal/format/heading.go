package format

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Unnumbered is the number of a picture that has none.
const Unnumbered = -1

var (
	// A heading may be dressed in any punctuation and followed by anything. In
	// redirected output it often shares its line with a prompt.
	generationHeading = regexp.MustCompile(`(?i)^[^\pL\d]*(?:(?:data ?set|case|test|pattern)\W*\d{1,6}\W+)?` +
		`(?:(?:after |current |this is |(?:board|grid|world) (?:at|after|for) )?(?:generation|gen|step|iteration|round|tick|day)[\s#:.=(\[_-]*(?:no\.?|number)?[\s:]*(\d{1,9})\b` +
		`|after (\d{1,9}) (?:generation|step|iteration)|(\d{1,9})(?:st|nd|rd|th) (?:generation|step|iteration))` +
		`|^\pL.*[:?.>)\]] *generation[ #]*(\d{1,9})\W*$`)
	datasetHeading = regexp.MustCompile(`(?i)^[^\pL\d]*(?:data ?set|(?:test )?case|test|pattern)[\s#:]*(\d{1,6})\b`)
	firstNumber    = regexp.MustCompile(`^(\D*)(\d{1,9})`)
)

// hasWord reports whether text has a vowel that no glyph is likely to be.
func hasWord(text string) bool { return strings.ContainsAny(text, "aeiuAEIU") }

// A numberer finds a kind of number in a line, or returns [Unnumbered].
type numberer func(line) int

func generationIn(l line) int { return numberIn(l, generationHeading) }
func datasetIn(l line) int    { return numberIn(l, datasetHeading) }

func numberIn(l line, heading *regexp.Regexp) int {
	// Most lines are rows, and far cheaper to turn away here. A "!" starts a pattern's comment.
	if hasWord(l.head()) && l.text[0] != '!' {
		if m := heading.FindStringSubmatch(l.head()); m != nil {
			n, _ := strconv.Atoi(strings.Join(m[1:], "")) // One group has matched, and only digits.
			return n
		}
	}
	return Unnumbered
}

// find returns the first and last numbers in a text, and how far the last is from its end.
func (in numberer) find(text string) (first, last, linesUp int) {
	first, last = Unnumbered, Unnumbered
	for l := range strings.Lines(text) {
		if n := in(line{text: strings.TrimSpace(l)}); n != Unnumbered {
			if last, linesUp = n, 0; first == Unnumbered {
				first = n
			}
		}
		linesUp += strings.Count(l, "\n")
	}
	return first, last, linesUp
}

// counter finds headings in any language: the words whose number is small above the
// second picture, and one more above the third. It returns nil if there are none.
func (r Reading) counter() numberer {
	if len(r.Pictures) < 3 {
		return nil
	}
	notes := strings.SplitN(r.Pictures[1].above, "\n", 10)
	for _, note := range notes {
		m := firstNumber.FindStringSubmatch(strings.TrimSpace(note))
		in := numberer(func(l line) int {
			if other := firstNumber.FindStringSubmatch(l.head()); m != nil && other != nil && other[1] == m[1] {
				n, _ := strconv.Atoi(other[2]) // It is only digits.
				return n
			}
			return Unnumbered
		})
		second, _, _ := in.find(note)
		if _, third, _ := in.find(r.Pictures[2].above); 0 <= second && second <= 2 && third == second+1 {
			return in
		}
	}
	return nil
}

// numberings returns the reading with its pictures numbered from above, from below
// and, unless they are counted in English, not at all.
func (r Reading) numberings() (all []Reading) {
	named := Unnumbered
	for i, p := range r.Pictures {
		if _, n, _ := numberer(datasetIn).find(p.above); n != Unnumbered {
			r.Pictures[i].NewDataset, named = n != named, n
		}
	}
	all, rises := r.numbered(generationIn)
	if rises {
		return all
	}
	if in := r.counter(); in != nil {
		all, _ = r.numbered(in)
	}
	return append(all, r)
}

// numbered returns the readings in which some picture has a number, and reports whether any rises.
func (r Reading) numbered(in numberer) (all []Reading, rises bool) {
	above, below := r, r
	above.Pictures, below.Pictures = slices.Clone(r.Pictures), slices.Clone(r.Pictures)
	previous := Unnumbered
	for i, p := range r.Pictures {
		first, last, linesUp := in.find(p.above)
		if last != Unnumbered {
			above.Pictures[i].Number, above.Pictures[i].Line = last, max(p.Line-linesUp, 1)
			rises, previous = rises || previous != Unnumbered && last > previous, last
		}
		if i > 0 {
			below.Pictures[i-1].Number = first
		}
	}
	if previous == Unnumbered {
		return nil, false
	}
	final, _, _ := in.find(r.below)
	switch below.Pictures[len(r.Pictures)-1].Number = final; {
	case above.Pictures[0].Number == Unnumbered && final != Unnumbered:
		return []Reading{below, above}, rises
	case above.Pictures[0].Number == Unnumbered || final != Unnumbered:
		return []Reading{above, below}, rises
	}
	return []Reading{above}, rises
}
