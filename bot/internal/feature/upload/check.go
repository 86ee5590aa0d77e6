package upload

import (
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/feature/homework"
)

// Check answers `check`, which marks what a student's program printed.
func Check(c *channel.Call, args string) error { return HandIn(c, 0, args) }

// HandIn has a file, or else pasted text, checked and handed in. A form's id, unless
// it is 0, names the homework.
func HandIn(c *channel.Call, id uint64, text string) error {
	switch {
	case c.PublicOnly:
		return homework.AskForFile(c, "A mention cannot be answered privately here. Use the slash command `/eco check` and attach your output, or send the file to me in a direct message.")
	case len(c.Files) == 0 && text == "":
		return homework.AskForFile(c, "`check` needs the file that your program printed. "+c.Limits.FileAdvice)
	}
	f, err := Receive(c, text)
	if err != nil {
		return err
	}
	defer f.Close()
	return homework.Check(c, id, f.Data)
}
