package lazyregexp

import "testing"

func TestNothingIsCompiledBeforeItsFirstUse(t *testing.T) {
	unclosed := New(`(`)
	defer func() {
		if recover() == nil {
			t.Error("using a bad expression did not panic")
		}
	}()
	unclosed.MatchString("")
}
