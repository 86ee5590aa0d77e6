package upload

import (
	"errors"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/intake"
	"ecobot/bot/internal/work"
	"ecobot/sim/catalog"
)

// drop answers those of a message's files that are ours. A mention with no words
// counts too. That and a direct message are meant for the bot, so they are never ignored.
func (u uploads) drop(c *channel.Call) error {
	dropped, result := c.Via == chat.Drop && !c.Direct, channel.ErrIgnored
	files, rule := intake.CutRuleFile(c.Files)
	for _, file := range files {
		// Until it has been read, a drop may not be meant for the bot. So the limits on
		// its sender make it wait, and past that are kept in silence.
		if !dropped {
			if err := c.Rate.Admit(); err != nil {
				return err
			}
		} else if !intake.LikelyOurs(file) || !c.Rate.Await(c.Ctx) {
			continue
		}
		err := u.answerUpload(c, file, rule, dropped)
		if errors.Is(err, catalog.ErrNotOurs) || dropped && errors.Is(err, work.ErrOneSlow) {
			continue
		}
		if _, due := errors.AsType[channel.RoundDue](err); due || errors.Is(err, channel.ErrIgnored) || len(files) == 1 {
			return err
		}
		if err != nil {
			c.Explain(err) // and on to the next file
		}
		result = nil
	}
	return result
}

func (u uploads) answerUpload(c *channel.Call, file chat.Upload, rule *chat.Upload, dropped bool) error {
	defer c.Job.Release() // before the next file is waited for
	f, err := intake.Download(c, file, rule, dropped)
	if err != nil {
		return err
	}
	defer f.Close()
	return u.answer(c, f, loadArgs{dataset: 1, generations: usualGenerations}, false)
}
