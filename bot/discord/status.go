package discord

import "sync"

// A status reports when the bot becomes able, or unable, to take commands. It is able
// while nothing is awaited, such as a shard's connection.
type status struct {
	report func(bool) // may be nil

	mu      sync.Mutex
	awaited int
	ready   bool
}

// await makes the bot unready until done is called, which may be more than once.
func (s *status) await() (done func()) {
	s.add(1)
	return sync.OnceFunc(func() { s.add(-1) })
}

func (s *status) add(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.awaited += n
	if ready := s.awaited == 0; ready != s.ready && s.report != nil {
		s.ready = ready
		s.report(ready)
	}
}
