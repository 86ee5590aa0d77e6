// Package look answers the commands that leave the world as it is: show, stats,
// gif, export, identify and experiment.
//
// Each is one attempt of a job, which is run again if it needs more time or memory.
// So it returns its message rather than sending it.
package look

import (
	"slices"
	"strings"

	"ecobot/bot/internal/chat"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/session"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// Show draws the board, or a part of it.
func Show(c *session.ReadOnly, args string) (chat.Message, error) {
	words, at, err := syntax.CutPosition(strings.Fields(strings.NewReplacer("=", " ", ":", " ").Replace(strings.ToLower(args))))
	if err != nil {
		return chat.Message{}, err
	}
	b := reply.Board{At: at, Viewer: c.Viewer()}
	if i := slices.Index(words, "zoom"); i >= 0 {
		if i+1 == len(words) {
			return chat.Message{}, sim.Errorf("After `zoom`, give how many cells a character stands for along its side, such as `/eco show zoom 4`.")
		}
		if b.Zoom, err = sim.ParseWhole("`zoom`", words[i+1], 1, syntax.MaxSteps/100); err != nil {
			return chat.Message{}, err
		}
		words = slices.Delete(words, i, i+2)
	}
	for _, word := range words {
		if err := syntax.Pick(word, "show", []string{"picture", "at ROW COL", "zoom Z", "screen"}); err != nil {
			return chat.Message{}, err
		}
		b.Picture = true
	}
	if b.Scene, err = c.Scene(); err != nil {
		return chat.Message{}, err
	}
	b.Revision, b.Run, b.Playing = c.Stored.Revision, nil, c.Stored.Play != nil
	return c.Draw(b), nil
}
