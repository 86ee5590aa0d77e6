package command

import (
	"fmt"
	"strings"

	"ecobot/bot/internal/chat"
	"ecobot/bot/internal/session"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

func (t *Table) help(c *session.Call, args string) error {
	if args == "" {
		lines := []string{"eco gives this channel a living world. Start with `/eco new predator`, then `/eco step 5`, or drop a Life file here."}
		for _, cmd := range t.rows {
			lines = append(lines, "`"+cmd.Name+"` "+cmd.Summary)
		}
		return c.Say("%s\n`/eco help vote`, for example, says more about one.", strings.Join(lines, "\n"))
	}
	word, rest := syntax.CutWord(syntax.Tidy(args))
	for _, name := range []string{word, strings.ToLower(rest)} { // "help new life" too
		if kind, err := catalog.Find(name); err == nil {
			return c.Reply(describeKind(kind, c.Limits.Text))
		}
	}
	cmd, _, err := t.find(syntax.Tidy(args))
	if err != nil {
		return err
	}
	lines := []string{"`" + strings.TrimSpace("/eco "+cmd.Name+" "+cmd.Usage) + "`", strings.TrimSpace(cmd.Summary + ". " + cmd.details)}
	if cmd.TakesFile {
		lines = append(lines, c.Limits.FileAdvice)
	}
	if len(cmd.examples) > 0 {
		lines = append(lines, "For example:")
	}
	for _, example := range cmd.examples {
		lines = append(lines, "`/eco "+cmd.Name+" "+example+"`")
	}
	return c.Say("%s", strings.Join(lines, "\n"))
}

// describeKind explains a world's options. If there are too many for one
// message, that has their names and defaults, and a file has the rest.
func describeKind(kind *sim.Kind, limit int) chat.Message {
	var brief, full []string
	for _, o := range kind.Options {
		setting := "`" + o.Name + "=" + o.Default + "`"
		brief = append(brief, setting)
		full = append(full, fmt.Sprintf("%s %s (%s)", setting, o.Help, o.Range(sim.ChatLimits())))
	}
	opening := fmt.Sprintf("%s: %s. Start one with `/eco new %s`, and any of these options, shown at their defaults.\n", kind.Title, strings.TrimSuffix(kind.Help, "."), kind.Name)
	options, closing := strings.Join(full, "\n"), "\nYou can `add`: "+strings.Join(kind.Things, ", ")+"."
	if len(opening+options+closing) <= limit {
		return chat.Message{Text: opening + options + closing}
	}
	return chat.Message{
		Text:  opening + strings.Join(brief, " ") + "\n`options.txt` explains each." + closing,
		Files: []chat.File{{Name: "options.txt", Data: []byte(options + "\n")}},
	}
}
