package species

import (
	"strings"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/design"
)

// answer routes what follows the word `species`.
func answer(c *channel.Call, args string) error {
	word, rest := design.CutKeyword(args)
	switch {
	case args == "":
		return list(c)
	case word == "mine" && rest == "":
		return mine(c)
	case word == "design":
		return release(c, rest)
	case word == "rename", word == "remove":
		return change(c, args)
	case !strings.ContainsAny(args, "=:"):
		return reportOn(c, args)
	}
	ch, err := c.Load()
	if err != nil {
		return err
	}
	if c.Actor(ch).Host {
		return change(c, args)
	}
	return release(c, args)
}

// keywords are the words that can follow `species` in place of a name.
func keywords() []string { return []string{"mine", "design", "rename", "remove"} }
