package work

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

const (
	finishWithin = 5 * time.Second // after Close, before work is cut short
	closeWithin  = 8 * time.Second
)

// Tasks counts the goroutines that must finish before the bot stops.
type Tasks struct {
	ctx     context.Context
	cancel  context.CancelFunc
	closing chan struct{}

	mu   sync.Mutex // orders Accept's additions to busy before Close's wait
	busy sync.WaitGroup
}

// NewTasks returns an empty set of tasks.
func NewTasks() *Tasks {
	t := &Tasks{closing: make(chan struct{})}
	t.ctx, t.cancel = context.WithCancel(context.Background())
	return t
}

// Context ends when work must stop short.
func (t *Tasks) Context() context.Context { return t.ctx }

// Closing is closed once nothing new should be started.
func (t *Tasks) Closing() <-chan struct{} { return t.closing }

// IsClosing says whether Close has been called.
func (t *Tasks) IsClosing() bool {
	select {
	case <-t.closing:
		return true
	default:
		return false
	}
}

// Accept counts the caller in until it calls done, unless Close has been called.
func (t *Tasks) Accept() (done func(), ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.IsClosing() {
		return nil, false
	}
	t.busy.Add(1)
	return t.busy.Done, true
}

// Go starts a task. The caller must itself be one, or run before Close can.
func (t *Tasks) Go(f func()) { t.busy.Go(f) }

// Sleep waits for d, or until Close is called.
func (t *Tasks) Sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-t.closing:
	}
}

// Close waits up to 8 s for the tasks, cutting long work short, and says whether
// they all finished.
func (t *Tasks) Close() bool {
	t.mu.Lock()
	if !t.IsClosing() {
		close(t.closing)
	}
	t.mu.Unlock()

	defer t.cancel()
	defer time.AfterFunc(finishWithin, t.cancel).Stop()
	idle := make(chan struct{})
	go func() {
		t.busy.Wait()
		close(idle)
	}()
	select {
	case <-idle:
		return true
	case <-time.After(closeWithin):
		return false
	}
}

// Recover turns a panic in f into an error, so that it costs one request only.
func Recover(f func() error) (err error) {
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("panic: %v\n%s", v, debug.Stack())
		}
	}()
	return f()
}
