package address

import (
	"testing"

	"ecobot/bot/chat"
)

func TestRead(t *testing.T) {
	const drop, ignored = "(a drop)", "(ignored)"
	for m, want := range map[Message]string{
		{Text: "<@U1> step 5"}:                                    "step 5",
		{Text: "<@U1>: step 5"}:                                   "step 5",
		{Text: "<@U1>\u00a0step 5\n"}:                             "step 5",
		{Text: "Hey <@U1>, step 5"}:                               "step 5",
		{Text: "step 5 <@U1>"}:                                    "step 5",
		{Text: "/eco step 5"}:                                     "step 5",
		{Text: "<@U1> /eco step 5"}:                               "step 5",
		{Text: "<@U1>"}:                                           "",
		{Text: "step 5"}:                                          ignored,
		{Text: "<@U12> step 5"}:                                   ignored,
		{Text: "nobody type <@U1> new life"}:                      ignored,
		{Text: "thanks <@U1>"}:                                    ignored,
		{Text: "/eco is fun"}:                                     ignored,
		{Text: "for <@U1> to run", HasFiles: true}:                drop,
		{Text: "stpe", Direct: true}:                              "stpe",
		{Text: "check", Direct: true, HasFiles: true}:             "check",
		{Text: "here is my output", Direct: true, HasFiles: true}: drop,
		{Direct: true}:                                            ignored,
	} {
		via, got, ours := m.Read("<@U1>")
		if !ours {
			got = ignored
		} else if via == chat.Drop {
			got = drop
		}
		if got != want {
			t.Errorf("%+v gives %q, want %q", m, got, want)
		}
	}
}
