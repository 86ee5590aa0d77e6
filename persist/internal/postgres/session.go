package postgres

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"ecobot/persist/internal/backend"
)

// The server ends a session that has been silent for silenceLimit. A process gives its
// own up when a heartbeat is not answered, which is sooner, so it stops using its
// locks before another can have them.
const (
	silenceLimit     = 8 * time.Second
	heartbeatEvery   = 2 * time.Second
	heartbeatTimeout = 4 * time.Second
	reconnectEvery   = 500 * time.Millisecond
)

// A session is the connection that holds a process's advisory locks. One of them,
// on the session's own number, tells the others that its leases still stand.
type session struct {
	number int64
	alive  context.Context // alive ends when the session may have lost its locks.
	end    context.CancelFunc

	mu   sync.Mutex // mu guards conn.
	conn *pgx.Conn
}

func (db *DB) newSession() (*session, error) {
	conn, err := db.connect()
	if err != nil {
		return nil, err
	}
	s := &session{number: rand.Int64(), conn: conn}
	s.alive, s.end = context.WithCancel(db.open)
	writable, err := s.ask(`
		SELECT NOT pg_is_in_recovery()
		FROM pg_advisory_lock($1), set_config('idle_session_timeout', $2, false)`, s.number, fmt.Sprint(silenceLimit.Milliseconds()))
	if err == nil && !writable {
		err = unavailable(errors.New("the server is a standby"))
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// ask runs a query that gives true or false. After an error it is not known which
// locks the session has, so it ends.
func (s *session) ask(query string, args ...any) (answer bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ctx, cancel := context.WithTimeout(s.alive, heartbeatTimeout)
	defer cancel()
	if err := s.conn.QueryRow(ctx, query, args...).Scan(&answer); err != nil {
		s.end()
		return false, unavailable(err)
	}
	return answer, nil
}

// beat shows the server that the process is alive, until the session ends.
func (s *session) beat() {
	for {
		select {
		case <-time.After(heartbeatEvery):
			_, _ = s.ask(`SELECT true`)
		case <-s.alive.Done():
			return
		}
	}
}

func (s *session) close() {
	s.end()
	s.mu.Lock()
	defer s.mu.Unlock()
	hangUp(s.conn)
}

// keepSession replaces each session that ends, until the database is closed. While
// it cannot, there is an outage.
func (db *DB) keepSession() {
	for s := db.session.Load(); ; {
		s.beat()
		s.close()
		db.turns.Reset()
		for {
			var err error
			if s, err = db.newSession(); err == nil {
				break
			}
			if !errors.Is(err, backend.ErrUnavailable) {
				err = unavailable(err)
			}
			if db.outage.Store(&err); !db.sleep(reconnectEvery) {
				return
			}
		}
		db.pool.Reset()
		db.session.Store(s)
		db.outage.Store(nil)
	}
}

// TryLock implements [backend.Coordinator].
func (db *DB) TryLock(name string) (backend.Hold, error) {
	s, key := db.session.Load(), hashOf("lock", name)
	if got, err := s.ask(`SELECT pg_try_advisory_lock($1)`, key); err != nil {
		return backend.Hold{}, err
	} else if !got {
		return backend.Hold{}, backend.ErrLocked
	}
	return backend.Hold{Context: s.alive, Release: func() { _, _ = s.ask(`SELECT pg_advisory_unlock($1)`, key) }}, nil
}
