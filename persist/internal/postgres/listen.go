package postgres

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"ecobot/persist/internal/backend"
)

// A listener follows the notifications that eco.write sends.
type listener struct {
	db      *DB
	changed func(backend.Channel, backend.Version)
	heard   time.Time // heard is when the server was last known to be sending them.
}

// Listen implements [backend.Database].
func (db *DB) Listen(changed func(backend.Channel, backend.Version)) {
	l := &listener{db, changed, time.Now()}
	conn, err := l.connect()
	db.background.Go(func() {
		for {
			if err == nil {
				l.follow(conn)
			}
			if !db.sleep(reconnectEvery) {
				return
			}
			if conn, err = l.connect(); err == nil {
				err = l.catchUp(conn)
			}
		}
	})
}

// connect has the server drop a listener that freezes, for which it would otherwise
// keep every notification until its queue was full and commits failed.
func (l *listener) connect() (*pgx.Conn, error) {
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

// follow reports notifications until the connection fails or the database is closed.
func (l *listener) follow(conn *pgx.Conn) {
	defer hangUp(conn)
	for {
		untilHeartbeat, cancel := context.WithTimeout(l.db.open, heartbeatEvery)
		n, err := conn.WaitForNotification(untilHeartbeat)
		for ; n != nil; n, err = conn.WaitForNotification(untilHeartbeat) {
			if ch, version, err := parseChange(n.Payload); err == nil {
				l.changed(ch, version)
			}
		}
		cancel()
		if !pgconn.Timeout(err) {
			return
		}
		asked := time.Now()
		ctx, cancel := context.WithTimeout(l.db.open, heartbeatTimeout)
		err = conn.Ping(ctx)
		cancel()
		if err != nil {
			return
		}
		l.heard = asked
	}
}

// catchUp reports the channels that changed while nobody was listening. A commit
// is dated from its start, so it looks a little further back than that.
func (l *listener) catchUp(conn *pgx.Conn) error {
	ctx, cancel := context.WithTimeout(l.db.open, queryTimeout)
	defer cancel()
	var platform, id []byte
	var version backend.Version
	rows, _ := conn.Query(ctx, `SELECT platform, channel, version FROM eco.channels WHERE changed > now() - $1::interval`,
		time.Since(l.heard)+2*queryTimeout)
	_, err := pgx.ForEachRow(rows, []any{&platform, &id, &version}, func() error {
		l.changed(backend.Channel{Platform: string(platform), ID: string(id)}, version)
		return nil
	})
	if err != nil {
		hangUp(conn)
	}
	return err
}

// parseChange reads a platform and an id, in hexadecimal, and a version.
func parseChange(payload string) (backend.Channel, backend.Version, error) {
	fields := strings.Split(payload, " ")
	if len(fields) != 3 {
		return backend.Channel{}, 0, errors.New("not a change")
	}
	platform, badPlatform := hex.DecodeString(fields[0])
	id, badID := hex.DecodeString(fields[1])
	version, badVersion := strconv.ParseUint(fields[2], 10, 64)
	return backend.Channel{Platform: string(platform), ID: string(id)}, backend.Version(version), errors.Join(badPlatform, badID, badVersion)
}
