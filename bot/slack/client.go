package slack

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"ecobot/bot/chat"

	"github.com/slack-go/slack"

	"ecobot/bot/internal/backoff"
	"ecobot/bot/internal/keepalive"
)

// A client calls the Web API, with one workspace's token or with none.
type client struct {
	origin          string
	token, appToken string
	http            *http.Client
	api             *slack.Client
	// refused, if it is set, is told when Slack refuses the token, and returns the call's error.
	refused func(error) error
}

// newClient returns the app's own client, which has no workspace's token.
func newClient(cfg Config) *client {
	return &client{origin: strings.TrimSuffix(cmp.Or(cfg.API, "https://slack.com"), "/"), appToken: cfg.AppToken, http: &http.Client{
		Transport: keepalive.Transport(cfg.Dial),
		Timeout:   20 * time.Second,
		// The token is in the body, which a redirect would send on.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// withToken returns a workspace's client, which shares c's connections.
func (c *client) withToken(token string) *client {
	w := &client{origin: c.origin, token: token, http: c.http}
	w.api = w.library(slack.OptionHTTPClient(c.http))
	return w
}

func (c *client) library(transport slack.Option) *slack.Client {
	return slack.New(c.token, slack.OptionAppLevelToken(c.appToken), slack.OptionAPIURL(c.origin+"/api/"), transport)
}

// socketURL asks for an address that is good for one connection.
func (c *client) socketURL(ctx context.Context) (string, error) {
	_, address, err := c.library(slack.OptionHTTPClient(warningReader{c.http})).StartSocketModeContext(ctx)
	return address, err
}

// A warningReader is the library's HTTP client for opening a connection. With
// Socket Mode off, Slack opens a socket and sends nothing down it. The only sign
// is a warning, which the library drops.
type warningReader struct{ client *http.Client }

func (w warningReader) Do(req *http.Request) (*http.Response, error) {
	resp, err := w.client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return nil, err
	}
	if bytes.Contains(body, []byte("Socket Mode is not turned on")) {
		return nil, errSocketModeOff
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}

func (c *client) identify(ctx context.Context) (self *slack.AuthTestResponse, err error) {
	err = c.call(ctx, "auth.test", func() (err error) {
		self, err = c.api.AuthTestContext(ctx)
		return err
	})
	return self, err
}

// call makes a request, and again if the failure may pass. The library's own
// retries would miss uploads, response URLs and errors sent with status 200.
// The error is fit for the log, and wraps [chat.ErrUndeliverable] if it is final.
func (c *client) call(ctx context.Context, what string, request func() error) error {
	const attempts, longestPause = 4, 30 * time.Second
	pause := backoff.Backoff{First: 250 * time.Millisecond, Most: 2 * time.Second}
	for attempt := 1; ; attempt++ {
		err := redact(request())
		if err == nil {
			return nil
		}
		if c.refused != nil && botToken.refused(err) != nil {
			return c.refused(err)
		}
		if !mayPass(err) {
			return fmt.Errorf("%s: %w (%w)", what, err, chat.ErrUndeliverable)
		}
		wait := max(pause.Next(), retryAfter(err))
		if attempt == attempts || wait > longestPause || backoff.Sleep(ctx, wait) != nil {
			return fmt.Errorf("%s: %w", what, err)
		}
	}
}

// redact takes the URL out of a transport error: response URLs, upload URLs and
// the socket's URL are all secrets.
func redact(err error) error {
	if transport, ok := errors.AsType[*url.Error](err); ok {
		return transport.Err
	}
	return err
}

// code returns the Web API's name for an error, or "".
func code(err error) string {
	answer, _ := errors.AsType[slack.SlackErrorResponse](err)
	return answer.Err
}

func mayPass(err error) bool {
	if status, ok := errors.AsType[slack.StatusCodeError](err); ok {
		return status.Retryable()
	}
	passing := []string{"", "internal_error", "fatal_error", "service_unavailable", "request_timeout", "ratelimited", "rate_limited"}
	return !errors.Is(err, errSpent) && slices.Contains(passing, code(err))
}

func retryAfter(err error) time.Duration {
	if limited, ok := errors.AsType[*slack.RateLimitedError](err); ok {
		return limited.RetryAfter
	}
	return 0
}

// notMember says whether a call failed because the bot is not in the channel.
// Slack will not admit that a private one exists.
func notMember(err error) bool {
	return code(err) == "not_in_channel" || code(err) == "channel_not_found"
}
