package screen

import (
	"encoding/json"
	"fmt"
	"net/http"

	"ecobot/bot/internal/assets"
	"ecobot/render"
	"ecobot/sim"
)

// A closeUp is a part of the world in more detail than the frames have. It has its
// own outlines, since any process may be asked for it.
type closeUp struct {
	Layer    layer    `json:"layer"`
	Outlines []string `json:"outlines"`
}

// closeUp answers "cells?at=ROW,COL,ROWS,COLS,STEP".
func (h *hub) closeUp(w http.ResponseWriter, r *http.Request) {
	const farthest = 1 << 61 // so that no sum of two overflows
	var part sim.Rect
	var step int64
	_, err := fmt.Sscanf(r.URL.Query().Get("at"), "%d,%d,%d,%d,%d", &part.Row, &part.Col, &part.Rows, &part.Cols, &step)
	if err != nil || min(part.Row, part.Col) < -farthest || min(part.Rows, part.Cols) < 1 || max(part.Row, part.Col, part.Rows, part.Cols) > farthest {
		http.Error(w, "That is no part of a world.", http.StatusBadRequest)
		return
	}
	view, err := h.source.CloseUp(r.Context(), tokenOf(r), part, step)
	if err != nil {
		refuse(w, err)
		return
	}
	var o outlines
	l := o.layer(view, render.NewSketch(view))
	data, err := json.Marshal(closeUp{l, o.paths})
	if err != nil {
		refuse(w, err)
		return
	}
	if w.Header().Set("Content-Type", "application/json"); assets.AgreeOnGzip(w, r) {
		data = assets.Gzip(data)
	}
	_, _ = w.Write(data) // It fails only if the viewer has gone.
}
