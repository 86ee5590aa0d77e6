package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"ecobot/bot/chat"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/time/rate"

	"ecobot/bot/internal/backoff"
	"ecobot/bot/internal/keepalive"
	"ecobot/bot/internal/quota"
	"ecobot/bot/internal/turn"
)

// rest makes REST calls through discordgo, but paces and retries them itself:
// discordgo's limiter keeps a bucket for ever for each interaction, makes all
// their edits queue for one lock, and sleeps without regard to a context.
type rest struct {
	token     string
	client    *http.Client
	session   *discordgo.Session  // never opened
	global    *rate.Limiter       // for this process
	shared    quota.Quota         // the same limit, for all processes together
	queues    turn.Queues[string] // for the calls that share a rate limit, and for each interaction
	transport *http.Transport     // without the redirect to Config.API
}

// These keep within Discord's global limit: they never allow 50 calls in any one second.
const (
	callEvery = time.Second / 40
	callBurst = 8
)

func newREST(cfg Config) (*rest, error) {
	token := strings.TrimPrefix(strings.Trim(cfg.Token, " \t\r\n\"'"), "Bot ")
	if token == "" || strings.ContainsFunc(token, unicode.IsSpace) {
		return nil, setupError{"DISCORD_TOKEN does not hold a token", fixToken}
	}
	transport := keepalive.Transport(cfg.Dial)
	r := &rest{
		token:     token,
		transport: transport,
		client:    &http.Client{Transport: transport, Timeout: 30 * time.Second},
		global:    rate.NewLimiter(rate.Every(callEvery), callBurst),
		shared:    quota.Quota{Name: "discord/calls", Every: callEvery, Burst: callBurst},
	}
	if cfg.API != "" {
		origin, err := url.Parse(cfg.API)
		if err != nil || origin.Host == "" || origin.Scheme != "http" && origin.Scheme != "https" {
			return nil, setupError{"ECO_DISCORD_API is not an origin", "Unset it, or write it like http://127.0.0.1:8080."}
		}
		r.client.Transport = redirect{origin, transport}
	}
	r.session = r.newSession()
	return r, nil
}

func (r *rest) newSession() *discordgo.Session {
	s, _ := discordgo.New("Bot " + r.token) // It never fails.
	s.Client = r.client
	s.LogLevel = -1 // Its log would bypass slog, and hold tokens.
	s.ShouldRetryOnRateLimit, s.MaxRestRetries = false, 0
	return s
}

// A redirect sends every request to another origin.
type redirect struct {
	origin *url.URL
	next   http.RoundTripper
}

func (r redirect) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.URL.Scheme, req.URL.Host, req.Host = r.origin.Scheme, r.origin.Host, ""
	return r.next.RoundTrip(req)
}

// A call is one request to the API.
type call struct {
	method, path string
	body         any // marshalled as JSON, if not nil
	files        []chat.File
	result       any // unmarshalled into, if not nil

	// token is the interaction's, if the path holds one. Such calls are free of
	// the global limit.
	token string
	// bucket names the rate limit that the call shares with others, if any. Such
	// calls go one at a time, so that each knows what the last was told.
	bucket string
	// retryFor is for how long after its first try the call may be tried again.
	retryFor time.Duration
}

const (
	usualRetry = 15 * time.Second
	maxTries   = 4
)

func (r *rest) get(ctx context.Context, path string, result any) error {
	return r.do(ctx, call{method: http.MethodGet, path: path, result: result, retryFor: time.Second})
}

// gatewayInfo asks how to connect. It tries once, since its callers have their own back-off.
func (r *rest) gatewayInfo(ctx context.Context) (info discordgo.GatewayBotResponse, err error) {
	const path = "gateway/bot"
	ctx, cancel := context.WithTimeout(ctx, greetingTimeout)
	defer cancel()
	err = r.do(ctx, call{method: http.MethodGet, path: path, result: &info, bucket: path})
	if statusOf(err) == http.StatusUnauthorized {
		err = errToken
	}
	return info, err
}

