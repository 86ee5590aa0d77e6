package slack

import (
	"context"
	"time"

	"ecobot/bot/internal/recent"
	"ecobot/bot/internal/turn"
)

const (
	freshFor     = 2 * time.Minute
	lookupWithin = 1500 * time.Millisecond // somebody is waiting
	afterFailure = 3 * time.Second         // so that those queued behind it do not each try
)

// A lookup caches the answers of one Web API method. It never waits for a workspace's
// rate limit and never retries: an old answer, or none, is better than a late one.
type lookup[V any] struct {
	method    string
	perMinute int
	ask       func(w *workspace, ctx context.Context, id string) (V, error)

	// These are by scoped id.
	known *recent.Map[string, answer[V]]
	turns turn.Queues[string] // guard each answer, even while asking, so that a crowd asks once
}

type answer[V any] struct {
	value V
	known bool // Slack has given a value, however long ago
	until time.Time
}

func newLookup[V any](method string, perMinute, remembered int, ask func(*workspace, context.Context, string) (V, error)) *lookup[V] {
	return &lookup[V]{method: method, perMinute: perMinute, ask: ask, known: recent.New[string, answer[V]](remembered)}
}

// An urgency says whether a lookup may spend the last few calls of the budget.
// They are kept for a teacher who types their first command amid a crowd.
type urgency bool

const (
	routine urgency = false
	urgent  urgency = true

	reserve = 10
)

// allow takes a call from the workspace's budget. One that is not urgent must first
// pass a smaller budget, which fills at the same rate, and so leaves the reserve.
func (l *lookup[V]) allow(w *workspace, u urgency) bool {
	half := l.perMinute/2 - 1 // A burst and a minute's refill together stay inside the limit.
	every := time.Minute / time.Duration(half)
	return (u == urgent || w.quota(l.method+" routine", every, half-reserve).Allow()) && w.quota(l.method, every, half).Allow()
}

// get asks Slack if the answer is old, and the budget allows. Bringing an answer
// up to date is never urgent.
func (l *lookup[V]) get(ctx context.Context, w *workspace, id string, u urgency) (value V, known bool) {
	key := w.scope.prefix() + id
	defer l.turns.Take(key)()
	a, _ := l.known.Get(key)
	if a.known {
		u = routine
	}
	if time.Now().Before(a.until) || !l.allow(w, u) {
		return a.value, a.known
	}
	ctx, cancel := context.WithTimeout(ctx, lookupWithin)
	defer cancel()
	if value, err := l.ask(w, ctx, id); err == nil {
		a.value, a.known, a.until = value, true, time.Now().Add(freshFor)
	} else {
		w.log.Warn("cannot look up a user or channel", "id", key, "error", redact(err))
		a.until = time.Now().Add(afterFailure)
	}
	return a.value, a.known
}

// forgetIf drops an answer that has turned out to be wrong.
func (l *lookup[V]) forgetIf(w *workspace, id string, wrong func(V) bool) {
	key := w.scope.prefix() + id
	defer l.turns.Take(key)()
	a, _ := l.known.Get(key)
	if wrong(a.value) {
		a.value, a.known, a.until = *new(V), false, time.Time{}
	}
}
