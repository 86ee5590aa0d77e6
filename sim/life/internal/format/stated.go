package format

import (
	"regexp"
	"strings"

	"ecobot/sim"
	"ecobot/sim/life/internal/pattern"
)

// ruleStatement finds a rule given outside the place that a format has for one.
// The less a line looks like a setting, the more its value must look like a rule.
var ruleStatement = regexp.MustCompile(`(?i)^\W*rule\s*=\s*(.+)` +
	`|(?:\brule\s*=|^\W*rule\s*:)\s*((?:[bs]\d|[bs]?\d*/).*)` +
	`|^\W*rule\s*:\s*(\S+)$` +
	`|^\W*(?:rule\s+)?([bs]\d*/[bs]\d\S*)$`)

// statement returns the rule that a line such as "rule = B36/S23" names, or "",
// and any RLE that follows on the line.
func (l line) statement() (name, rest string) {
	head := l.head()
	if at := strings.IndexAny(head, "=:/"); at < 0 || strings.ContainsAny(head[:at], "$!") { // cells come first
		return "", l.text
	}
	m := ruleStatement.FindStringSubmatch(head)
	if m == nil {
		return "", l.text
	}
	name = strings.Join(m[1:], "")
	if at := bodyStart.FindStringIndex(name); at != nil {
		name, rest = name[:at[0]], l.text[len(head)-len(name)+at[0]:]
	}
	return strings.TrimRight(name, ".,;) "), strings.TrimSpace(rest)
}

// agrees refuses a line that states a rule other than the one that will run.
func (r *reader) agrees(l line, running pattern.Rule, advice string) error {
	name, _ := l.statement()
	if name == "" {
		return nil
	}
	rule, err := r.rule(l, name)
	if err == nil && !rule.Equal(running) {
		return l.fault("this gives %s, but the file is for %s. %s", sim.Quote("rule "+rule.String()), sim.Quote("rule "+running.String()), advice)
	}
	return err
}
