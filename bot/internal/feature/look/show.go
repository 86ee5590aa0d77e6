package look

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
)

// answerShow draws the board, or a part of it.
func answerShow(c *channel.Look, args string) (chat.Message, error) {
	args, gene := cutGenotypes(args)
	words, at, zoom, err := cutWindow(args, "show")
	if err != nil {
		return chat.Message{}, err
	}
	b := reply.Board{At: at, Zoom: zoom, Viewer: c.Viewer()}
	for _, word := range words {
		if err := syntax.Pick(word, "show", []string{"picture", "genotypes=GENE", "at ROW COL", "zoom Z", "screen"}); err != nil {
			return chat.Message{}, err
		}
		b.Picture = true
	}
	if b.Scene, err = c.Scene(); err != nil {
		return chat.Message{}, err
	}
	if b.Genotypes, err = gene(b.World); err != nil {
		return chat.Message{}, err
	}
	b.Revision, b.Run, b.Playing = c.Stored.Revision, nil, c.Stored.Play != nil
	return c.Draw(b), nil
}
