package web

import (
	"embed"
	"html/template"
	"net/http"

	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/gallery"
)

//go:embed static
var static embed.FS

var frontPage = template.Must(template.ParseFS(static, "static/front.html"))

// front is what the page that asks for a code says.
type front struct {
	Root    string // the way from the page's address to the handler's root
	Code    record.Code
	Trouble string
}

func serveFront(w http.ResponseWriter, status int, f front) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = frontPage.Execute(w, f) // It fails only if the browser has gone.
}

func serveGallery(w http.ResponseWriter, _ *http.Request) error {
	worlds, err := gallery.Worlds()
	if err != nil {
		return err
	}
	return sendJSON(w, worlds)
}
