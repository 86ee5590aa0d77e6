package storetest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Password is that of a [Server]'s user. No log may hold it.
const Password = "correct-horse-battery"

// A Server is a PostgreSQL server on loopback that one test has to itself.
type Server struct {
	URL string

	t        testing.TB
	bin, dir string
	port     int
	running  bool
}

// NewServer starts a server, which is stopped and erased when the test ends.
func NewServer(t testing.TB) *Server {
	t.Helper()
	s := &Server{t: t, bin: os.Getenv("ECO_TEST_POSTGRES_BIN")}
	if s.bin == "" {
		t.Skip("ECO_TEST_POSTGRES_BIN names no folder of PostgreSQL's programs")
	}
	dir := serversFolder(t)
	s.dir = dir
	t.Cleanup(s.Crash)
	must(t, os.WriteFile(filepath.Join(dir, "password"), []byte(Password), 0o600))
	if os.Geteuid() == 0 {
		must(t, exec.Command("chown", "-R", "postgres", dir).Run())
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	s.port = free.Addr().(*net.TCPAddr).Port
	s.URL = fmt.Sprintf("postgres://eco:%s@127.0.0.1:%d/postgres", Password, s.port)
	s.run("initdb", "--username=eco", "--pwfile=password", "--auth=scram-sha-256", "--no-locale", "--no-sync")
	must(t, free.Close())
	s.Start()
	return s
}

// Start returns once the server takes connections. It does not flush its files, so
// it survives its own crash but would not survive the machine's.
func (s *Server) Start() {
	s.t.Helper()
	s.run("pg_ctl", "start", "--wait", "--log=log",
		fmt.Sprintf("--options=-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off", s.port))
	s.running = true
}

// Crash stops the server with no warning and no checkpoint.
func (s *Server) Crash() {
	s.t.Helper()
	if s.running {
		s.run("pg_ctl", "stop", "--wait", "--mode=immediate")
		s.running = false
	}
}

func (s *Server) run(program string, args ...string) {
	s.t.Helper()
	args = append([]string{filepath.Join(s.bin, program), "--pgdata=data"}, args...)
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root.
		args = append([]string{"runuser", "-u", "postgres", "--"}, args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = s.dir
	if out, err := cmd.CombinedOutput(); err != nil {
		s.t.Fatalf("%s: %v\n%s", program, err, out)
	}
}

// serversFolder makes a folder for a server that may run as another user, who could not
// enter the test's own.
func serversFolder(t testing.TB) string {
	dir, err := os.MkdirTemp("", "eco-server") //nolint:usetesting // see above
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	return dir
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
