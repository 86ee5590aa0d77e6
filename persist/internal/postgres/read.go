package postgres

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"math"
	"time"

	"github.com/jackc/pgx/v5"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/codec"
)

// recordOf verifies a stored value, which is nil if there is no record.
func recordOf(ch backend.Channel, name string, stored []byte) backend.Record {
	r := backend.Record{Name: name, Value: codec.Verify(codec.RecordKey(ch, name), stored)}
	if stored != nil && r.Value == nil {
		r.Err = fmt.Errorf("record %q of %s: %w", name, ch, backend.ErrDamaged)
	}
	return r
}

// underPrefix picks the records of the channel $1, $2 whose names are from $3 up to $4.
const underPrefix = ` FROM eco.records WHERE platform = $1 AND channel = $2 AND name >= $3 AND name < $4 ORDER BY name`

// prefixEnd is [backend.PrefixEnd] that always gives a bound. No key that an index
// can hold is as long as the one that it makes up.
func prefixEnd(prefix string) []byte {
	if end := backend.PrefixEnd(prefix); end != "" {
		return []byte(end)
	}
	return bytes.Repeat([]byte{0xff}, maxKey+1)
}

// Names implements [backend.Database].
func (db *DB) Names(ch backend.Channel, prefix string) (names []string, err error) {
	var found [][]byte
	err = db.repeatable(func(ctx context.Context, conn *pgx.Conn) (err error) {
		found, err = collect[[]byte](conn.Query(ctx, `SELECT name`+underPrefix, []byte(ch.Platform), []byte(ch.ID), []byte(prefix), prefixEnd(prefix)))
		return err
	})
	for _, name := range found {
		names = append(names, string(name))
	}
	return names, err
}

// Scan implements [backend.Database].
func (db *DB) Scan(ch backend.Channel, prefix string) (found []backend.Record, err error) {
	err = db.repeatable(func(ctx context.Context, conn *pgx.Conn) error {
		rows, _ := conn.Query(ctx, `SELECT name, value`+underPrefix, []byte(ch.Platform), []byte(ch.ID), []byte(prefix), prefixEnd(prefix))
		found, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (backend.Record, error) {
			var name, stored []byte
			err := row.Scan(&name, &stored)
			return recordOf(ch, string(name), stored), err
		})
		return err
	})
	return found, err
}

// Channels implements [backend.Database]. It hops from each channel to the next in
// the index, and so reads one entry of each.
func (db *DB) Channels(platform, prefix string) (found []backend.Channel, err error) {
	var ids [][]byte
	err = db.repeatable(func(ctx context.Context, conn *pgx.Conn) (err error) {
		ids, err = collect[[]byte](conn.Query(ctx, `
			WITH RECURSIVE hop (id) AS (
				SELECT (SELECT channel FROM eco.records WHERE platform = $1 AND channel >= $2 AND channel < $3 ORDER BY channel LIMIT 1)
				UNION ALL
				SELECT (SELECT channel FROM eco.records WHERE platform = $1 AND channel > id AND channel < $3 ORDER BY channel LIMIT 1)
				FROM hop WHERE id IS NOT NULL)
			SELECT id FROM hop WHERE id IS NOT NULL`, []byte(platform), []byte(prefix), prefixEnd(prefix)))
		return err
	})
	for _, id := range ids {
		found = append(found, backend.Channel{Platform: platform, ID: string(id)})
	}
	return found, err
}

// Alarms implements [backend.Database].
func (db *DB) Alarms(platform string) iter.Seq2[backend.Alarm, error] {
	const pageSize = 32
	type entry struct {
		Due     int64
		Channel []byte
	}
	return func(yield func(backend.Alarm, error) bool) {
		for from := (entry{math.MinInt64, []byte{}}); ; {
			var page []entry
			err := db.repeatable(func(ctx context.Context, conn *pgx.Conn) (err error) {
				rows, _ := conn.Query(ctx, `
					SELECT due, channel FROM eco.alarms
					WHERE platform = $1 AND due IS NOT NULL AND (due, channel) >= ($2, $3)
					ORDER BY due, channel LIMIT $4`, []byte(platform), from.Due, from.Channel, pageSize+1)
				page, err = pgx.CollectRows(rows, pgx.RowToStructByPos[entry])
				return err
			})
			if err != nil {
				yield(backend.Alarm{}, err)
				return
			}
			for _, e := range page[:min(len(page), pageSize)] {
				if !yield(backend.Alarm{Channel: backend.Channel{Platform: platform, ID: string(e.Channel)}, At: time.Unix(0, e.Due)}, nil) {
					return
				}
			}
			if len(page) <= pageSize {
				return
			}
			from = page[pageSize]
		}
	}
}

// Size implements [backend.Database].
func (db *DB) Size() (size int64, err error) {
	err = db.repeatable(func(ctx context.Context, conn *pgx.Conn) error {
		return conn.QueryRow(ctx, `
			SELECT sum(pg_total_relation_size(oid))::bigint FROM pg_class
			WHERE relnamespace = 'eco'::regnamespace AND relkind = 'r'`).Scan(&size)
	})
	return size, err
}

// collect returns the one column of a query's rows. The rows hold the query's error too.
func collect[T any](rows pgx.Rows, _ error) ([]T, error) { return pgx.CollectRows(rows, pgx.RowTo[T]) }

func bytesOf(texts []string) [][]byte {
	all := make([][]byte, len(texts))
	for i, text := range texts {
		all[i] = []byte(text)
	}
	return all
}

// nanosOf returns a time as it is stored, or nil for the zero time. One that is
// centuries away becomes the nearest that fits.
func nanosOf(t time.Time) *int64 {
	if t.IsZero() {
		return nil
	}
	return new(int64(t.Sub(time.Unix(0, 0))))
}
