package postgres

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5"

	"ecobot/persist/internal/backend"
)

// The nth file, in order of name, takes the schema from version n-1 to n. A released
// one never changes. During a rolling upgrade the previous release is still running, so a
// new file must either leave it working or shut it out.
//
//go:embed migrations/*.sql
var migrations embed.FS

// A noStoreError is an [fs.ErrNotExist] that does not speak of a file.
type noStoreError struct{}

func (noStoreError) Error() string { return "that database has no store yet" }
func (noStoreError) Unwrap() error { return fs.ErrNotExist }

// oldestServer is the first version of PostgreSQL that has idle_session_timeout.
const oldestServer = 14

// migrate brings the schema up to date in one transaction. Of processes that start
// together, one does the work while the others wait.
func (db *DB) migrate(create bool) error {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	conn, err := db.connect()
	if err != nil {
		return err
	}
	defer hangUp(conn)
	ctx := db.open
	return classify(conn, pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, hashOf("schema", "")); err != nil {
			return err
		}
		version, err := schemaVersion(ctx, tx)
		switch {
		case err != nil || version == len(files):
			return err
		case version > len(files):
			return fmt.Errorf("it is %w (it has schema %d, and this one reads %d): upgrade eco, or restore a backup made by this version",
				backend.ErrNewer, version, len(files))
		case version == 0 && !create:
			return noStoreError{}
		case version == 0:
			if err := createSchema(ctx, tx); err != nil {
				return err
			}
		}
		for _, name := range files[version:] {
			script, err := migrations.ReadFile(name)
			if err != nil {
				return err
			}
			if _, err := tx.Exec(ctx, string(script)); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		_, err = tx.Exec(ctx, `UPDATE eco.schema_version SET version = $1`, len(files))
		return err
	}))
}

// schemaVersion returns 0 for a database that has no store.
func schemaVersion(ctx context.Context, tx pgx.Tx) (version int, err error) {
	var server int
	var ours, used bool
	err = tx.QueryRow(ctx, `
		SELECT current_setting('server_version_num')::int / 10000,
		       EXISTS (SELECT FROM pg_tables WHERE schemaname = 'eco' AND tablename = 'schema_version'),
		       EXISTS (SELECT FROM pg_tables WHERE schemaname = 'eco')`).Scan(&server, &ours, &used)
	switch {
	case err != nil:
	case server < oldestServer:
		err = fmt.Errorf("the server is PostgreSQL %d, and eco needs %d or later", server, oldestServer)
	case ours:
		err = tx.QueryRow(ctx, `SELECT version FROM eco.schema_version`).Scan(&version)
	case used:
		err = fmt.Errorf(`it is %w (its schema "eco" has another program's tables), and has been left as it is: name another database`, backend.ErrForeign)
	}
	return version, err
}

// createSchema uses a schema that an administrator has made, if there is one, since
// even CREATE SCHEMA IF NOT EXISTS needs the right to create.
func createSchema(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `
		DO $$ BEGIN IF to_regnamespace('eco') IS NULL THEN CREATE SCHEMA eco; END IF; END $$;
		CREATE TABLE eco.schema_version AS SELECT 0 AS version`)
	if err != nil {
		return errors.Join(err, errors.New(`make this user the owner of the database, or of a schema "eco" in it`))
	}
	return nil
}
