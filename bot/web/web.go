// Package web is the adapter for browsers. It lets guests into a channel of any platform, and
// with a [School] it is a platform itself, for classes that have no chat service.
//
// A browser's request goes to the same [bot.Port] as any other in its channel. The replies
// come back in that request's own response, so a private one has no way to reach anybody
// else. Two streams keep a page up to date: the screen's, which everybody shares, and one of
// its own, with what depends on who is looking.
//
// A channel's pages are under /class/KEY/, and under /teach/KEY/ for a school's teacher. Every
// address in them is relative, and no cookie names a path, so a proxy may add a prefix.
package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/url"

	"ecobot/bot"
	"ecobot/bot/chat"
	"ecobot/bot/internal/assets"
	"ecobot/bot/internal/live"
	"ecobot/bot/internal/recent"
	"ecobot/bot/screen"
	"ecobot/persist"
	"ecobot/sim"
)

// Config holds the handler's optional parts.
type Config struct {
	Log *slog.Logger
	// PublicURL is where people reach the handler if that is through a proxy, whose
	// X-Forwarded-For is then believed.
	PublicURL string
}

type server struct {
	bot     *bot.Bot
	config  Config
	limits  *limits
	answers *recent.Map[chat.RequestID, answer]
	rooms   live.Hub[persist.Channel, *snapshot]
}

// Handler serves browsers, and the channels' screens, from the root of a server. A stream
// ends only with its request's context, so stop the server with Close rather than Shutdown.
func Handler(b *bot.Bot, cfg Config) http.Handler {
	cfg.Log = cmp.Or(cfg.Log, slog.New(slog.DiscardHandler))
	s := &server{
		bot: b, config: cfg, limits: newLimits(),
		answers: recent.Of[chat.RequestID](rememberedAnswers, newAnswer),
	}
	s.rooms.Limits = live.Limits{ViewersOfOne: streamsInAll, Viewers: streamsInAll, Broadcasts: streamsInAll}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { serveFront(w, http.StatusOK, front{Root: "./"}) })
	mux.HandleFunc("GET /join/{code...}", s.followCode)
	mux.HandleFunc("GET /page/{name}", func(w http.ResponseWriter, r *http.Request) { assets.Serve(w, r, static, r.PathValue("name")) })
	mux.Handle("GET /page/gallery", s.handle(serveGallery))
	mux.Handle("POST /class/{key}/join", s.handle(s.join))
	mux.Handle("POST /class/{key}/leave", s.asVisitor(s.findGuest, s.leave))
	mux.Handle("POST /teach/sign-in", s.handle(s.signIn))
	mux.Handle("POST /teach/{key}/classes", s.asVisitor(s.findTeacher, s.nameClass))
	mux.Handle("POST /teach/{key}/sign-out-others", s.asVisitor(s.findTeacher, s.signOutOthers))
	for door, find := range map[string]finder{"/class/": s.findGuest, "/teach/": s.findTeacher} {
		mux.HandleFunc("GET "+door+"{key}/{$}", func(w http.ResponseWriter, r *http.Request) { assets.Serve(w, r, static, "class.html") })
		mux.Handle("GET "+door+"{key}/events", s.asVisitor(find, s.stream))
		mux.Handle("GET "+door+"{key}/completions", s.asVisitor(find, s.complete))
		mux.Handle("GET "+door+"{key}/files/{file}", s.asVisitor(find, s.servePostFile))
		mux.Handle("POST "+door+"{key}/requests", s.asVisitor(find, s.request))
	}
	mux.Handle(screen.Path, b.Screens())

	sameSite := http.NewCrossOriginProtection()
	if u, err := url.Parse(cfg.PublicURL); err == nil && u.Host != "" {
		_ = sameSite.AddTrustedOrigin(u.Scheme + "://" + u.Host) // That is a valid origin.
	}
	return withHeaders(sameSite.Handler(mux))
}

// policy lets a page load its own files, and the pictures that come in replies. With
// trusted types required, the browser refuses to parse any string as HTML.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'"

func withHeaders(h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("X-Robots-Tag", "noindex")
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Accel-Buffering", "no") // Otherwise nginx holds events back.
		h.ServeHTTP(w, r)
	})
}

// A refusal is a sentence for the page to show, with the status that tells the page what to do next.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

var (
	errSignedOut = refusal{http.StatusUnauthorized, "You are not in this class. Join it with the code on the screen."}
	// The page sends a request again, by itself, for as long as this is the answer.
	errNotNow = refusal{http.StatusServiceUnavailable, "eco cannot answer just now. Try again in a moment."}
)

// handle answers a handler's error, which must come before it has written anything.
func (s *server) handle(h func(http.ResponseWriter, *http.Request) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := h(w, r); err != nil {
			refused := s.refuse(err)
			http.Error(w, refused.text, refused.status)
		}
	})
}

func (s *server) refuse(err error) refusal {
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused
	}
	if theirs, ok := errors.AsType[*sim.UserError](err); ok {
		return refusal{http.StatusUnprocessableEntity, theirs.Message}
	}
	s.config.Log.Error("could not answer a browser", "error", err)
	return errNotNow
}

// sendJSON writes a value on a line of its own.
func sendJSON(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // It fails only if the browser has gone.
	return nil
}
