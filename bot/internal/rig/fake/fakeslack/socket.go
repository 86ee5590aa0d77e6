package fakeslack

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"ecobot/bot/internal/rig/fake"

	"github.com/gorilla/websocket"
)

const (
	ackWithin = 3 * time.Second
	pingEvery = 5 * time.Second
	maxAck    = 20 << 10
)

// sockets is the state of Socket Mode.
type sockets struct {
	tickets  []int // URLs given out and not yet used
	open     []*socket
	waiting  []envelope // for a bot to connect
	everOpen bool
	// delivered counts envelopes, so that the connections take turns.
	delivered int
	last      envelope // the latest event
}

type envelope struct {
	kind    string
	payload object
	attempt int
}

type socket struct {
	conn    *websocket.Conn
	out     []object      // frames to write; guarded by Server.mu
	wake    chan struct{} // says that there are some
	ping    *time.Ticker
	unacked map[int]pending
}

type pending struct {
	envelope
	timer *time.Timer
}

func (c *socket) write(frame object) {
	c.out = append(c.out, frame)
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (s *Server) send(kind string, payload object) {
	e := envelope{kind: kind, payload: payload}
	if kind == "events_api" {
		s.last = e
	}
	if kind == "interactive" && s.swapping {
		if s.held == nil {
			s.held = &e
			return
		}
		s.deliver(e)
		e, s.held = *s.held, nil
	}
	s.deliver(e)
}

// deliver gives an envelope to one connection. While there is none, Slack keeps
// events for a retry, and loses commands and presses. On the real clock a test
// cannot tell when that is, so they are kept too.
func (s *Server) deliver(e envelope) {
	if len(s.open) == 0 || !s.manifest.Settings.SocketMode {
		if e.kind == "events_api" || s.network == fake.Loopback || !s.everOpen {
			if e.kind == "events_api" && s.everOpen {
				e.attempt++
			}
			s.waiting = append(s.waiting, e)
		}
		return
	}
	id := s.next()
	s.delivered++
	c := s.open[s.delivered%len(s.open)]
	c.unacked[id] = pending{e, time.AfterFunc(ackWithin, func() {
		s.do(func() {
			if _, late := c.unacked[id]; late && s.network == fake.InMemory && slices.Contains(s.open, c) {
				s.violate("a %s envelope was not acknowledged in %v", e.kind, ackWithin)
			}
		})
	})}
	c.write(object{
		"envelope_id": strconv.Itoa(id), "type": e.kind, "payload": e.payload,
		"accepts_response_payload": e.kind == "slash_commands", "retry_attempt": e.attempt,
	})
}

func (s *Server) openConnection(*call) (object, *refusal) {
	ticket := s.next()
	s.tickets = append(s.tickets, ticket)
	answer := object{"url": fmt.Sprintf("ws%s/link/%d?ticket=%s", s.URL[len("http"):], ticket, HookSecret)}
	if !s.manifest.Settings.SocketMode {
		answer["response_metadata"] = object{"messages": []string{"[WARN] Socket Mode is not turned on."}}
	}
	return answer, nil
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	var valid, mute bool
	s.do(func() {
		i := slices.Index(s.tickets, number(r))
		if valid = i >= 0; !valid {
			s.violate("a socket's URL works once")
			return
		}
		s.tickets = slices.Delete(s.tickets, i, i+1)
		mute, s.mute = s.mute, false
	})
	if !valid {
		http.Error(w, "invalid ticket", http.StatusUnauthorized)
		return
	}
	conn, err := (&websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	c := &socket{conn: conn, wake: make(chan struct{}, 1), ping: time.NewTicker(pingEvery), unacked: map[int]pending{}}
	done := make(chan struct{})
	defer close(done)
	go s.pump(c, done)
	if !mute {
		s.do(func() { s.greet(c) })
	}
	for {
		_, frame, err := conn.ReadMessage()
		if err != nil {
			s.do(func() { s.retire(c) })
			return
		}
		s.do(func() { s.acknowledge(c, frame) })
	}
}

func (s *Server) greet(c *socket) {
	s.open, s.everOpen = append(s.open, c), true
	c.write(object{"type": "hello", "num_connections": len(s.open), "connection_info": object{"app_id": appID}})
	for _, e := range s.waiting {
		s.deliver(e)
	}
	s.waiting = nil
}

// pump writes a socket's frames and pings.
func (s *Server) pump(c *socket, done <-chan struct{}) {
	defer c.ping.Stop()
	for { // a failed write fails the next read too, which ends the connection
		select {
		case <-done:
			return
		case <-c.ping.C:
			_ = c.conn.WriteMessage(websocket.PingMessage, nil)
		case <-c.wake:
			var frames []object
			s.do(func() { frames, c.out = c.out, nil })
			for _, frame := range frames {
				_ = c.conn.WriteJSON(frame)
			}
		}
	}
}

// retire stops using a connection. Of what it left unacknowledged, Slack sends
// the events again, three times at most, and loses the commands and presses.
func (s *Server) retire(c *socket) {
	i := slices.Index(s.open, c)
	if i < 0 {
		return
	}
	s.open = slices.Delete(s.open, i, i+1)
	for _, id := range slices.Sorted(maps.Keys(c.unacked)) {
		if e := c.unacked[id].envelope; e.kind == "events_api" && e.attempt < 3 {
			e.attempt++
			s.deliver(e)
		}
	}
}

func (s *Server) acknowledge(c *socket, frame []byte) {
	var ack struct {
		ID      int `json:"envelope_id,string"`
		Payload *struct{}
	}
	err := json.Unmarshal(frame, &ack)
	p, known := c.unacked[ack.ID]
	if err != nil || !known {
		s.violate("the frame %.80q acknowledges no open envelope", frame)
		return
	}
	p.timer.Stop()
	delete(c.unacked, ack.ID)
	switch {
	case len(frame) >= maxAck:
		s.violate("an acknowledgement of %d bytes is dropped", len(frame))
	case ack.Payload != nil:
		s.violate("a %s envelope takes no response here", p.kind)
	}
}

// AwaitBot implements [fake.Service].
func (s *Server) AwaitBot() {
	s.t.Helper()
	s.await("no bot connected", func() bool { return len(s.open) > 0 })
}

// AwaitAcks returns once the bot has acknowledged all that was sent to it.
func (s *Server) AwaitAcks() {
	s.t.Helper()
	s.await("envelopes are still open", func() bool {
		return len(s.waiting) == 0 && !slices.ContainsFunc(s.open, func(c *socket) bool { return len(c.unacked) > 0 })
	})
}

func (s *Server) await(failure string, condition func() bool) {
	s.t.Helper()
	if !fake.Eventually(s.network.Timeout(), func() (met bool) {
		s.do(func() { met = condition() })
		return met
	}) {
		s.t.Fatal("fake Slack: " + failure)
	}
}

func number(r *http.Request) int {
	n, _ := strconv.Atoi(r.PathValue("n")) // nothing is numbered 0
	return n
}
