package storetest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Pooler starts PgBouncer in front of the database at a URL, with lines of settings such
// as "pool_mode = session", and returns the URL that leads through it.
func Pooler(t testing.TB, url string, settings ...string) string {
	t.Helper()
	program := os.Getenv("ECO_TEST_PGBOUNCER")
	if program == "" {
		t.Skip("ECO_TEST_PGBOUNCER names no program")
	}
	server, err := pgx.ParseConfig(url)
	must(t, err)
	database := fmt.Sprintf("host=%s port=%d dbname=%s user=%s", server.Host, server.Port, server.Database, server.User)
	if server.Password != "" {
		database += " password='" + strings.ReplaceAll(server.Password, "'", "''") + "'"
	}
	dir := serversFolder(t)
	config := fmt.Sprintf("[databases]\neco = %s\n[pgbouncer]\nunix_socket_dir = %s\nlisten_port = 6432\nauth_type = any\n%s\n", database, dir, strings.Join(settings, "\n"))
	must(t, os.WriteFile(filepath.Join(dir, "pgbouncer.ini"), []byte(config), 0o600))

	cmd := exec.CommandContext(t.Context(), program, "pgbouncer.ini")
	if os.Geteuid() == 0 { // It refuses to run as root.
		must(t, exec.Command("chown", "-R", "postgres", dir).Run())
		cmd.Args = append(cmd.Args, "--user=postgres")
	}
	var log strings.Builder
	cmd.Dir, cmd.Stderr = dir, &log
	must(t, cmd.Start())
	t.Cleanup(func() {
		if _ = cmd.Wait(); t.Failed() { // The end of the test's context has killed it.
			t.Logf("PgBouncer logged:\n%s", &log)
		}
	})
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		if conn, err := net.Dial("unix", filepath.Join(dir, ".s.PGSQL.6432")); err == nil {
			must(t, conn.Close())
			return "postgres://eco@/eco?port=6432&host=" + dir
		} else if time.Since(start) > time.Minute {
			t.Fatal(err)
		}
	}
}
