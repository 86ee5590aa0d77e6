// Package screen serves a live, read-only page of a channel's world, made for a
// classroom's projector.
//
// The page is the plain HTML, CSS and JavaScript in static/. It opens one stream
// of server-sent events, each of which is a whole frame, so a viewer who has
// missed any number of them needs only the latest. All viewers of a link share
// one [Source.Follow] and one compressed encoding of each frame.
//
// A link's token is in the fragment of its URL, which browsers send to no server,
// and the page passes it on in a header. So it is in no access log or referrer.
//
// The package is given views, and never sees a world, a vote or the store.
package screen

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"ecobot/bot/internal/assets"
	"ecobot/sim"
)

// Path is where a [Handler] expects to be mounted. A link is the server's
// address, Path, "#" and a token.
const Path = "/screen/"

// A Source supplies what screens show.
type Source interface {
	// Follow calls show with the display behind a token, and again whenever that
	// changes, until ctx ends. It returns [ErrNoScreen] if the token is wrong, or
	// as soon as it stops being right.
	Follow(ctx context.Context, token string, show func(Display)) error
	// CloseUp returns a view of part of the world behind a token, for a viewer who has
	// zoomed in. It is of the given step if that is being played out, and else of the latest.
	CloseUp(ctx context.Context, token string, part sim.Rect, step int64) (sim.View, error)
}

// ErrNoScreen means that a link was never given out, or has been ended.
var ErrNoScreen = errors.New("no such screen")

//go:embed static
var static embed.FS

// policy lets the page load its own files and its stream, and nothing else. With
// trusted types required, the browser refuses to parse any string as HTML.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// Handler serves the page and its stream under [Path]. A stream ends only with
// its request's context, so stop the server with Close rather than Shutdown.
func Handler(source Source, log *slog.Logger) http.Handler {
	return newHub(source, log).handler()
}

func (h *hub) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+Path, func(w http.ResponseWriter, r *http.Request) {
		assets.Serve(w, r, static, cmp.Or(strings.TrimPrefix(r.URL.Path, Path), "index.html"))
	})
	mux.HandleFunc("GET "+Path+"cells", h.closeUp)
	mux.HandleFunc("GET "+Path+"events", h.stream)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("X-Robots-Tag", "noindex")
		w.Header().Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}
