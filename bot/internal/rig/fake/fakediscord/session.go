package fakediscord

import (
	"slices"
	"strconv"
	"time"

	"ecobot/bot/internal/rig/fake"
)

// A session is what an identify starts.
type session struct {
	id      string
	shard   shard
	link    *link // nil while it waits to be resumed
	intents int
	seq     int
	events  []frame // the latest, for a resume
}

// A shard is its number, and the count of shards.
type shard [2]int

// covers says whether a server's events go to the shard. Direct messages, which have
// no server, go to the first.
func (sh shard) covers(g *guild) bool {
	if g == nil {
		return sh[0] == 0
	}
	id, _ := strconv.ParseInt(g.id, 10, 64) // The Server made it.
	return int(id>>22%int64(sh[1])) == sh[0]
}

type attempt struct {
	shard shard
	at    time.Time
}

// An event is something to dispatch to the sessions that have its intent.
type event struct {
	guild  *guild
	intent int
	name   string
	data   any
}

// tooSoon holds identifies to one in five seconds for each key. It excuses a shard
// that follows itself, since a bot that has restarted cannot know.
func (s *Server) tooSoon(sh shard) bool {
	key := sh[0] % s.settings.Concurrency
	if last := s.identifies[key]; last.shard != sh && time.Since(last.at) < 5*time.Second {
		if s.network == fake.InMemory {
			s.violation("shards %d and %d identified within 5 s", last.shard[0], sh[0])
		}
		return true
	}
	s.identifies[key] = attempt{sh, time.Now()}
	return false
}

func (s *Server) identify(l *link, in login) {
	s.fatal = 0
	s.sessions = slices.DeleteFunc(s.sessions, func(old *session) bool { return old.link == nil && old.shard[0] == in.Shard[0] })
	on := &session{id: s.newID(), shard: in.Shard, link: l, intents: *in.Intents}
	s.sessions = append(s.sessions, on)
	covered, unavailable := slices.DeleteFunc(slices.Clone(s.guilds), func(g *guild) bool { return !on.shard.covers(g) }), []object{}
	for _, g := range covered {
		unavailable = append(unavailable, object{"id": g.id, "unavailable": true})
	}
	s.send(on, event{name: "READY", data: object{
		"v": 9, "user": botUser(), "session_id": on.id, "resume_gateway_url": s.socketURL(resumePath),
		"application": object{"id": appID, "flags": s.flags()}, "guilds": unavailable, "shard": on.shard,
	}})
	for _, g := range covered {
		s.send(on, event{g, intentGuilds, "GUILD_CREATE", s.describe(g)})
	}
}

func (s *Server) resume(l *link, in login) {
	i := slices.IndexFunc(s.sessions, func(on *session) bool {
		return on.id == in.SessionID && in.Seq <= on.seq && on.seq-in.Seq <= len(on.events)
	})
	if i < 0 || !l.atResumeURL {
		s.signal(l, opInvalidSession)
		return
	}
	on := s.sessions[i]
	on.link = l
	s.stats.Resumes++
	for _, f := range on.events[len(on.events)-(on.seq-in.Seq):] {
		s.write(l, f)
	}
	s.send(on, event{name: "RESUMED", data: object{}})
}

// dispatch gives an event to each session of its server's shard. Like Discord, it
// allows a shard several, and loses the event if there is none.
func (s *Server) dispatch(g *guild, intent int, name string, data any) {
	s.last = event{g, intent, name, data}
	for _, on := range s.sessions {
		if on.shard.covers(g) {
			s.send(on, s.last)
		}
	}
}

// send gives a session an event, or keeps it for a resume.
func (s *Server) send(on *session, e event) {
	if on.intents&e.intent != e.intent {
		return
	}
	on.seq++
	f := frame{Op: opDispatch, Seq: on.seq, Type: e.name, Data: marshal(e.data)}
	on.events = append(on.events[max(0, len(on.events)-remembered):], f)
	if on.link != nil {
		s.write(on.link, f)
	}
}

// listeners returns the connected sessions that get a server's events.
func (s *Server) listeners(g *guild) []*session {
	return slices.DeleteFunc(slices.Clone(s.sessions), func(on *session) bool { return on.link == nil || !on.shard.covers(g) })
}

// allConnected says whether every shard of some count is connected.
func (s *Server) allConnected() bool {
	connected := map[int]map[int]bool{} // by count, then by number
	for _, on := range s.sessions {
		if number, count := on.shard[0], on.shard[1]; on.link != nil {
			if connected[count] == nil {
				connected[count] = map[int]bool{}
			}
			if connected[count][number] = true; len(connected[count]) == count {
				return true
			}
		}
	}
	return false
}
