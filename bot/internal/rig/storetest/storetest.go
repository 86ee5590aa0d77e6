// Package storetest gives tests a store of either kind. Those that need PostgreSQL
// are skipped unless the environment says where to find it:
//
//	ECO_TEST_POSTGRES      the URL of a server on which the user may create databases
//	ECO_TEST_POSTGRES_BIN  the folder of initdb and pg_ctl, for tests that stop a server
//	ECO_TEST_PGBOUNCER     the program pgbouncer, for tests behind a pooler
package storetest

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// File returns a path at which there is no store yet.
func File(t testing.TB) string { return filepath.Join(t.TempDir(), "eco.db") }

// Unpack returns the path of a new store, which is a copy of a gzipped one.
func Unpack(t testing.TB, gzipped string) string {
	t.Helper()
	packed, err := os.ReadFile(gzipped)
	if err != nil {
		t.Fatal(err)
	}
	z, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(z)
	path := File(t)
	if err := errors.Join(err, os.WriteFile(path, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// Postgres returns the URL of an empty database, which is dropped when the test ends.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv("ECO_TEST_POSTGRES")
	if server == "" {
		t.Skip("ECO_TEST_POSTGRES names no PostgreSQL server")
	}
	u, err := url.Parse(server)
	if err != nil {
		t.Fatal("ECO_TEST_POSTGRES is not a URL")
	}
	name := "eco_test_" + strings.ToLower(rand.Text())
	Exec(t, server, "CREATE DATABASE "+name)
	t.Cleanup(func() { Exec(t, server, "DROP DATABASE "+name+" WITH (FORCE)") })
	u.Path = "/" + name
	return u.String()
}

// NeverTimeOut keeps a database from ending the session that holds a process's locks,
// however long that is silent. It hides the function with which the session asks for that.
func NeverTimeOut(t testing.TB, url string) {
	t.Helper()
	Exec(t, url, `
		CREATE FUNCTION public.set_config(text, text, boolean) RETURNS text LANGUAGE sql AS 'SELECT $2';
		DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET search_path = public, pg_catalog', current_database()); END $$`)
}

// Exec runs SQL in the database at a URL.
func Exec(t testing.TB, url, sql string) {
	t.Helper()
	ctx := context.WithoutCancel(t.Context()) // That has ended by the time of a clean-up.
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, sql); err != nil {
		t.Fatal(err)
	}
}
