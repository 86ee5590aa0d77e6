package postgres

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/codec"
)

// Shared implements [backend.Coordinator].
func (db *DB) Shared() bool { return true }

func turnLock(ch backend.Channel) int64 { return hashOf("turn", string(codec.ChannelKey(ch))) }

// TakeTurn implements [backend.Coordinator]. The turn is a lock that an idle
// transaction holds. The server queues those who want it in order, and takes it
// from a holder after silenceLimit.
func (db *DB) TakeTurn(ch backend.Channel) (end func(), err error) {
	if err := db.Ping(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(db.open, time.Minute)
	defer cancel()
	conn, err := db.turns.Acquire(ctx)
	if err != nil {
		return nil, unavailable(err)
	}
	if _, err := conn.Exec(ctx, fmt.Sprintf(`BEGIN; SELECT pg_advisory_xact_lock(%d)`, turnLock(ch))); err != nil {
		defer conn.Release()
		return nil, classify(conn.Conn(), err)
	}
	return func() {
		ctx, cancel := context.WithTimeout(db.open, heartbeatTimeout)
		defer cancel()
		_, _ = conn.Exec(ctx, `ROLLBACK`) // If this fails the pool closes the connection, which ends the turn too.
		conn.Release()
	}, nil
}

// LeaseDue implements [backend.Coordinator].
func (db *DB) LeaseDue(platform string, now time.Time, limit int, skip []string) (map[backend.Channel]backend.Hold, error) {
	return db.lease(platform, `
		UPDATE eco.alarms SET holder = $2
		WHERE platform = $1 AND channel = ANY (ARRAY(
			SELECT channel FROM eco.alarms
			WHERE platform = $1 AND due <= $3 AND channel <> ALL ($4) AND eco.is_free(holder, $2)
			ORDER BY due LIMIT $5
			FOR UPDATE SKIP LOCKED))
		RETURNING channel`, nanosOf(now), bytesOf(skip), limit)
}

// Lease implements [backend.Coordinator].
func (db *DB) Lease(ch backend.Channel) (backend.Hold, error) {
	holds, err := db.lease(ch.Platform, `
		INSERT INTO eco.alarms AS a (platform, holder, channel) VALUES ($1, $2, $3)
		ON CONFLICT (platform, channel) DO UPDATE SET holder = $2 WHERE eco.is_free(a.holder, $2)
		RETURNING channel`, []byte(ch.ID))
	if err == nil && len(holds) == 0 {
		err = backend.ErrLocked
	}
	return holds[ch], err
}

// lease runs a statement that makes the session $2 the holder of some alarms of the
// platform $1, and returns their channels.
func (db *DB) lease(platform, statement string, args ...any) (map[backend.Channel]backend.Hold, error) {
	s := db.session.Load()
	if err := s.alive.Err(); err != nil {
		return nil, unavailable(err)
	}
	var ids [][]byte
	err := db.repeatable(func(ctx context.Context, conn *pgx.Conn) (err error) {
		ids, err = collect[[]byte](conn.Query(ctx, statement, append([]any{[]byte(platform), s.number}, args...)...))
		return err
	})
	if err != nil {
		s.endIfUnsure(err)
		return nil, err
	}
	holds := map[backend.Channel]backend.Hold{}
	for _, id := range ids {
		holds[backend.Channel{Platform: platform, ID: string(id)}] = backend.Hold{Context: s.alive, Release: func() {
			err := db.repeatable(func(ctx context.Context, conn *pgx.Conn) error {
				_, err := conn.Exec(ctx, `UPDATE eco.alarms SET holder = NULL WHERE platform = $1 AND channel = $2 AND holder = $3`,
					[]byte(platform), id, s.number)
				return err
			})
			s.endIfUnsure(err)
		}}
	}
	return holds, nil
}

// endIfUnsure ends the session after an error that may have left it with a lease that
// nobody here knows of, and that would keep the other processes from an alarm.
func (s *session) endIfUnsure(err error) {
	if errors.Is(err, backend.ErrUnavailable) {
		s.end()
	}
}

// Take implements [backend.Coordinator]. It goes by the server's clock.
func (db *DB) Take(name string, every time.Duration, burst int) (wait time.Duration, err error) {
	err = db.withConn(func(ctx context.Context, conn *pgx.Conn) error {
		return conn.QueryRow(ctx, `SELECT eco.take($1, $2, $3)`, hashOf("bucket", name), every, burst).Scan(&wait)
	})
	return wait, err
}

// sweepBuckets drops the buckets that are full, now and then.
func (db *DB) sweepBuckets() {
	for db.sleep(5 * time.Minute) {
		_ = db.withConn(func(ctx context.Context, conn *pgx.Conn) error { // A later sweep makes up for one that fails.
			_, err := conn.Exec(ctx, `
				DELETE FROM eco.buckets
				WHERE name = ANY (ARRAY(SELECT name FROM eco.buckets WHERE full_at < now() FOR UPDATE SKIP LOCKED))`)
			return err
		})
	}
}
