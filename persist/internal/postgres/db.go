// Package postgres keeps a store in the schema "eco" of a PostgreSQL database, for
// any number of processes. They never speak to each other: all that they agree on
// is settled by rows' versions and by advisory locks.
//
// A process has a pool of connections for reads and writes, a smaller one for
// channels' turns, a [session] that holds its locks, and a listener if anybody watches.
package postgres

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/group"
)

// queryTimeout bounds a read or a write.
const queryTimeout = 15 * time.Second

// A DB is a process's connections to a database. It implements [backend.Database].
type DB struct {
	name   string
	config *pgx.ConnConfig
	pool   *pgxpool.Pool
	// turns is apart from pool, or those who wait for a turn could take every
	// connection from those who have one.
	turns *pgxpool.Pool
	reads group.Queue[*pendingRead]

	session atomic.Pointer[session]
	outage  atomic.Pointer[error] // outage is set while no session can be had.
	// unmarked is set when a watched channel may have changed with no notice.
	unmarked atomic.Bool

	open       context.Context // open ends when Close is called.
	cancel     context.CancelFunc
	background sync.WaitGroup
}

func (db *DB) String() string { return db.name }

// Close waits for the reads and writes under way, and gives up all locks and leases.
func (db *DB) Close() error {
	db.cancel()
	db.background.Wait()
	db.turns.Close()
	db.pool.Close()
	return nil
}

// Ping implements [backend.Database].
func (db *DB) Ping() error {
	if err := db.outage.Load(); err != nil {
		return *err
	}
	return nil
}

// withConn runs f on a connection from the pool. During an outage it fails at
// once, so that commands do not queue up behind each other's timeouts.
func (db *DB) withConn(f func(context.Context, *pgx.Conn) error) error {
	if err := db.Ping(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
	defer cancel()
	conn, err := db.pool.Acquire(ctx)
	if err != nil {
		return unavailable(err)
	}
	defer conn.Release()
	if err = classify(conn.Conn(), f(ctx, conn.Conn())); errors.Is(err, backend.ErrUnavailable) {
		db.pool.Reset() // The other connections have most likely been cut too.
	}
	return err
}

// repeatable is withConn for an f that does no harm if it runs twice. It tries a
// new connection if the first turns out to have been cut.
func (db *DB) repeatable(f func(context.Context, *pgx.Conn) error) error {
	err := db.withConn(f)
	if errors.Is(err, backend.ErrUnavailable) && !errors.Is(err, context.DeadlineExceeded) {
		err = db.withConn(f)
	}
	return err
}

// readOnlyTransaction is the code with which a server that has become a standby refuses a write.
const readOnlyTransaction = "25006"

// classify tells an error that is the server's verdict on a statement from one that
// means that the server has gone. After the latter, pgx closes the connection.
func classify(conn *pgx.Conn, err error) error {
	verdict, _ := errors.AsType[*pgconn.PgError](err)
	if err != nil && (conn.IsClosed() || pgconn.Timeout(err) || verdict != nil && verdict.Code == readOnlyTransaction) {
		return unavailable(err)
	}
	return err
}

func unavailable(err error) error {
	if failed, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		// pgx gives a line for each way in which it tried, and the last went furthest.
		tries := strings.Split(failed.Unwrap().Error(), "\n")
		return fmt.Errorf("the database is %w (%s)", backend.ErrUnavailable, tries[len(tries)-1])
	}
	return fmt.Errorf("the database is %w (%w)", backend.ErrUnavailable, err)
}

// hashOf returns the number that stands for a name of some kind, as in an advisory lock.
func hashOf(kind, name string) int64 {
	sum := sha256.Sum256([]byte(kind + "\x00" + name))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// sleep waits for d, and reports whether the database is still open.
func (db *DB) sleep(d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-db.open.Done():
	}
	return db.open.Err() == nil
}