// do makes a call in its turn, and tries again after a 429, a 5xx or a broken
// connection. Its errors hold no token.
func (r *rest) do(ctx context.Context, c call) (err error) {
	var cooldown time.Duration // how long the latest answer says to wait
	if c.bucket != "" {
		leave, err := r.queues.TakeContext(ctx, c.bucket)
		if err != nil {
			return err
		}
		defer func() { time.AfterFunc(min(cooldown, usualRetry), leave) }()
	}
	start, pause := time.Now(), backoff.Backoff{First: 100 * time.Millisecond, Most: time.Second}
	for try := 1; ; try++ {
		cooldown, err = r.try(ctx, c)
		wait := max(cooldown, pause.Next())
		if err == nil || refused(err) || try == maxTries || time.Since(start)+wait > c.retryFor || backoff.Sleep(ctx, wait) != nil {
			return err
		}
	}
}

func (r *rest) try(ctx context.Context, c call) (cooldown time.Duration, err error) {
	kind, body, err := c.encode()
	if err == nil && c.token == "" {
		err = r.pace(ctx)
	}
	if err != nil {
		return 0, err
	}
	limiter := discordgo.NewRatelimiter() // only to read this response's headers
	bucket := limiter.LockBucket("")
	answer, err := r.session.RequestWithLockedBucket(c.method, discordgo.EndpointAPI+c.path, kind, body, bucket, 0, discordgo.WithContext(ctx))
	cooldown = limiter.GetWaitTime(bucket, 1)
	if limited, ok := errors.AsType[*discordgo.RateLimitError](err); ok {
		return limited.RetryAfter, &apiError{status: http.StatusTooManyRequests, body: "retry after " + limited.RetryAfter.String()}
	}
	if err == nil && c.result != nil {
		err = json.Unmarshal(answer, c.result)
	}
	return cooldown, r.redact(err, c.token)
}

// pace waits for room under the global limit. Callers book their moments one at
// a time: booked in advance, all that fell due during a stall would go at once.
func (r *rest) pace(ctx context.Context) error {
	leave, err := r.queues.TakeContext(ctx, "global")
	if err != nil {
		return err
	}
	defer leave()
	if err := r.global.Wait(ctx); err != nil {
		return err
	}
	return r.shared.Wait(ctx)
}

func (c call) encode() (contentType string, body []byte, err error) {
	if len(c.files) > 0 {
		return discordgo.MultipartBodyWithJSON(c.body, uploadParts(c.files))
	}
	if c.body != nil {
		body, err = json.Marshal(c.body)
	}
	return "application/json", body, err
}

// An apiError is Discord's answer to a call that it did not carry out.
type apiError struct {
	status, code int
	body         string
}

func (e *apiError) Error() string {
	return fmt.Sprintf("HTTP %d from Discord: %.300s", e.status, e.body)
}

// Is leaves out a refused token: what could not be sent must wait for a new one.
func (e *apiError) Is(target error) bool {
	return target == chat.ErrUndeliverable && refused(e) && e.status != http.StatusUnauthorized
}

// redact rebuilds an error of discordgo's, which may hold the address or the
// whole request, with neither the bot's token nor the given one.
func (r *rest) redact(err error, token string) error {
	if err == nil {
		return nil
	}
	clean := func(text string) string {
		if token != "" {
			text = strings.ReplaceAll(text, token, "…")
		}
		return strings.ReplaceAll(text, r.token, "…")
	}
	if e, ok := errors.AsType[*discordgo.RESTError](err); ok {
		answer := &apiError{status: e.Response.StatusCode, body: clean(string(e.ResponseBody))}
		if e.Message != nil {
			answer.code = e.Message.Code
		}
		return answer
	}
	if text := clean(err.Error()); text != err.Error() {
		return errors.New(text)
	}
	return err
}

// refused says whether the same call would only fail again.
func refused(err error) bool {
	status := statusOf(err)
	return status/100 == 4 && status != http.StatusTooManyRequests
}

func statusOf(err error) int {
	if e, ok := errors.AsType[*apiError](err); ok {
		return e.status
	}
	return 0
}

func codeOf(err error) int {
	if e, ok := errors.AsType[*apiError](err); ok {
		return e.code
	}
	return 0
}
