package web

import (
	"encoding/json"
	"fmt"
	"hash/maphash"
	"net/http"
	"time"
)

// A heartbeat keeps proxies from closing a quiet stream, and lets the page tell a quiet stream
// from a dead one.
const heartbeat = 5 * time.Second

var errTooManyTabs = refusal{http.StatusTooManyRequests, "This class is open in too many tabs. Close the others."}

// An event is one server-sent event, encoded once for all who get it.
type event struct {
	key  string // A later event with the same key takes its place.
	data []byte
	sum  uint64
}

var sumSeed = maphash.MakeSeed()

// newEvent takes a name that static/api.js knows. The id tells apart the events of one name.
func newEvent(name, id string, value any) event {
	encoded, _ := json.Marshal(value) // Our own types cannot fail.
	data := fmt.Appendf(nil, "event: %s\ndata: %s\n\n", name, encoded)
	return event{name + id, data, maphash.Bytes(sumSeed, data)}
}

// stream sends a visitor those parts of the room that they may see, as each changes.
func (s *server) stream(w http.ResponseWriter, r *http.Request, v visitor) error {
	used := s.limits.of(v)
	if !s.limits.mayLookUp(v) || !used.streaming.enter(streamsOfVisitor) {
		return errTooManyTabs
	}
	defer used.streaming.leave()
	ch, err := v.load()
	if err != nil {
		return err
	}
	snapshots, leave := s.rooms.Join(v.key, v.follow)
	if snapshots == nil {
		return errNotNow
	}
	defer leave()

	w.Header().Set("Content-Type", "text/event-stream")
	beats := time.NewTicker(heartbeat)
	defer beats.Stop()
	sent := map[string]uint64{}
	for {
		now, replaced := snapshots.Latest()
		var news []byte
		// An older snapshot may not know of the visitor yet. Once one that is new enough has no
		// place for them the stream ends, and the page is told why when it connects again.
		if now != nil && now.channel.Version() >= ch.Version() {
			events, admitted := now.eventsFor(v)
			if !admitted {
				return nil
			}
			news, sent = changes(events, sent)
		}
		if news != nil && write(w, news) != nil {
			return nil // The browser has gone.
		}
		select {
		case <-replaced:
		case <-beats.C:
			_ = write(w, []byte(":\n\n")) // A failure ends the request's context.
		case <-r.Context().Done():
			return nil
		}
	}
}

// changes returns the events that differ from those sent, and what will then have been sent.
func changes(events []event, sent map[string]uint64) (news []byte, sums map[string]uint64) {
	for _, e := range events {
		if sent[e.key] != e.sum {
			news = append(news, e.data...)
		}
	}
	if news == nil {
		return nil, sent
	}
	sums = make(map[string]uint64, len(events))
	for _, e := range events {
		sums[e.key] = e.sum
	}
	return news, sums
}
