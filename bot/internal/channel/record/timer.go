package record

import "time"

// A TimerName says which feature a [Timer] is for.
type TimerName string

// A Timer is a time at which a feature wants its channel woken.
type Timer struct {
	At      time.Time     `json:"at"`
	Longest time.Duration `json:"longest"` // that it can rightly lie ahead
}

// SetTimer sets a timer, or with the zero time removes it.
func (h *Head) SetTimer(name TimerName, at time.Time, longest time.Duration) {
	if delete(h.Timers, name); at.IsZero() {
		return
	}
	if h.Timers == nil {
		h.Timers = map[TimerName]Timer{}
	}
	h.Timers[name] = Timer{at, longest}
}

// TimerDue says whether a timer is set, and its time has come.
func (h *Head) TimerDue(name TimerName) bool {
	t, ok := h.Timers[name]
	return ok && !time.Now().Before(t.At)
}

// Alarm returns when the channel next needs attention unasked, or zero.
func (h *Head) Alarm() time.Time {
	if len(h.Outbox) > 0 {
		return sooner(h.NextDeadline(), h.Outbox[0].Due)
	}
	return h.NextDeadline()
}

// NextDeadline is [Head.Alarm] for everything but announcements.
func (h *Head) NextDeadline() (at time.Time) {
	for _, t := range h.Timers {
		at = sooner(at, t.At)
	}
	if h.Round != nil {
		at = sooner(at, h.Round.Closes())
	}
	if h.Playing() {
		at = sooner(at, h.Play.Next)
	}
	return at
}

func sooner(at, t time.Time) time.Time {
	if at.IsZero() || t.Before(at) {
		return t
	}
	return at
}
