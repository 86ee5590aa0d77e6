//go:build linux

package main

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"ecobot/persist/persisttest"
)

func TestMoveIntoPostgreSQLAndOut(t *testing.T) {
	url := persisttest.Postgres(t)
	s := newSite(t, unavailable, unavailable)
	s.env = []string{"ECO_DB=" + url}
	s.run("", "doctor", exitFault, "ok   The database answers, and has no store yet")
	s.run("", "backup out.db", exitFault, "has no store yet")

	s.run("new predator seed=7\nstep 4\n", "chat --db first.db", exitOK)
	s.run("", "backup in.db --db first.db", exitOK)
	s.run("", "restore in.db", exitOK, "Restored 1 channel to postgres://")
	s.run("", "restore in.db", exitFault, "is not empty")
	s.run("step\n", "chat", exitOK, "step 5 · seed 7")
	s.run("", "doctor", exitFault, "ok   Read postgres://", "channels 1,")

	s.run("", "backup out.db", exitOK, "Copied postgres://")
	s.run("", "restore out.db --db last.db", exitOK)
	s.run("step\nundo 3\n", "chat --db last.db", exitOK, "step 6 · seed 7", "step 0 · seed 7")
}

func TestServeIsNotReadyWhileTheDatabaseIsAway(t *testing.T) {
	database := persisttest.NewServer(t)
	s := newSite(t, unavailable, unavailable)
	serve, origin := s.serveOn(database.URL, "")
	awaitMetric := func(line string) {
		t.Helper()
		if !eventually(func() bool { return strings.Contains(getPage(t, origin+"/metrics"), line) }) {
			t.Fatalf("the metrics never said %q", line)
		}
	}
	awaitMetric("\neco_store_ready 1")
	database.Crash()
	awaitMetric("\neco_store_ready 0")
	wantPage(t, origin+"/readyz", http.StatusServiceUnavailable, "store: not ready")
	wantPage(t, origin+"/healthz", http.StatusOK)
	database.Start()
	awaitMetric("\neco_store_ready 1")
	if page := getPage(t, origin+"/readyz"); strings.Contains(page, "store") {
		t.Errorf("after the outage /readyz says %q", page)
	}
	must(t, serve.Process.Signal(syscall.SIGTERM))
	must(t, serve.Wait())

	files, err := filepath.Glob(filepath.Join(s.dir, "*"))
	must(t, err)
	log, err := os.ReadFile(files[0])
	must(t, err)
	if len(files) != 1 || !strings.Contains(string(log), "postgres://eco@") || strings.Contains(string(log), persisttest.Password) {
		t.Errorf("serve left %q, and logged:\n%s", files, log)
	}
}

func getPage(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return string(body)
}
