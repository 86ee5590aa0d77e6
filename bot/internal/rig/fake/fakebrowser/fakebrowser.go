// Package fakebrowser sends what a class's page sends, with no browser. It is quick enough
// for a thousand guests, and works on a simulated clock.
package fakebrowser

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"ecobot/bot/chat"
	"ecobot/bot/internal/rig/fake"
)

// A Browser has its own cookies and connections, and one page open.
type Browser struct {
	Page   string      // its address, with no fragment
	Header http.Header // goes with every request

	t      testing.TB
	origin string
	client http.Client
}

// New returns a browser for a server, which lasts until the end of the test.
func New(t testing.TB, server fake.Host) *Browser {
	jar, _ := cookiejar.New(nil) // It never fails.
	transport := &http.Transport{DialContext: server.Dial}
	t.Cleanup(transport.CloseIdleConnections)
	return &Browser{t: t, origin: server.URL, Page: server.URL + "/", Header: http.Header{}, client: http.Client{Jar: jar, Transport: transport}}
}

// A Response has status 0 if there was none, and its body is then the reason.
type Response struct {
	Status int
	Body   string
	Header http.Header
	URL    *url.URL // after any redirection
}

func (b *Browser) start(ctx context.Context, method, address, mediaType string, body io.Reader) (*http.Response, error) {
	page, err := url.Parse(b.Page)
	if err == nil {
		page, err = page.Parse(address)
	}
	if err != nil {
		return nil, err
	}
	r, err := http.NewRequestWithContext(ctx, method, page.String(), body)
	if err != nil {
		return nil, err
	}
	r.Header = b.Header.Clone()
	r.Header.Set("Content-Type", mediaType)
	return b.client.Do(r)
}

// Do sends a request to an address that may be relative to the page.
func (b *Browser) Do(method, address, mediaType string, body io.Reader) Response {
	r, err := b.start(b.t.Context(), method, address, mediaType, body)
	if err != nil {
		return Response{Body: err.Error()}
	}
	defer r.Body.Close()
	data, err := io.ReadAll(r.Body)
	if err != nil {
		return Response{Body: err.Error()}
	}
	return Response{r.StatusCode, string(data), r.Header, r.Request.URL}
}

// Get fetches an address.
func (b *Browser) Get(address string) Response { return b.Do(http.MethodGet, address, "", nil) }

// Post sends a form.
func (b *Browser) Post(address string, form url.Values, files ...fake.File) Response {
	if len(files) == 0 {
		return b.Do(http.MethodPost, address, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
	}
	// Writes to a buffer cannot fail.
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	for name, values := range form {
		for _, value := range values {
			_ = parts.WriteField(name, value)
		}
	}
	for _, f := range files {
		w, _ := parts.CreateFormFile("file", f.Name)
		_, _ = w.Write(f.Data)
	}
	_ = parts.Close()
	return b.Do(http.MethodPost, address, parts.FormDataContentType(), &body)
}

// Join follows a student's link on this browser's server, and gives a name if it is asked for one.
func (b *Browser) Join(link, name string) Response {
	_, code, _ := strings.Cut(link, "/join/")
	r := b.Get(b.origin + "/join/" + code)
	if r.Status != http.StatusOK {
		return r
	}
	b.Page, code, _ = strings.Cut(r.URL.String(), "#")
	if r = b.Post("join", url.Values{"code": {code}}); r.Status != http.StatusPreconditionRequired {
		return r
	}
	return b.Post("join", url.Values{"code": {code}, "name": {name}})
}

// SignIn follows the teacher's link on this browser's server.
func (b *Browser) SignIn(link string) Response {
	_, rest, _ := strings.Cut(link, "/teach/")
	page, secret, _ := strings.Cut(rest, "#")
	b.Page = b.origin + "/teach/" + page
	return b.Post("../sign-in", url.Values{"code": {secret}})
}

// A Line is one reply to a request.
type Line struct {
	Message *Message
	Update  bool
	Posted  string
	Form    *struct {
		fake.Form
		ID string
	}
}

// A Message is a reply, or one of a class's posts.
type Message struct {
	ID, Text, Link, Asker string
	Private               bool
	Buttons               []fake.Button
	Files                 []struct {
		fake.File
		URL  string
		Grid chat.Grid
	}
}

// Send sends a command, a press or a form, with an id of its own unless it has one. Any
// refusal becomes a private message.
func (b *Browser) Send(form url.Values, files ...fake.File) (lines []Line) {
	if !form.Has("id") {
		form.Set("id", rand.Text())
	}
	r := b.Post("requests", form, files...)
	if r.Status == 0 { // As the page does, since a server may close an idle connection just as it is used.
		r = b.Post("requests", form, files...)
	}
	if r.Status != http.StatusOK {
		return []Line{{Message: &Message{Text: fmt.Sprint(r.Status, " ", r.Body), Private: true}}}
	}
	for text := range strings.Lines(r.Body) {
		var l Line
		if err := json.Unmarshal([]byte(text), &l); err != nil {
			b.t.Errorf("%v in the reply %q", err, text)
		}
		lines = append(lines, l)
	}
	return lines
}

// Follow opens a stream, and calls got with each event on a goroutine of its own. It returns the
// status, and a channel that is closed when the stream has ended, at the latest with ctx.
func (b *Browser) Follow(ctx context.Context, address string, got func(name string, data []byte)) (status int, ended <-chan struct{}) {
	done := make(chan struct{})
	r, err := b.start(ctx, http.MethodGet, address, "", nil) //nolint:bodyclose // The goroutine closes it.
	if err != nil {
		close(done)
		return 0, done
	}
	go func() {
		defer close(done)
		defer r.Body.Close()
		name, lines := "", bufio.NewScanner(r.Body)
		for lines.Buffer(nil, 16<<20); lines.Scan(); {
			if rest, ok := bytes.CutPrefix(lines.Bytes(), []byte("event: ")); ok {
				name = string(rest)
			} else if data, ok := bytes.CutPrefix(lines.Bytes(), []byte("data: ")); ok {
				got(name, data)
			}
		}
	}()
	return r.StatusCode, done
}
