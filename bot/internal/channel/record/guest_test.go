package record_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"ecobot/bot/internal/channel/record"
)

// A name's key and a code become names of records and parts of addresses, whatever was typed.
func FuzzNamesAndCodes(f *testing.F) {
	for _, typed := range []string{"Ann Lee", "bcd fgh-jkl.", "Аnn\u3164", "\xff/\x00", "ＢＣＤ", "किरण"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		key, code := record.NameKey(typed), record.ReadCode(typed)
		if both := key + string(code); !utf8.ValidString(both) || strings.ContainsAny(both, "\x00\n /#?<`") {
			t.Errorf("%q has the key %q, and is the code %q", typed, key, code)
		}
		if dressed := " " + typed + " !"; record.NameKey(dressed) != key || record.ReadCode(dressed) != code {
			t.Errorf("spaces and punctuation make %q into another name or code", typed)
		}
	})
}
