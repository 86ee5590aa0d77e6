package work

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"ecobot/sim"
)

// Burst is how many commands a person may send at once, and then one a second.
const Burst = 10

// A Person is what the limits on one user need to remember. The zero value is
// ready, and a nil one has no limits.
type Person struct {
	mu        sync.Mutex // guards the rest
	commands  *rate.Limiter
	slow      *Job      // their latest slow job
	slowEnded time.Time // zero while it runs
}

// Admit holds a person to their rate of commands.
func (p *Person) Admit() error {
	if p != nil && !p.limiter().Allow() {
		return sim.Errorf("That is too many commands at once: the limit is %d in a burst, then one a second. Wait a moment and try again.", Burst)
	}
	return nil
}

// Await is Admit for a request that can wait a little. It says whether it may go on.
func (p *Person) Await(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, Burst*time.Second)
	defer cancel()
	return p == nil || p.limiter().Wait(ctx) == nil
}

func (p *Person) limiter() *rate.Limiter {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.commands == nil {
		p.commands = rate.NewLimiter(1, Burst)
	}
	return p.commands
}

// beginSlow refuses a job that was asked for before the person's last slow one
// had ended. Otherwise ten commands queued at once would hold their channel for
// ten work limits, though only one of them ever ran at a time.
func (p *Person) beginSlow(j *Job) bool {
	if p == nil {
		return true
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.slow != nil && p.slow != j && (p.slowEnded.IsZero() || j.owner.Asked.Before(p.slowEnded)) {
		return false
	}
	p.slow, p.slowEnded = j, time.Time{}
	return true
}

func (p *Person) endSlow(j *Job) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.slow == j && p.slowEnded.IsZero() {
		p.slowEnded = time.Now()
	}
}
