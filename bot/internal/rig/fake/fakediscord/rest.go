package fakediscord

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"mime"
	"mime/multipart"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"ecobot/bot/internal/rig/fake"
)

// A request is a REST call with its body read.
type request struct {
	*http.Request
	header http.Header // of the response
	json   []byte
	files  map[string]fake.File // by the name of their part
	lost   bool                 // the bot will not hear the answer
}

// A refusal is an error in Discord's form.
type refusal struct {
	status, code int
	message      string
	retryAfter   time.Duration
	blame        bool // the bot could have known better
}

func refuse(status, code int, message string) *refusal {
	return &refusal{status: status, code: code, message: message}
}

func blame(status, code int, format string, args ...any) *refusal {
	return &refusal{status: status, code: code, message: fmt.Sprintf(format, args...), blame: true}
}

func invalid(format string, args ...any) *refusal { return blame(400, 50035, format, args...) }

// A handler runs under the lock. With neither result, the answer is a 204.
type handler func(*request) (any, *refusal)

// The routes that have bodies, spelt as in the OpenAPI file.
const (
	routeCommands = "PUT /applications/{application_id}/commands"
	routeCallback = "POST /interactions/{interaction_id}/{interaction_token}/callback"
	routeFollowUp = "POST /webhooks/{webhook_id}/{webhook_token}"
	routeHookEdit = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	routePost     = "POST /channels/{channel_id}/messages"
	routeEdit     = "PATCH /channels/{channel_id}/messages/{message_id}"
)

func (s *Server) route(mux *http.ServeMux) {
	for route, h := range map[string]handler{
		"GET /gateway":          s.getGateway,
		"GET /gateway/bot":      s.asBot(s.getGateway),
		"GET /applications/@me": s.asBot(s.getApplication),
		"GET /users/@me/guilds": s.asBot(s.getGuilds),

		"GET /channels/{channel_id}":                  s.asBot(s.getChannel),
		"GET /guilds/{guild_id}/members/search":       s.asBot(s.searchMembers),
		"GET /applications/{application_id}/commands": s.asBot(s.getCommands),

		"GET /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}":    s.hookMessage,
		"DELETE /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}": s.hookMessage,

		routeCommands: s.asBot(s.putCommands),
		routeCallback: s.callback,
		routeFollowUp: s.followUp,
		routeHookEdit: s.hookMessage,
		routePost:     s.asBot(s.createMessage),
		routeEdit:     s.asBot(s.editMessage),
	} {
		mux.Handle(strings.Replace(route, " ", " /api/v9", 1), s.serve(route, h))
	}
	mux.Handle("/", s.serve("", func(*request) (any, *refusal) { return nil, blame(404, 0, "no such route") }))
}

func (s *Server) serve(route string, h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, hr *http.Request) {
		body, err := io.ReadAll(hr.Body)
		if err != nil {
			return // the bot died in mid-request
		}
		r := &request{Request: hr, header: w.Header()}
		no := r.parse(body)
		if no == nil {
			no = s.schemas.check(route, r.json)
		}
		s.mu.Lock()
		latency := s.settings.Latency
		s.mu.Unlock()
		time.Sleep(latency)

		result, no := s.run(r, h, no)
		w.Header().Set("Content-Type", "application/json")
		switch {
		case no != nil && no.status == 0:
			panic(http.ErrAbortHandler)
		case no != nil:
			no.write(w)
		case result == nil:
			w.WriteHeader(http.StatusNoContent)
		default:
			_, _ = w.Write(marshal(result))
		}
	}
}

// run calls h, unless the request is already refused or a fault takes its place.
func (s *Server) run(r *request, h handler, no *refusal) (result any, _ *refusal) {
	defer s.lock()()
	f := s.takeFault(r)
	r.lost = f != nil
	if no == nil && (f == nil || f.Applied) {
		result, no = h(r)
	}
	if no != nil && no.blame {
		s.violation("%s %s: %s", r.Method, r.URL.Path, no.message)
	}
	if f != nil {
		no = &refusal{status: f.Status, code: f.Code, message: http.StatusText(f.Status), retryAfter: f.RetryAfter}
	}
	if no != nil && slices.Contains([]int{401, 403, 429}, no.status) {
		s.stats.Refusals++
	}
	return result, no
}

func (s *Server) takeFault(r *request) *Fault {
	for i, f := range s.faults {
		if f.Method == r.Method && strings.Contains(r.URL.Path, f.Path) {
			s.faults = slices.Delete(s.faults, i, i+1)
			return f
		}
	}
	return nil
}

func (no *refusal) write(w http.ResponseWriter) {
	body := object{"code": no.code, "message": no.message}
	if no.status == http.StatusTooManyRequests {
		body["retry_after"], body["global"] = no.retryAfter.Seconds(), false
		w.Header().Set("Retry-After", fmt.Sprint(math.Ceil(no.retryAfter.Seconds())))
	}
	w.WriteHeader(no.status)
	_, _ = w.Write(marshal(body))
}

func (r *request) parse(body []byte) *refusal {
	kind, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case !strings.HasPrefix(r.UserAgent(), "DiscordBot ("):
		return blame(403, 40333, "the user agent is not a bot's")
	case len(body) == 0 || kind == "application/json":
		r.json = body
		return nil
	case kind != "multipart/form-data":
		return invalid("the content type is %q", kind)
	}
	r.files = map[string]fake.File{}
	for parts := multipart.NewReader(bytes.NewReader(body), params["boundary"]); ; {
		part, err := parts.NextPart()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return invalid("bad multipart: %v", err)
		}
		data, _ := io.ReadAll(part) // a fault shows in the next part
		if part.FormName() == "payload_json" {
			r.json = data
		} else {
			r.files[part.FormName()] = fake.File{Name: part.FileName(), MediaType: part.Header.Get("Content-Type"), Data: data}
		}
	}
}

// asBot guards a route that needs the token, and counts against the global limit.
func (s *Server) asBot(h handler) handler {
	return func(r *request) (any, *refusal) {
		if s.settings.Revoked || r.Header.Get("Authorization") != "Bot "+Token {
			no := refuse(401, 0, "401: Unauthorized")
			no.blame = !strings.HasPrefix(r.Header.Get("Authorization"), "Bot ")
			return nil, no
		}
		if no := s.spend("global", 50, time.Second, http.Header{}); no != nil {
			return nil, no
		}
		return h(r)
	}
}

type bucket struct {
	left  int
	reset time.Time
}

// spend takes one request from a rate limit. A bot that has just started cannot
// know what is left, so only a second request over the limit is held against it.
func (s *Server) spend(key string, limit int, per time.Duration, h http.Header) *refusal {
	if s.streaming {
		return nil
	}
	b := s.buckets[key]
	if b == nil || !time.Now().Before(b.reset) {
		b = &bucket{limit, time.Now().Add(per)}
		s.buckets[key] = b
	}
	b.left--
	wait := time.Until(b.reset).Truncate(time.Millisecond) + 2*time.Millisecond
	h.Set("X-RateLimit-Limit", strconv.Itoa(limit))
	h.Set("X-RateLimit-Remaining", strconv.Itoa(max(b.left, 0)))
	h.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", wait.Seconds()))
	if b.left < 0 {
		return &refusal{status: 429, message: "over the rate limit", retryAfter: wait, blame: b.left < -1}
	}
	return nil
}
