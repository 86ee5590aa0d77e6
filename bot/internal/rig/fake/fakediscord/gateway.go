package fakediscord

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11

	intentGuilds         = 1 << 0
	intentGuildMessages  = 1 << 9
	intentDirectMessages = 1 << 12
	intentContent        = 1 << 15
	intentsNeverGranted  = 1<<1 | 1<<8 // members and presences
)

type frame struct {
	Op   int             `json:"op"`
	Seq  int             `json:"s,omitempty"`
	Type string          `json:"t,omitempty"`
	Data json.RawMessage `json:"d"`
}

// gateway is the state of the bot's connections and sessions.
type gateway struct {
	links      []*link
	sessions   []*session
	last       event           // the latest that was dispatched
	identifies map[int]attempt // the latest under each key of the limit on them
	fatal      int             // the close code after which the bot must not try the same again
}

// A link is one connection.
type link struct {
	*websocket.Conn
	atResumeURL bool // it was opened at the address that READY gave
}

// A login is the data of an identify or a resume.
type login struct {
	Token      string
	Intents    *int
	Properties *struct{}
	Compress   bool
	Shard      shard
	SessionID  string `json:"session_id"`
	Seq        int
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	l := &link{conn, strings.HasPrefix(r.URL.Path, resumePath)}
	s.mu.Lock()
	if r.FormValue("v") != "9" || r.FormValue("encoding") != "json" {
		s.violation("the gateway needs a version and an encoding, not %q", r.URL.RawQuery)
	}
	s.links = append(s.links, l)
	s.write(l, frame{Op: opHello, Data: marshal(object{"heartbeat_interval": s.settings.Heartbeat.Milliseconds()})})
	s.mu.Unlock()
	for {
		_, data, err := conn.ReadMessage()
		if !s.receive(l, data, err) {
			return
		}
	}
}

// receive acts on one read, and says whether to read again.
func (s *Server) receive(l *link, data []byte, err error) bool {
	defer s.lock()()
	if !slices.Contains(s.links, l) {
		return false
	}
	if err != nil {
		if websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway) {
			s.endSession(l)
			s.stats.Goodbyes++
		}
		s.hangUp(l)
		return false
	}
	var f frame
	in := login{Shard: shard{0, 1}}
	switch {
	case len(data) > 4096 || json.Unmarshal(data, &f) != nil:
		s.expel(l, 4002, "a gateway payload is too long, or not JSON")
	case f.Op == opHeartbeat:
		s.stats.Heartbeats++
		s.write(l, frame{Op: opHeartbeatAck})
	case f.Op != opIdentify && f.Op != opResume || json.Unmarshal(f.Data, &in) != nil:
		s.expel(l, 4001, "an unknown gateway op")
	case slices.ContainsFunc(s.sessions, func(on *session) bool { return on.link == l }):
		s.expel(l, 4005, "a second identify in one session")
	default:
		s.login(l, f.Op, in)
	}
	return true
}

func (s *Server) expel(l *link, code int, why string) {
	s.violation("%s", why)
	s.signal(l, code)
}

func (s *Server) login(l *link, op int, in login) {
	if s.fatal != 0 && s.fatal != 4011 && s.fatal != 4014 {
		s.violation("the bot came back after close %d", s.fatal)
	}
	if op == opIdentify {
		s.stats.Identifies = append(s.stats.Identifies, time.Now())
		if s.settings.Starts--; s.settings.Starts < 0 {
			s.violation("an identify past the daily limit, which resets the token")
		}
	}
	switch {
	case len(s.settings.Greetings) > 0:
		s.signal(l, s.settings.Greetings[0])
		s.settings.Greetings = s.settings.Greetings[1:]
	case s.settings.Revoked || strings.TrimPrefix(in.Token, "Bot ") != Token:
		s.signal(l, 4004)
	case op == opResume:
		s.resume(l, in)
	case in.Intents == nil || in.Properties == nil || *in.Intents&intentsNeverGranted != 0:
		s.expel(l, 4013, "an identify with no properties, or with bad intents")
	case in.Compress:
		s.expel(l, 4002, "the bot asked for compressed payloads, which the fake does not send")
	case in.Shard[0] < 0 || in.Shard[0] >= in.Shard[1]:
		s.expel(l, 4010, "an identify for a shard that does not exist")
	case s.settings.Servers >= 2500*in.Shard[1]:
		if s.fatal == 4011 {
			s.violation("the bot came back with too few shards after close 4011")
		}
		s.signal(l, 4011)
	case s.settings.NoIntent && *in.Intents&intentContent != 0:
		if s.fatal == 4014 {
			s.violation("the bot asked for the intent again after close 4014")
		}
		s.signal(l, 4014)
	case s.tooSoon(in.Shard):
		s.signal(l, opInvalidSession)
	default:
		s.identify(l, in)
	}
}

func (s *Server) write(l *link, f frame) {
	_ = l.SetWriteDeadline(time.Now().Add(10 * time.Second))
	if l.WriteMessage(websocket.TextMessage, marshal(f)) != nil {
		s.hangUp(l)
	}
}

func (s *Server) hangUp(l *link) {
	_ = l.Close()
	s.drop(l)
}

// drop forgets a connection, and leaves its session to be resumed.
func (s *Server) drop(l *link) {
	s.links = slices.DeleteFunc(s.links, func(other *link) bool { return other == l })
	s.detach(l)
}

func (s *Server) detach(l *link) {
	for _, on := range s.sessions {
		if on.link == l {
			on.link = nil
		}
	}
}

func (s *Server) endSession(l *link) {
	s.sessions = slices.DeleteFunc(s.sessions, func(on *session) bool { return on.link == l })
}

func (s *Server) eachLink(f func(*link)) {
	for _, l := range slices.Clone(s.links) {
		f(l)
	}
}

// The gateway's two addresses. A session can be resumed only at the second.
const (
	socketPath = "/socket"
	resumePath = "/resume"
)

func (s *Server) socketURL(path string) string {
	return "ws" + strings.TrimPrefix(s.URL, "http") + path
}

func marshal(v any) json.RawMessage {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // the Server's own values always marshal
	}
	return data
}
