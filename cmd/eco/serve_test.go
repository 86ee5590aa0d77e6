//go:build linux

package main

import (
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// A site is a folder in which to run the real binary.
type site struct {
	*testing.T
	dir string
	env []string
}

// newSite sets tokens for two platforms that do no more than answer every
// request in one way. The adapters' own tests have platforms that work.
func newSite(t *testing.T, discord, slack http.HandlerFunc) site {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), strings.Repeat("deep", 30)) // too deep for a socket's address
	must(t, os.MkdirAll(dir, 0o700))
	origin := func(h http.HandlerFunc) string {
		server := httptest.NewServer(h)
		t.Cleanup(server.Close)
		return server.URL
	}
	return site{t, dir, []string{
		"DISCORD_TOKEN=made-up", "ECO_DISCORD_API=" + origin(discord),
		"SLACK_BOT_TOKEN=xoxb-made-up", "SLACK_APP_TOKEN=xapp-made-up", "ECO_SLACK_API=" + origin(slack),
		"GORACE=atexit_sleep_ms=0",
	}}
}

func unavailable(w http.ResponseWriter, _ *http.Request) {
	w.WriteHeader(http.StatusServiceUnavailable)
}

func discordRefuses(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }

func slackRefuses(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, `{"ok":false,"error":"invalid_auth"}`)
}

func (s site) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.Context(), "eco", args...)
	cmd.Dir, cmd.Env = s.dir, s.env
	return cmd
}

// run runs eco to its end, and checks its exit status and output.
func (s site) run(input, args string, status int, want ...string) {
	s.Helper()
	cmd := s.command(strings.Fields(args)...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		s.Fatalf("eco %s: %v, want status %d:\n%s", args, err, status, out)
	}
	wantAll(s.T, string(out), want...)
}

// serve starts serve, and returns it with its address once its log has a pattern.
func (s site) serve(pattern string) (*exec.Cmd, string) {
	s.Helper()
	log, err := os.CreateTemp(s.dir, "log")
	must(s, err)
	defer log.Close()
	cmd := s.command("serve", "--listen", "127.0.0.1:0", "--db", filepath.Join(s.dir, "eco.db"))
	cmd.Stderr = log
	must(s, cmd.Start())
	var logged []byte
	var match [][]byte
	if !eventually(func() bool {
		logged, _ = os.ReadFile(log.Name())
		match = regexp.MustCompile(`(?s)address=(\S+)\n.*` + pattern).FindSubmatch(logged)
		return match != nil
	}) {
		s.Fatalf("serve never logged %q:\n%s", pattern, logged)
	}
	return cmd, "http://" + string(match[1])
}

func TestBackUpARunningServeAndRestore(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts many processes")
	}
	s := newSite(t, unavailable, unavailable)
	s.run("new predator seed=7\nstep 4\n", "chat", exitOK)
	s.run("", "backup old.db", exitOK)

	killed, _ := s.serve("") // which leaves its socket behind
	must(t, killed.Process.Kill())
	_ = killed.Wait()
	serve, _ := s.serve("")

	socket := filepath.Join(s.dir, "eco.db.sock")
	if info, err := os.Stat(socket); err != nil || info.Mode() != fs.ModeSocket|0o600 {
		t.Fatalf("the socket is %v, %v", info, err)
	}
	s.run("", "backup copy.db", exitOK)
	s.run("", "backup eco.db", exitFault, "the store itself")
	s.run("", "backup eco.db --db old.db", exitFault, "in use")
	s.run("", "chat", exitFault, "eco.db is in use by another process")
	s.run("", "serve", exitFault, "eco.db is in use by another process")
	s.env = []string{}
	s.run("", "doctor", exitFault, "channels 1,", "`eco serve` is running on it", "No token")

	must(t, serve.Process.Signal(syscall.SIGTERM))
	must(t, serve.Wait())
	if _, err := os.Stat(socket); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("after a clean stop the socket is still there: %v", err)
	}
	s.run("step 100\n", "chat", exitOK, "step 104 ")
	must(t, os.Rename(filepath.Join(s.dir, "copy.db"), filepath.Join(s.dir, "eco.db")))
	s.run("step\nundo 2\n", "chat", exitOK, "step 5 · seed 7", "step 0 · seed 7")
}

func TestOnePlatformOutlivesTheOther(t *testing.T) {
	s := newSite(t, unavailable, slackRefuses)
	serve, origin := s.serve("gave up.*SLACK_BOT_TOKEN")
	wantPage(t, origin+"/healthz", http.StatusOK, "ok")
	wantPage(t, origin+"/readyz", http.StatusServiceUnavailable, "slack: not ready")
	s.run("", "serve --db other.db --listen "+strings.TrimPrefix(origin, "http://"), exitFault, "--listen needs a free address")
	must(t, serve.Process.Signal(syscall.SIGTERM))
	must(t, serve.Wait())
}

func TestRefusedTokensAreNamed(t *testing.T) {
	s := newSite(t, discordRefuses, slackRefuses)
	s.run("", "serve", exitFault, "DISCORD_TOKEN", "SLACK_BOT_TOKEN", "No platform is left")
	s.run("", "doctor", exitFault, "discord\n  FIX ", "DISCORD_TOKEN", "slack\n  FIX ", "SLACK_BOT_TOKEN")
	s.env = slices.DeleteFunc(s.env, func(v string) bool { return strings.HasPrefix(v, "SLACK_APP_TOKEN=") })
	s.run("", "serve", exitFault, "SLACK_APP_TOKEN")
}
