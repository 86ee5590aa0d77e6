package postgres

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"ecobot/persist/internal/backend"
)

// renewEvery is well within the minute for which eco.watch marks a channel.
const renewEvery = 20 * time.Second

// Watch implements [backend.Database].
func (db *DB) Watch(ch backend.Channel) {
	if db.repeatable(func(ctx context.Context, conn *pgx.Conn) error { return mark(ctx, conn, ch) }) != nil {
		db.unmarked.Store(true)
	}
}

// mark asks for notices of some channels' commits, for a while.
func mark(ctx context.Context, conn *pgx.Conn, channels ...backend.Channel) error {
	var platforms, ids [][]byte
	for _, ch := range channels {
		platforms, ids = append(platforms, []byte(ch.Platform)), append(ids, []byte(ch.ID))
	}
	_, err := conn.Exec(ctx, `SELECT eco.watch($1, $2)`, platforms, ids)
	return err
}

// A listener follows the notices that eco.write sends, and keeps the watched channels marked.
type listener struct {
	db       *DB
	watchers backend.Watchers
}

// Listen implements [backend.Database].
func (db *DB) Listen(watchers backend.Watchers) {
	l := listener{db, watchers}
	conn, err := l.connect()
	db.background.Go(func() {
		for {
			if err == nil {
				l.follow(conn)
			}
			if !db.sleep(reconnectEvery) {
				return
			}
			conn, err = l.connect()
			db.unmarked.Store(true)
		}
	})
}

// connect has the server drop a listener that freezes, for which it would otherwise
// keep every notice until its queue was full and commits failed.
func (l listener) connect() (*pgx.Conn, error) {
	conn, err := l.db.connect()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(l.db.open, heartbeatTimeout)
	defer cancel()
	_, err = conn.Exec(ctx, fmt.Sprintf(`SET idle_session_timeout = %d; SET tcp_user_timeout = %[1]d; LISTEN eco_changes`, silenceLimit.Milliseconds()))
	if err != nil {
		hangUp(conn)
	}
	return conn, err
}

// follow passes notices on until the connection fails or the database is closed.
func (l listener) follow(conn *pgx.Conn) {
	defer hangUp(conn)
	for renewed := time.Now(); ; {
		ctx, cancel := context.WithTimeout(l.db.open, heartbeatTimeout)
		var err error
		if missed := l.db.unmarked.Swap(false); missed || time.Since(renewed) > renewEvery {
			renewed, err = time.Now(), l.renew(ctx, conn, missed)
		} else {
			err = conn.Ping(ctx)
		}
		cancel()
		if err != nil || !pgconn.Timeout(l.relayUntilHeartbeat(conn)) {
			return
		}
	}
}

// renew marks every watched channel. If notices may have been missed, it signals them all.
func (l listener) renew(ctx context.Context, conn *pgx.Conn, missed bool) error {
	channels := l.watchers.Channels()
	if err := mark(ctx, conn, channels...); err != nil || !missed {
		return err
	}
	for _, ch := range channels {
		l.watchers.Signal(ch)
	}
	return nil
}

// relayUntilHeartbeat returns a timeout if the connection is still good.
func (l listener) relayUntilHeartbeat(conn *pgx.Conn) error {
	ctx, cancel := context.WithTimeout(l.db.open, heartbeatEvery)
	defer cancel()
	for {
		notice, err := conn.WaitForNotification(ctx)
		if notice == nil {
			return err
		}
		if ch, err := parseNotice(notice.Payload); err == nil {
			l.watchers.Signal(ch)
		}
	}
}

// parseNotice reads a platform and an id, in hexadecimal. A version follows them.
func parseNotice(payload string) (backend.Channel, error) {
	fields := strings.Split(payload, " ")
	if len(fields) != 3 {
		return backend.Channel{}, errors.New("not a change")
	}
	platform, badPlatform := hex.DecodeString(fields[0])
	id, badID := hex.DecodeString(fields[1])
	return backend.Channel{Platform: string(platform), ID: string(id)}, errors.Join(badPlatform, badID)
}
