// Package download fetches the files that people send in chat. Their addresses
// come from outside, so it trusts none of them. It may import sim.
package download

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"ecobot/sim"
)

// A Client downloads from a platform's own file hosts and nowhere else.
type Client struct {
	Origins []string      // such as "https://files.example.com"
	Token   string        // sent as a bearer token, if not ""
	Timeout time.Duration // for a whole download; 20 s if zero
	// Transport makes the requests. If it is nil, the default one does.
	Transport http.RoundTripper
	// Advice is a sentence that says what to do when a download is refused.
	Advice string
}

const maxRedirects = 5

var errElsewhere = errors.New("not a file host")

// Get returns the file at an address, or its first limit+1 bytes. Its error is
// ctx's or a [sim.UserError], and never holds the address, which may be signed.
func (c Client) Get(ctx context.Context, address string, limit int64) ([]byte, error) {
	timed, cancel := context.WithTimeout(ctx, cmp.Or(c.Timeout, 20*time.Second))
	defer cancel()
	data, err := c.get(timed, address, limit)
	_, explained := errors.AsType[*sim.UserError](err)
	switch {
	case err == nil || explained:
		return data, err
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case timed.Err() != nil:
		return nil, sim.Errorf("That file took too long to download. Send it again.")
	case errors.Is(err, errElsewhere):
		return nil, c.refused("it is not on the chat service's own file host")
	default:
		return nil, sim.Errorf("The download of that file broke off. Send it again.")
	}
}

func (c Client) get(ctx context.Context, address string, limit int64) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errElsewhere
	}
	if err := c.admit(req, nil); err != nil {
		return nil, err
	}
	resp, err := (&http.Client{Transport: c.Transport, CheckRedirect: c.admit}).Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	switch status := resp.StatusCode; {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return nil, c.refused("I am not allowed to read it")
	case status == http.StatusNotFound, status == http.StatusGone:
		return nil, sim.Errorf("That file has been deleted, or its link has expired. Send it again.")
	case status != http.StatusOK:
		return nil, sim.Errorf("I could not download that file: its host answered with error %d. Send it again.", status)
	case strings.HasPrefix(resp.Header.Get("Content-Type"), "text/html"):
		return nil, c.refused("I got a web page, such as a sign-in page, in its place")
	}
	return io.ReadAll(io.LimitReader(resp.Body, limit+1))
}

// admit vets the first request and each redirect, before anything is dialled.
func (c Client) admit(req *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return errors.New("too many redirects")
	}
	if !slices.ContainsFunc(c.Origins, func(origin string) bool {
		o, err := url.Parse(origin)
		return err == nil && o.Scheme == req.URL.Scheme && strings.EqualFold(o.Host, req.URL.Host)
	}) {
		return errElsewhere
	}
	if c.Token != "" {
		req.Header.Set("Authorization", "Bearer "+c.Token)
	}
	return nil
}

func (c Client) refused(cause string) error {
	return sim.Errorf("I could not download that file: %s. %s", cause, cmp.Or(c.Advice, "Attach it again."))
}
