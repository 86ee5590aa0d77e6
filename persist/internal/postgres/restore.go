package postgres

import (
	"context"
	"fmt"
	"iter"

	"github.com/jackc/pgx/v5"

	"ecobot/persist/internal/backend"
)

// Restore fills a database that has no records, in one transaction.
func Restore(url string, contents backend.Contents) error {
	db, err := Open(url, true)
	if err != nil {
		return err
	}
	defer db.Close()
	return db.longTransaction(pgx.TxOptions{}, func(ctx context.Context, tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `LOCK eco.versions, eco.records IN EXCLUSIVE MODE`); err != nil {
			return err
		}
		var used bool
		if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM eco.records)`).Scan(&used); err != nil {
			return err
		} else if used {
			return fmt.Errorf("the store %s is %w", db, backend.ErrNotEmpty)
		}
		_, err := tx.Exec(ctx, `DELETE FROM eco.alarms`)
		if err != nil {
			return err
		}
		err = copyIn(ctx, tx, pgx.Identifier{"eco", "records"}, []string{"platform", "channel", "name", "value"}, contents.Records,
			func(r backend.StoredRecord) []any {
				return []any{[]byte(r.Channel.Platform), []byte(r.Channel.ID), []byte(r.Name), r.Stored}
			})
		if err != nil {
			return err
		}
		err = copyIn(ctx, tx, pgx.Identifier{"eco", "alarms"}, []string{"platform", "channel", "due"}, contents.Alarms,
			func(a backend.Alarm) []any {
				return []any{[]byte(a.Channel.Platform), []byte(a.Channel.ID), nanosOf(a.At)}
			})
		if err != nil {
			return err
		}
		// A process that read a channel while it was empty must not commit over it.
		_, err = tx.Exec(ctx, `
			INSERT INTO eco.versions AS v SELECT DISTINCT platform, channel, 1 FROM eco.records
				ON CONFLICT (platform, channel) DO UPDATE SET version = v.version + 1;
			ANALYZE eco.versions, eco.records, eco.alarms`)
		return err
	})
}

// copyIn sends items to a table. It reads them on the caller's goroutine, since that
// is where a crash on a damaged page of a backup is turned into an error.
func copyIn[T any](ctx context.Context, tx pgx.Tx, table pgx.Identifier, columns []string, items iter.Seq2[T, error], row func(T) []any) error {
	const pieceRows, pieceBytes = 10_000, 8 << 20
	var rows [][]any
	size := 0
	send := func() error {
		_, err := tx.CopyFrom(ctx, table, columns, pgx.CopyFromRows(rows))
		rows, size = nil, 0
		return err
	}
	for item, err := range items {
		if err != nil {
			return err
		}
		rows = append(rows, row(item))
		for _, column := range rows[len(rows)-1] {
			if data, ok := column.([]byte); ok {
				size += len(data)
			}
		}
		if len(rows) == pieceRows || size >= pieceBytes {
			if err := send(); err != nil {
				return err
			}
		}
	}
	return send()
}
