package fakeslack

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"time"

	"ecobot/bot/internal/rig/fake"
)

// Names for the endpoints that are not Web API methods.
const (
	ResponseURL = "response_url"
	Upload      = "upload"
	Download    = "download"
)

// faults are what a test has arranged.
type faults struct {
	delay     time.Duration
	skew      time.Duration
	unlimited bool
	mute      bool
	swapping  bool
	held      *envelope // a press that the next will overtake
	order     []string
	revoked   []string
	withheld  []string
	queued    []queuedFault
}

type queuedFault struct {
	method  string
	handler http.HandlerFunc
}

// Fail has the handlers answer the next requests for a Web API method,
// [ResponseURL], [Upload] or [Download], one request each.
func (s *Server) Fail(method string, handlers ...http.HandlerFunc) {
	s.do(func() {
		for _, h := range handlers {
			s.queued = append(s.queued, queuedFault{method, h})
		}
	})
}

// Status answers with an HTTP status; 429 asks for a second's pause.
func Status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if code == http.StatusTooManyRequests {
			w.Header().Set("Retry-After", "1")
		}
		w.WriteHeader(code)
	}
}

// Refuse answers with one of the Web API's error codes.
func Refuse(code string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		writeJSON(w, http.StatusOK, object{"ok": false, "error": code})
	}
}

// HangUp closes the connection with no answer.
func HangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

// faulty puts the arranged faults before an endpoint, and runs it under the lock.
func (s *Server) faulty(name string, serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // the bot was killed, or gave up
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		method := cmp.Or(name, r.PathValue("method"))
		var fault http.HandlerFunc
		var delay time.Duration
		s.do(func() {
			s.calls[method]++
			delay = s.delay
			if i := slices.IndexFunc(s.queued, func(f queuedFault) bool { return f.method == method }); i >= 0 {
				fault = s.queued[i].handler
				s.queued = slices.Delete(s.queued, i, i+1)
			}
		})
		time.Sleep(delay)
		if fault != nil {
			fault(w, r)
			return
		}
		answer := buffered{ResponseWriter: w}
		s.do(func() { serve(&answer, r) })
		_, _ = answer.body.WriteTo(w) // the bot may hang up
	}
}

// buffered holds a body back until the lock has been released.
type buffered struct {
	http.ResponseWriter
	body bytes.Buffer
}

func (b *buffered) Write(p []byte) (int, error) { return b.body.Write(p) }

// Delay slows every HTTP request.
func (s *Server) Delay(d time.Duration) { s.do(func() { s.delay = d }) }

// Age moves the fake's clock on.
func (s *Server) Age(d time.Duration) { s.do(func() { s.skew += d }) }

// Unlimit lifts the rate limits, for a test that is quicker than people are.
func (s *Server) Unlimit() { s.do(func() { s.unlimited = true }) }

// Revoke makes a token stop working.
func (s *Server) Revoke(token string) { s.do(func() { s.revoked = append(s.revoked, token) }) }

// Withhold takes a scope from the bot's token.
func (s *Server) Withhold(scope string) { s.do(func() { s.withheld = append(s.withheld, scope) }) }

// Order sets which of the events app_mention, file_shared and message are sent
// for a message, and in what order, whether or not the app subscribes to them.
func (s *Server) Order(events ...string) { s.do(func() { s.order = events }) }

// SwapPresses delivers each two presses in the wrong order, as two connections can.
func (s *Server) SwapPresses() { s.do(func() { s.swapping = true }) }

// Delete removes one of the bot's messages.
func (s *Server) Delete(m fake.Message) { s.do(func() { s.messages[serialOf(m.ID)].deleted = true }) }

// Redeliver sends the latest event again, in a new envelope.
func (s *Server) Redeliver() {
	s.do(func() {
		s.last.attempt++
		s.deliver(s.last)
	})
}

// SendEvent delivers an event given as JSON.
func (s *Server) SendEvent(event string) {
	s.t.Helper()
	var o object
	if err := json.Unmarshal([]byte(event), &o); err != nil {
		s.t.Fatal(err)
	}
	s.do(func() { s.sendEvent(s.workspace(""), o) })
}

// TurnSocketModeOff leaves sockets opening, with a warning, and carrying nothing.
func (s *Server) TurnSocketModeOff() { s.do(func() { s.manifest.Settings.SocketMode = false }) }

// Mute has the next connection open and never say hello.
func (s *Server) Mute() { s.do(func() { s.mute = true }) }

// DropSocket cuts every connection without a word.
func (s *Server) DropSocket() { s.retireAll(func(c *socket) { c.conn.Close() }) }

// SeverSocket is DropSocket with no sign at all, as when the network has gone.
func (s *Server) SeverSocket() {
	s.retireAll(func(c *socket) {
		c.ping.Stop()
		fake.Sever(s.t, c.conn.NetConn())
	})
}

// Refresh asks the bot to leave its connections, as Slack does every few hours.
// They carry envelopes for ten seconds more, and are then closed.
func (s *Server) Refresh() {
	s.do(func() {
		for _, c := range s.open {
			c.write(object{"type": "disconnect", "reason": "warning"})
			time.AfterFunc(9*time.Second, func() {
				s.do(func() { c.write(object{"type": "disconnect", "reason": "refresh_requested"}) })
			})
			time.AfterFunc(10*time.Second, func() {
				s.do(func() { s.retire(c) })
				c.conn.Close()
			})
		}
	})
}

func (s *Server) retireAll(end func(*socket)) {
	s.do(func() {
		for len(s.open) > 0 {
			c := s.open[0]
			s.retire(c)
			end(c)
		}
	})
}
