package deliver

import (
	"strings"
	"testing"

	"ecobot/persist"
)

func TestALocksNameHoldsNothingOfARef(t *testing.T) {
	t.Parallel()
	class := persist.Channel{Platform: "discord", ID: "1"}
	first, second := editLockName(class, `{"token":"s3cret"}`), editLockName(class, `{"token":"s3cret2"}`)
	if strings.Contains(first, "s3cret") || first == second {
		t.Errorf("two messages have the locks %q and %q", first, second)
	}
}
