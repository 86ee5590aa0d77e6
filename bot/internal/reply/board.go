package reply

import (
	"log/slog"

	"ecobot/bot/chat"
	"ecobot/render"
	"ecobot/sim"
)

// A Scene is a world in memory, with its past and how it last moved.
type Scene struct {
	World  sim.World
	Series sim.Series
	Run    *sim.Run // nil unless the latest change was a step
}

// A Board is a world about to be shown.
type Board struct {
	*Scene
	Revision uint64   // that its Step buttons are bound to
	Lead     string   // lines above it
	Notes    []string // lines below it
	Playing  bool     // the world has a play

	Viewer    render.Viewer // whose species is marked, if anybody's
	At        *sim.Point
	Zoom      int64
	Picture   bool   // attach one even if the text is not zoomed out
	Genotypes string // attach one that shows this gene
	TextOnly  bool   // attach none even if it is, since edits cannot replace a picture
}

// Message draws the board, without its buttons. If its picture fails, that is logged and left out,
// since the change that the board shows is stored already.
func (b Board) Message(l chat.Limits, log *slog.Logger) chat.Message {
	layout := render.Board{
		Status: b.World.Status(), Run: b.Run, Series: &b.Series,
		Lead: b.Lead, Notes: b.Notes, At: b.At, Zoom: b.Zoom, Limit: l.Text, Viewer: b.Viewer,
	}
	view := b.World.View(layout.Window())
	m := chat.Message{Text: layout.Text(view)}
	if b.Picture || b.Genotypes != "" || view.Window.Zoom > 1 && !b.TextOnly {
		view = b.World.View(layout.PictureWindow())
		view.Genotypes = b.Genotypes
		if picture, err := b.Viewer.PNG(view); err != nil {
			log.Error("could not draw a picture", "error", err)
		} else {
			m.Files = []chat.File{Attach("world.png", picture)}
		}
	}
	return Fit(m, l)
}
