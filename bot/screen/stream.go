package screen

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
)

const (
	// A heartbeat keeps proxies from closing a quiet stream, and lets the page tell
	// a quiet stream from a dead one. static/stream.js waits for three.
	heartbeat = 5 * time.Second
	// writeWithin is how long a viewer may take over one event before they are dropped.
	writeWithin = 30 * time.Second
)

// stream sends one viewer the latest frame whenever they are ready for another,
// so a slow viewer skips frames and holds up nobody.
func (h *hub) stream(w http.ResponseWriter, r *http.Request) {
	b, err := h.join(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	if err != nil {
		refuse(w, err)
		return
	}
	defer h.leave(b)

	e := b.current()
	if e.data == nil && e.err == nil {
		select {
		case <-e.replaced:
			e = b.current()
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
	beats := time.NewTicker(heartbeat)
	defer beats.Stop()
	// When the broadcast ends the page connects again, and is then told why.
	for err := send(w, clockEvent(), e.data); err == nil; {
		select {
		case <-e.replaced:
			if e = b.current(); e.err != nil {
				return
			}
			err = send(w, e.data)
		case <-beats.C:
			err = send(w, clockEvent())
		case <-r.Context().Done():
			return
		}
	}
}

// clockEvent tells the time, so that a countdown is right on a projector whose
// own clock is wrong.
func clockEvent() []byte {
	return fmt.Appendf(nil, "event: clock\ndata: %d\n\n", time.Now().UnixMilli())
}

func send(w http.ResponseWriter, events ...[]byte) error {
	control := http.NewResponseController(w)
	if err := control.SetWriteDeadline(time.Now().Add(writeWithin)); err != nil {
		return err
	}
	for _, e := range events {
		if _, err := w.Write(e); err != nil {
			return err
		}
	}
	return control.Flush()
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
