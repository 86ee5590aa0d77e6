package format

import (
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
	"ecobot/sim/life/internal/rulefile"
)

// cutRuleFile splits a text into a pattern and the rule file that is written after it,
// as Golly allows. Either may be empty.
func cutRuleFile(text string) (before, rule string) {
	for from := 0; ; {
		i := strings.Index(text[from:], rulefile.Header+" ")
		if i < 0 {
			return text, ""
		}
		at := from + i
		if lead := strings.TrimRight(text[:at], " \t"); lead == "" || strings.HasSuffix(lead, "\n") || strings.HasSuffix(lead, "!") {
			return text[:at], text[at:]
		}
		from = at + 1
	}
}

// withRuleFile reads a pattern that has its rule's file after it. The file alone
// gives an empty world.
func (r *reader) withRuleFile(text string, firstLine int, least Confidence) (*File, error) {
	own, fault := rulefile.Read(text, firstLine, r.rules.Memory)
	r.rules.Own = own
	if fault == nil && strings.TrimSpace(r.text) == "" {
		return &File{Pattern: &pattern.Pattern{Rule: pattern.Rule{Automaton: own}}, IsRule: true}, nil
	}
	// Prose may quote a rule file, so only a pattern above it makes the text ours.
	formats := r.formats(r.plaintext, r.bareRLE, r.named)
	if fault != nil {
		if _, err := r.first(least, formats); strings.TrimSpace(r.text) != "" && least == Certain && err == ErrUnknown { //nolint:errorlint // first does not wrap it
			return nil, err
		}
		return nil, fault
	}
	file, err := r.first(least, formats)
	if err == nil && file.Pattern.Rule.Automaton != own {
		return nil, sim.Errorf("The rule file is for %s, but the pattern is for %s. Make the names agree.",
			sim.Quote(own.Name), sim.Quote("rule "+file.Pattern.Rule.String()))
	}
	return file, err
}

// rule reads a rule that a line gives.
func (r *reader) rule(l line, text string) (pattern.Rule, error) {
	rule, err := r.rules.Parse(text)
	return rule, l.blame(err)
}

// defaultRule returns the rule of a pattern that names none.
func (r *reader) defaultRule() pattern.Rule {
	if r.rules.Own != nil {
		return pattern.Rule{Automaton: r.rules.Own}
	}
	return r.assumed
}
