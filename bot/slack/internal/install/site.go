package install

import (
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"html"
	"log/slog"
	"net/http"
	"strings"
	"time"
)

// The site's paths.
const (
	Path         = "/slack/"
	PagePath     = Path + "install"
	startPath    = Path + "start"
	CallbackPath = Path + "callback"
)

// The prefix has browsers take the cookie only from this host, over HTTPS.
const cookieName = "__Host-eco-install"

// ErrBadCode is wrapped by the error of an exchange whose code is used up or too old.
var ErrBadCode = errors.New("the code is no longer good")

// A Site is the pages through which a workspace adds the app.
type Site struct {
	Registry *Registry
	URL      string // URL is where people reach the server, with no final slash.
	Log      *slog.Logger

	// ConsentURL returns the address of Slack's page, which sends the browser on to redirect.
	ConsentURL func(redirect, state string) string
	// Exchange trades the code that the browser brings back for a token.
	Exchange func(ctx context.Context, redirect, code string) (Workspace, error)
	Allowed  func(Workspace) bool
}

// Handler serves all that is under [Path].
func (s Site) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+PagePath, s.offer)
	mux.HandleFunc("GET "+startPath, s.start)
	mux.HandleFunc("GET "+CallbackPath, s.finish)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Referrer-Policy", "no-referrer") // The callback's address holds the code.
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
		mux.ServeHTTP(w, r)
	})
}

func (s Site) offer(w http.ResponseWriter, _ *http.Request) {
	s.show(w, http.StatusOK, "Add to Slack", "Add eco to Slack",
		"eco gives each channel a living world, for a class to step, change and vote on.",
		"It receives the messages of the channels that you invite it to, and keeps none that are not meant for it. "+
			"It keeps each channel's worlds, and the names, scores and marks of those who take part.",
		fmt.Sprintf("If you remove the app, all of that is erased %d days later.", EraseAfter/(24*time.Hour)))
}

// start is apart from offer, so that a page that has been open for hours still works.
func (s Site) start(w http.ResponseWriter, r *http.Request) {
	nonce := rand.Text()
	if earlier, err := r.Cookie(cookieName); err == nil && earlier.Value != "" {
		nonce = earlier.Value // Another tab may be waiting at Slack.
	}
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: nonce, Path: "/", MaxAge: int(stateLife.Seconds()),
		Secure: true, HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
	http.Redirect(w, r, s.ConsentURL(s.URL+CallbackPath, s.Registry.newState(nonce)), http.StatusFound)
}

func (s Site) finish(w http.ResponseWriter, r *http.Request) {
	const again, notAdded = "Try again", "eco was not added"
	query := r.URL.Query()
	if cookie, err := r.Cookie(cookieName); err != nil || !s.Registry.validState(query.Get("state"), cookie.Value) {
		s.show(w, http.StatusForbidden, again, notAdded,
			"This page is too old, or was started in another browser. Start again here, with cookies allowed.")
		return
	}
	if query.Get("code") == "" {
		s.show(w, http.StatusOK, again, notAdded, "It was cancelled at Slack, or needs the approval of one of your workspace's admins.")
		return
	}
	// A code works once, so a browser that leaves must not stop the token from being stored.
	added, err := s.Exchange(context.WithoutCancel(r.Context()), s.URL+CallbackPath, query.Get("code"))
	if err == nil && !s.Allowed(added) {
		s.Log.Warn("a workspace that is not listed tried to add the app", "workspace", added.ID, "name", added.Name)
		s.show(w, http.StatusForbidden, again, "This eco is not open to "+added.Name,
			"Ask whoever runs it to list your workspace's id, "+added.ID+", and then try again. Until then, eco will not work there.")
		return
	}
	if err == nil {
		err = s.Registry.Add(added)
	}
	switch {
	case errors.Is(err, ErrBadCode):
		s.show(w, http.StatusBadRequest, again, "This page has been used already", "If /eco works in your workspace, there is nothing more to do.")
	case err != nil:
		s.Log.Error("could not add a workspace", "error", err)
		s.show(w, http.StatusServiceUnavailable, again, notAdded, "Something went wrong on our side. If it does again in a minute, tell whoever runs this eco.")
	default:
		s.Log.Info("added to a workspace", "workspace", added.ID, "name", added.Name)
		s.show(w, http.StatusOK, "", "eco is in "+added.Name,
			"In a channel, type /invite @"+added.BotName+" and then /eco new predator.", "You can close this page.")
	}
}

//go:embed page.html
var page string

// show writes a page. Its button, unless that is "", leads to Slack.
func (s Site) show(w http.ResponseWriter, status int, button, title string, paragraphs ...string) {
	var body strings.Builder
	for _, text := range paragraphs {
		fmt.Fprintf(&body, "<p>%s</p>\n", html.EscapeString(text))
	}
	if button != "" {
		// The link names the host, so that the cookie is set where Slack will send the browser back.
		fmt.Fprintf(&body, "<p><a href=\"%s\">%s</a></p>\n", html.EscapeString(s.URL+startPath), html.EscapeString(button))
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	fmt.Fprint(w, strings.NewReplacer("{title}", html.EscapeString(title), "{body}", body.String()).Replace(page))
}
