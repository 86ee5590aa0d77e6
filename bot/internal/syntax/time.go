package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"ecobot/sim"
)

const timeUnits = `seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h|days?|d`

var (
	timeAmount = regexp.MustCompile(`^(\d+(?:\.\d+)?)(` + timeUnits + `|$)`)
	spacedUnit = regexp.MustCompile(`(?i)(\bfor\s*[=:]\s*[\d.]+)\s+(` + timeUnits + `)\b`)
)

// JoinUnit makes one word of "for=2 min".
func JoinUnit(args string) string { return spacedUnit.ReplaceAllString(args, "$1$2") }

// ParseLength reads how long a round lasts: 45s, 2min, 1h30m, 7d.
func ParseLength(text string) (time.Duration, error) {
	var seconds float64
	rest := text
	for m := timeAmount.FindStringSubmatch(rest); m != nil; m = timeAmount.FindStringSubmatch(rest) {
		amount, _ := strconv.ParseFloat(m[1], 64)
		seconds += amount * []float64{1, 60, 3600, 86400}[strings.IndexByte("smhd", (m[2] + "s")[0])]
		rest = rest[len(m[0]):]
	}
	if rest != "" || seconds < 2 || seconds > 7*86400 {
		return 0, sim.Errorf("`for` takes a time from 2 s to 7 days, such as `for=45s`, `for=2m`, `for=1h` or `for=1d`, not %s.", sim.Quote(text))
	}
	return time.Duration(seconds * float64(time.Second)), nil
}
