package postgres

import (
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/boltdb"
	"ecobot/persist/internal/codec"
)

// Backup implements [backend.Database].
func (db *DB) Backup(w io.Writer) error {
	dir, err := os.MkdirTemp("", "eco-backup")
	if err != nil {
		return fmt.Errorf("a backup is built in the folder that TMPDIR names: %w", err)
	}
	defer os.RemoveAll(dir)
	return boltdb.WriteBackup(w, filepath.Join(dir, "eco.db"), func(use func(backend.Contents) error) error {
		err := db.longTransaction(oneMoment, func(ctx context.Context, tx pgx.Tx) error { return use(contentsOf(ctx, tx)) })
		if err != nil {
			return fmt.Errorf("copying the store %s: %w", db, err)
		}
		return nil
	})
}

// Check implements [backend.Database].
func (db *DB) Check() (r backend.Report, err error) {
	err = db.longTransaction(oneMoment, func(ctx context.Context, tx pgx.Tx) error {
		var last backend.Channel
		for record, err := range contentsOf(ctx, tx).Records {
			if err != nil {
				return err
			}
			if record.Channel != last || r.Records == 0 {
				last = record.Channel
				r.Channels++
			}
			key := codec.RecordKey(record.Channel, record.Name)
			value := codec.Verify(key, record.Stored)
			r.Records++
			r.Bytes += int64(len(key) + len(value))
			if value == nil {
				r.Damaged = append(r.Damaged, record.Channel)
			}
		}
		r.Unsafe, err = collect[string](tx.Query(ctx, `SELECT name FROM pg_settings WHERE name = 'fsync' AND setting = 'off'`))
		return err
	})
	r.Damaged = slices.Compact(r.Damaged)
	return r, err
}

var oneMoment = pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}

// longTransaction runs f on a connection of its own, for as long as it takes.
func (db *DB) longTransaction(options pgx.TxOptions, f func(context.Context, pgx.Tx) error) error {
	conn, err := db.connect()
	if err != nil {
		return err
	}
	defer hangUp(conn)
	ctx := db.open
	return classify(conn, pgx.BeginTxFunc(ctx, conn, options, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = '10min'`); err != nil {
			return err
		}
		return f(ctx, tx)
	}))
}

// contentsOf returns what a transaction sees, for as long as it is open.
func contentsOf(ctx context.Context, tx pgx.Tx) backend.Contents {
	return backend.Contents{
		Records: stream(ctx, tx, `SELECT platform, channel, name, value FROM eco.records ORDER BY 1, 2, 3`,
			func(row pgx.Rows) (r backend.StoredRecord, err error) {
				var platform, id, name []byte
				err = row.Scan(&platform, &id, &name, &r.Stored)
				r.Channel, r.Name = backend.Channel{Platform: string(platform), ID: string(id)}, string(name)
				return r, err
			}),
		Alarms: stream(ctx, tx, `SELECT platform, channel, due FROM eco.alarms WHERE due IS NOT NULL ORDER BY 1, 2`,
			func(row pgx.Rows) (backend.Alarm, error) {
				var platform, id []byte
				var due int64
				err := row.Scan(&platform, &id, &due)
				return backend.Alarm{Channel: backend.Channel{Platform: string(platform), ID: string(id)}, At: time.Unix(0, due)}, err
			}),
	}
}

// stream yields a query's rows as they arrive.
func stream[T any](ctx context.Context, tx pgx.Tx, query string, scan func(pgx.Rows) (T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		rows, _ := tx.Query(ctx, query)
		defer rows.Close()
		for rows.Next() {
			if item, err := scan(rows); !yield(item, err) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			var none T
			yield(none, err)
		}
	}
}
