package syntax_test

import (
	"testing"
	"time"

	"ecobot/bot/internal/syntax"
)

func TestLengthsOfTime(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"2s": 2 * time.Second, "90": 90 * time.Second, "2min": 2 * time.Minute, "1m30s": 90 * time.Second,
		"1.5h": 90 * time.Minute, "7d": 7 * 24 * time.Hour, "1day": 24 * time.Hour,
		"1s": 0, "8d": 0, "": 0, "-5s": 0, "soon": 0, "500ms": 0, "99999999999999999999999d": 0,
	} {
		if got, err := syntax.ParseLength(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("for=%s is %v, %v; want %v", text, got, err, want)
		}
	}
}
