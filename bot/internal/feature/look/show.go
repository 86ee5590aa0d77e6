package look

import (
	"cmp"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

// answerShow draws the board, or a part of it.
func answerShow(c *channel.Look, args string) (chat.Message, error) {
	b, gene, err := parseShow(args)
	if err != nil {
		return chat.Message{}, err
	}
	if b.Scene, err = c.Scene(); err != nil {
		return chat.Message{}, err
	}
	if b.Genotypes, err = gene(b.World); err != nil {
		return chat.Message{}, err
	}
	b.Viewer, b.Revision, b.Run, b.Playing = c.Viewer(), c.Stored.Revision, nil, c.Stored.Play != nil
	return c.Draw(b), nil
}

func parseShow(args string) (b reply.Board, gene geneFinder, err error) {
	args, gene = cutGenotypes(args)
	words, at, zoom, err := cutWindow(args, "show")
	for _, word := range words {
		err = cmp.Or(err, syntax.Pick(word, "show", []string{"picture", "genotypes=GENE", "at ROW COL", "zoom Z", "screen"}))
	}
	return reply.Board{At: at, Zoom: zoom, Picture: len(words) > 0}, gene, err
}

func checkShow(args string, w sim.World) error {
	_, gene, err := parseShow(args)
	if err == nil && w != nil {
		_, err = gene(w)
	}
	return err
}
