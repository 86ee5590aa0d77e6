package catalog

import (
	"context"
	"strings"

	"ecobot/sim"
)

// IsRuleFile reports whether a name is that of one of Golly's rule files, perhaps with
// the ending that a browser or Notepad adds.
func IsRuleFile(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(name), ".txt"), ".rule")
}

// WithRuleFile makes one file, for [Read], of a pattern and the rule file that was sent
// with it. Each may be saved in its own way. The caller should first read the rule file
// alone, so that its faults are reported with its own name and line numbers.
func WithRuleFile(ctx context.Context, pattern, rule []byte, l sim.Limits) ([]byte, error) {
	var joined []byte
	for _, data := range [][]byte{pattern, rule} {
		text, err := decode(ctx, data, l.Memory)
		if err != nil {
			return nil, err
		}
		if len(joined)+len(text) >= MaxFile {
			return nil, sim.Errorf("With its rule file the pattern is past the limit of %d MiB. Write the rule file after it, in one file, and gzip that.", MaxFile>>20)
		}
		joined = append(append(joined, text...), '\n')
	}
	return joined, nil
}
