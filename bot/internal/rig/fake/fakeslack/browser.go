package fakeslack

import (
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"regexp"
	"strings"
)

// PublicURL is where a [Browser] finds the bot's pages.
const PublicURL = "https://eco.example"

// A Browser visits the bot's pages and Slack's, and keeps their cookies.
type Browser struct {
	// Pages answers for [PublicURL].
	Pages http.Handler

	server *Server
	client http.Client
}

// A Page is where a visit ended.
type Page struct {
	Status int
	HTML   string
	Link   string // Link is the target of its first link, or of a redirect.
}

// NewBrowser returns a browser with no cookies.
func (s *Server) NewBrowser(pages http.Handler) *Browser {
	jar, _ := cookiejar.New(nil) // It never fails.
	b := &Browser{Pages: pages, server: s}
	b.client = http.Client{Jar: jar, Transport: b, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return b
}

// RoundTrip implements [http.RoundTripper], with no network.
func (b *Browser) RoundTrip(r *http.Request) (*http.Response, error) {
	answer := httptest.NewRecorder()
	r = r.Clone(r.Context())
	r.Body = http.NoBody
	switch r.URL.Scheme + "://" + r.URL.Host {
	case PublicURL:
		b.Pages.ServeHTTP(answer, r)
	case b.server.URL:
		b.server.handler.ServeHTTP(answer, r)
	default:
		b.server.t.Errorf("the browser was sent to %s", r.URL)
	}
	return answer.Result(), nil
}

var link = regexp.MustCompile(`<a href="([^"]*)"`)

// Visit gets one address, and follows no redirect.
func (b *Browser) Visit(address string) Page {
	b.server.t.Helper()
	response, err := b.client.Get(address)
	if err != nil {
		b.server.t.Fatal(err)
	}
	defer response.Body.Close()
	var body strings.Builder
	_, _ = io.Copy(&body, response.Body) // It is in memory.
	p := Page{response.StatusCode, body.String(), response.Header.Get("Location")}
	if found := link.FindStringSubmatch(p.HTML); found != nil && p.Link == "" {
		p.Link = html.UnescapeString(found[1])
	}
	return p
}

// Consent goes from the install page through Slack's, and returns the address to which
// Slack then sends the browser.
func (b *Browser) Consent(workspace string, allow bool) (callback string) {
	b.server.t.Helper()
	b.server.do(func() { b.server.signedIn, b.server.allowing = b.server.workspace(workspace), allow })
	address := PublicURL + "/slack/install"
	for range 3 { // the install page, its button, and Slack's page
		address = b.Visit(address).Link
	}
	return address
}

// Add adds the app to a workspace, and returns the last page.
func (b *Browser) Add(workspace string) Page {
	b.server.t.Helper()
	return b.Visit(b.Consent(workspace, true))
}
