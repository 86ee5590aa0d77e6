package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"

	"ecobot/persist/internal/backend"
)

// An exchange with the server costs both ends more than the look-ups in it. So a process has
// only a few reads under way, and those that arrive meanwhile share the next exchange.
const (
	readsAtOnce  = 2
	maxReadGroup = 32 // The records of a group, which may be worlds, are in memory together.
)

type pendingRead struct {
	channel backend.Channel
	names   []string

	version backend.Version
	stored  [][]byte
	err     error
}

// Read implements [backend.Database].
func (db *DB) Read(ch backend.Channel, names []string) (version backend.Version, found []backend.Record, err error) {
	r := &pendingRead{channel: ch, names: names}
	if db.reads.Do(r); r.err != nil {
		return 0, nil, r.err
	}
	for i, name := range names {
		found = append(found, recordOf(ch, name, r.stored[i]))
	}
	return r.version, found, nil
}

// readGroup fills in a group's versions and records, as they all stood at one moment.
func (db *DB) readGroup(group []*pendingRead) {
	var platforms, ids, names [][]byte
	var ends []int32 // Each read's names end there, in the list of all.
	for _, r := range group {
		platforms, ids = append(platforms, []byte(r.channel.Platform)), append(ids, []byte(r.channel.ID))
		names = append(names, bytesOf(r.names)...)
		ends = append(ends, int32(len(names)))
	}
	err := db.repeatable(func(ctx context.Context, conn *pgx.Conn) error {
		rows, _ := conn.Query(ctx, `
			SELECT coalesce((SELECT version FROM eco.versions WHERE platform = r.platform AND channel = r.id), 0),
			       ARRAY(SELECT (SELECT value FROM eco.records WHERE platform = r.platform AND channel = r.id AND name = wanted)
			             FROM unnest(($3::bytea[])[r.before + 1:r.last]) AS wanted)
			FROM unnest($1::bytea[], $2::bytea[], 0 || ($4::int[])[:cardinality($4) - 1], $4) AS r (platform, id, before, last)`,
			platforms, ids, names, ends)
		defer rows.Close()
		for i := 0; rows.Next(); i++ {
			if err := rows.Scan(&group[i].version, &group[i].stored); err != nil {
				return err
			}
		}
		return rows.Err()
	})
	for _, r := range group {
		r.err = err
	}
}
