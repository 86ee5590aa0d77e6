package fakediscord

import (
	"encoding/json"
	"net/http"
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

// gateway is the state of the bot's one session.
type gateway struct {
	conn        *websocket.Conn
	live        bool // conn has identified or resumed
	session     string
	atResumeURL bool // conn was opened at the address that READY gave
	intents     int
	seq         int
	events      []frame // the latest, for a resume
	fatal       int     // the close code after which the bot must not try the same again
}

// A login is the data of an identify or a resume.
type login struct {
	Token      string
	Intents    *int
	Properties *struct{}
	Compress   bool
	SessionID  string `json:"session_id"`
	Seq        int
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	s.mu.Lock()
	if v := r.FormValue("v"); v != "9" && v != "10" || r.FormValue("encoding") != "json" {
		s.violation("the gateway needs a version and an encoding, not %q", r.URL.RawQuery)
	}
	s.hangUp()
	s.conn, s.atResumeURL = conn, strings.HasPrefix(r.URL.Path, resumePath)
	s.write(frame{Op: opHello, Data: marshal(object{"heartbeat_interval": s.settings.Heartbeat.Milliseconds()})})
	s.mu.Unlock()
	for {
		_, data, err := conn.ReadMessage()
		if !s.receive(conn, data, err) {
			return
		}
	}
}

// receive acts on one read, and says whether to read again.
func (s *Server) receive(conn *websocket.Conn, data []byte, err error) bool {
	defer s.lock()()
	if conn != s.conn {
		return false
	}
	if err != nil {
		if websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway) {
			s.session = ""
			s.stats.Goodbyes++
		}
		s.hangUp()
		return false
	}
	var f frame
	var l login
	switch {
	case len(data) > 4096 || json.Unmarshal(data, &f) != nil:
		s.expel(4002, "a gateway payload is too long, or not JSON")
	case f.Op == opHeartbeat:
		s.stats.Heartbeats++
		s.write(frame{Op: opHeartbeatAck})
	case f.Op != opIdentify && f.Op != opResume || json.Unmarshal(f.Data, &l) != nil:
		s.expel(4001, "an unknown gateway op")
	case s.live:
		s.expel(4005, "a second identify in one session")
	default:
		s.login(f.Op, l)
	}
	return true
}

func (s *Server) expel(code int, why string) {
	s.violation("%s", why)
	s.signal(code)
}

func (s *Server) login(op int, l login) {
	if s.fatal != 0 && s.fatal != 4014 {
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
		s.signal(s.settings.Greetings[0])
		s.settings.Greetings = s.settings.Greetings[1:]
	case s.settings.Revoked || strings.TrimPrefix(l.Token, "Bot ") != Token:
		s.signal(4004)
	case op == opResume:
		s.resume(l)
	case l.Intents == nil || l.Properties == nil || *l.Intents&intentsNeverGranted != 0:
		s.expel(4013, "an identify with no properties, or with bad intents")
	case l.Compress:
		s.expel(4002, "the bot asked for compressed payloads, which the fake does not send")
	case s.settings.Servers >= 2500:
		s.signal(4011)
	case s.settings.NoIntent && *l.Intents&intentContent != 0:
		if s.fatal == 4014 {
			s.violation("the bot asked for the intent again after close 4014")
		}
		s.signal(4014)
	default:
		s.identify(l)
	}
}

func (s *Server) identify(l login) {
	s.gateway = gateway{conn: s.conn, live: true, session: s.newID(), intents: *l.Intents}
	s.dispatch(0, "READY", object{
		"v": 9, "user": botUser(), "session_id": s.session, "resume_gateway_url": s.socketURL(resumePath),
		"application": object{"id": appID, "flags": s.flags()},
		"guilds":      []object{{"id": guildID, "unavailable": true}},
	})
	s.dispatch(intentGuilds, "GUILD_CREATE", s.guild())
}

func (s *Server) resume(l login) {
	missed := s.seq - l.Seq
	if s.session == "" || !s.atResumeURL || l.SessionID != s.session || missed < 0 || missed > len(s.events) {
		s.signal(opInvalidSession)
		return
	}
	s.live = true
	s.stats.Resumes++
	for _, f := range s.events[len(s.events)-missed:] {
		s.write(f)
	}
	s.dispatch(0, "RESUMED", object{})
}

// dispatch sends an event that needs an intent, or keeps it for a resume.
func (s *Server) dispatch(intent int, name string, data any) {
	if s.session == "" || s.intents&intent != intent {
		return
	}
	s.seq++
	f := frame{Op: opDispatch, Seq: s.seq, Type: name, Data: marshal(data)}
	s.events = append(s.events[max(0, len(s.events)-remembered):], f)
	if s.live {
		s.write(f)
	}
}

func (s *Server) write(f frame) {
	if s.conn == nil {
		return
	}
	_ = s.conn.SetWriteDeadline(time.Now().Add(10 * time.Second))
	if s.conn.WriteMessage(websocket.TextMessage, marshal(f)) != nil {
		s.hangUp()
	}
}

func (s *Server) hangUp() {
	if s.conn != nil {
		_ = s.conn.Close()
	}
	s.conn, s.live = nil, false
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
