package screen

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"ecobot/bot/internal/live"
)

// A heartbeat keeps proxies from closing a quiet stream, and lets the page tell
// a quiet stream from a dead one. static/stream.js waits for three.
const heartbeat = 5 * time.Second

// stream sends one viewer the latest frame whenever they are ready for another,
// so a slow viewer skips frames and holds up nobody.
func (h *hub) stream(w http.ResponseWriter, r *http.Request) {
	token := tokenOf(r)
	b, leave := h.links.Join(token, func(ctx context.Context, b *live.Broadcast[event]) event { return h.follow(ctx, token, b) })
	if b == nil {
		refuse(w, errFull)
		return
	}
	defer leave()

	e, replaced := b.Latest()
	if e.outlines == nil && e.err == nil {
		select {
		case <-replaced:
			e, replaced = b.Latest()
		case <-r.Context().Done():
			return
		}
	}
	if e.err != nil {
		refuse(w, e.err)
		return
	}

	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // Otherwise nginx holds events back.
	out := newPacketWriter(w, r)
	defer out.end()
	beats := time.NewTicker(heartbeat)
	defer beats.Stop()
	// When the broadcast ends the page connects again, and is then told why.
	for err := out.send(clockEvent(), *e.outlines, e.frame); err == nil; {
		select {
		case <-replaced:
			sent := e.outlines
			switch e, replaced = b.Latest(); {
			case e.err != nil:
				return
			case e.outlines != sent:
				err = out.send(*e.outlines, e.frame)
			default:
				err = out.send(e.frame)
			}
		case <-beats.C:
			err = out.send(clockEvent())
		case <-r.Context().Done():
			return
		}
	}
}

func tokenOf(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// clockEvent tells the time, so that a countdown is right on a projector whose
// own clock is wrong.
func clockEvent() packet { return eventPacket("clock", fmt.Append(nil, time.Now().UnixMilli())) }

// eventPacket makes a server-sent event of some JSON, which has no bare newline to end it early.
func eventPacket(name string, json []byte) packet {
	return newPacket(fmt.Appendf(nil, "event: %s\ndata: %s\n\n", name, json))
}

// refuse answers with a status that the page has words for.
func refuse(w http.ResponseWriter, err error) {
	status := http.StatusServiceUnavailable
	switch {
	case errors.Is(err, ErrNoScreen):
		status = http.StatusGone // A proxy that has lost the server may answer 404.
	case errors.Is(err, errFull):
		status = http.StatusTooManyRequests
	}
	http.Error(w, http.StatusText(status), status)
}
