package homework

import (
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/intake"
)

// receive has a file, or else pasted text, checked and handed in. A form's id, unless
// it is 0, names the homework.
func receive(c *channel.Call, id uint64, text string) error {
	switch {
	case c.PublicOnly:
		return askForFile(c, "A mention cannot be answered privately here. Use the slash command `/eco check` and attach your output, or send the file to me in a direct message.")
	case len(c.Files) == 0 && text == "":
		return askForFile(c, "`check` needs the file that your program printed. "+c.Limits.FileAdvice)
	}
	f, err := intake.Receive(c, text)
	if err != nil {
		return err
	}
	defer f.Close()
	return check(c, id, f.Data)
}
