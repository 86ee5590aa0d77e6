package postgres

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
)

var errPooled = errors.New("it is behind a pooler in transaction mode, which lends each connection to many clients, and so breaks eco's locks: " +
	"set pool_mode = session for this database in PgBouncer, or use the server's own address, which some hosts call the direct connection")

// checkSessions makes sure that a connection has one of the server's sessions to itself,
// and keeps it. Under a pooler in transaction mode, two connections that take turns either
// meet in one session, or are moved between several.
//
// It prepares and sets nothing, since that would be left behind for the pooler's other clients.
func (db *DB) checkSessions() error {
	var conns [2]*pgconn.PgConn
	for i := range conns {
		conn, err := pgconn.ConnectConfig(db.open, &db.config.Config)
		if err != nil {
			return unavailable(err)
		}
		defer conn.Close(db.open)
		conns[i] = conn
	}
	ctx, cancel := context.WithTimeout(db.open, queryTimeout)
	defer cancel()
	var sessions [2]string
	for _, i := range []int{0, 1, 1, 0, 0, 1} {
		results, err := conns[i].Exec(ctx, `SELECT pg_backend_pid()`).ReadAll()
		if err != nil {
			return unavailable(err)
		}
		session := string(results[0].Rows[0][0])
		if session == sessions[1-i] || !slices.Contains([]string{"", session}, sessions[i]) {
			return errPooled
		}
		sessions[i] = session
	}
	return nil
}
