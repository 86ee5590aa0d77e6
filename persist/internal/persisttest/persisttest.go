// Package persisttest gives persist's own tests a store of either kind. Those that need
// PostgreSQL are skipped unless ECO_TEST_POSTGRES holds the URL of a server on which the
// user may create databases.
package persisttest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Each runs a test once for each kind of store, with the address of a new one.
func Each(t *testing.T, test func(t *testing.T, address string)) {
	t.Run("bbolt", func(t *testing.T) { test(t, File(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// File returns a path at which there is no store yet.
func File(t testing.TB) string { return filepath.Join(t.TempDir(), "eco.db") }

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
