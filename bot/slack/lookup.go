package slack

import (
	"context"
	"log/slog"
	"time"

	"golang.org/x/time/rate"

	"ecobot/bot/internal/recent"
	"ecobot/bot/internal/turn"
)

const (
	freshFor     = 2 * time.Minute
	lookupWithin = 1500 * time.Millisecond // somebody is waiting
	afterFailure = 3 * time.Second         // so that those queued behind it do not each try
)

// A lookup caches the answers of one Web API method. It never waits for the
// rate limit and never retries: an old answer, or none, is better than a late one.
type lookup[K ~string, V any] struct {
	ask    func(context.Context, K) (V, error)
	log    *slog.Logger
	budget *rate.Limiter
	known  *recent.Map[K, answer[V]]
	turns  turn.Queues[K] // guard each answer, even while asking, so that a crowd asks once
}

type answer[V any] struct {
	value V
	known bool // Slack has given a value, however long ago
	until time.Time
}

func newLookup[K ~string, V any](log *slog.Logger, perMinute int, ask func(context.Context, K) (V, error)) *lookup[K, V] {
	// A burst and a minute's refill together stay inside the limit.
	half := perMinute/2 - 1
	return &lookup[K, V]{ask: ask, log: log, budget: rate.NewLimiter(rate.Limit(half)/60, half), known: recent.New[K, answer[V]](remembered)}
}

// An urgency says whether a lookup may spend the last few calls of the budget.
// They are kept for a teacher who types their first command amid a crowd.
type urgency bool

const (
	routine urgency = false
	urgent  urgency = true

	reserve = 10
)

// get asks Slack if the answer is old, and the budget allows. Bringing an answer
// up to date is never urgent.
func (l *lookup[K, V]) get(ctx context.Context, key K, u urgency) (value V, known bool) {
	defer l.turns.Take(key)()
	a, _ := l.known.Get(key)
	canWait := u == routine || a.known
	if time.Now().Before(a.until) || canWait && l.budget.Tokens() < reserve || !l.budget.Allow() {
		return a.value, a.known
	}
	ctx, cancel := context.WithTimeout(ctx, lookupWithin)
	defer cancel()
	if value, err := l.ask(ctx, key); err == nil {
		a.value, a.known, a.until = value, true, time.Now().Add(freshFor)
	} else {
		l.log.Warn("cannot look up a user or channel", "id", string(key), "error", redact(err))
		a.until = time.Now().Add(afterFailure)
	}
	return a.value, a.known
}

// forgetIf drops an answer that has turned out to be wrong.
func (l *lookup[K, V]) forgetIf(key K, wrong func(V) bool) {
	defer l.turns.Take(key)()
	a, _ := l.known.Get(key)
	if wrong(a.value) {
		a.value, a.known, a.until = *new(V), false, time.Time{}
	}
}
