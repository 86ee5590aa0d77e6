package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"ecobot/sim"
)

const timeUnits = `seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h|days?|d|weeks?|w`

var (
	timeAmount = regexp.MustCompile(`^(\d+(?:\.\d+)?)(` + timeUnits + `|$)`)
	spacedUnit = regexp.MustCompile(`(?i)(\b(?:for|every)\s*[=:]\s*[\d.]+)\s+(` + timeUnits + `)\b`)
)

// joinUnit makes one word of "for=2 min".
func joinUnit(args string) string { return spacedUnit.ReplaceAllString(args, "$1$2") }

// ParseDuration reads a length of time, in seconds unless it says: 45s, 2min, 1h30m, 7d.
func ParseDuration(text string) (d time.Duration, ok bool) {
	var seconds float64
	rest := text
	for m := timeAmount.FindStringSubmatch(rest); m != nil; m = timeAmount.FindStringSubmatch(rest) {
		amount, _ := strconv.ParseFloat(m[1], 64)
		seconds += amount * []float64{1, 60, 3600, 86400, 7 * 86400}[strings.IndexByte("smhdw", (m[2] + "s")[0])]
		rest = rest[len(m[0]):]
	}
	const century = 100 * 365 * 86400 // Much more would overflow.
	return time.Duration(seconds * float64(time.Second)), text != "" && rest == "" && seconds < century
}

// ParseLength reads how long a round or a play lasts.
func ParseLength(text string) (time.Duration, error) {
	d, ok := ParseDuration(text)
	if !ok || d < 2*time.Second || d > 7*24*time.Hour {
		return 0, sim.Errorf("`for` takes a time from 2 s to 7 days, such as `for=45s`, `for=2m`, `for=1h` or `for=1d`, not %s.", sim.Quote(text))
	}
	return d, nil
}
