// Package quota keeps all the processes that share a store within a platform's
// rate limit, which is the bot's and not each process's. Of this module it imports
// only backoff and persist.
package quota

import (
	"context"
	"time"

	"ecobot/bot/internal/backoff"
	"ecobot/persist"
)

// A Quota allows Burst calls at once, and one more Every so often.
//
// While the store is away it allows every call, since people must still be told of
// the outage. So a caller also keeps to the limit by itself.
type Quota struct {
	Store *persist.Store // If it is nil, every call is allowed.
	Name  string
	Every time.Duration
	Burst int
}

// Allow takes one call from the quota, if it has one now.
func (q Quota) Allow() bool { return q.take() == 0 }

// Wait takes one call from the quota, waiting for it until ctx ends.
func (q Quota) Wait(ctx context.Context) error {
	for wait := q.take(); wait > 0; wait = q.take() {
		if err := backoff.Sleep(ctx, wait); err != nil {
			return err
		}
	}
	return nil
}

func (q Quota) take() time.Duration {
	if q.Store == nil {
		return 0
	}
	wait, err := q.Store.Take(q.Name, q.Every, q.Burst)
	if err != nil {
		return 0
	}
	return wait
}
