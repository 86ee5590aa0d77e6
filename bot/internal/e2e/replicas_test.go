//go:build linux || darwin

package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"ecobot/bot/internal/fake"
	"ecobot/bot/internal/fake/fakeslack"
	"ecobot/persist/persisttest"
)

// replicas are three `eco serve` processes on one database. The fake Slack gives
// each event to any one of them.
type replicas struct {
	t     *testing.T
	url   string
	slack *fakeslack.Server
	procs [3]*exec.Cmd
	logs  string // logs is a folder with the log of every process that was started.
}

func startReplicas(t *testing.T, url string) *replicas {
	r := &replicas{t: t, url: url, slack: fakeslack.New(t, fake.Loopback), logs: t.TempDir()}
	r.slack.Unlimit()
	t.Cleanup(func() {
		paths, _ := filepath.Glob(filepath.Join(r.logs, "*"))
		for _, path := range paths {
			log, err := os.ReadFile(path)
			if err != nil || strings.Contains(string(log), persisttest.Password) || strings.Contains(string(log), "panic") || t.Failed() {
				t.Errorf("a process logged (%v):\n%s", err, log)
			}
		}
	})
	for i := range r.procs {
		r.start(i)
	}
	return r
}

// start returns once a process has connected to Slack.
func (r *replicas) start(i int) {
	log, err := os.CreateTemp(r.logs, "")
	check(r.t, err)
	defer log.Close()
	cmd := eco(r.t, "serve", "--listen", "127.0.0.1:0")
	cmd.Env, cmd.Stderr = append(append(cmd.Env, r.slack.Env()...), "ECO_DB="+r.url), log
	check(r.t, cmd.Start())
	r.t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	r.procs[i] = cmd
	r.awaitReady(log.Name())
}

func (r *replicas) awaitReady(logPath string) {
	r.await("a process is ready", func() bool {
		log, _ := os.ReadFile(logPath)
		address := regexp.MustCompile(`metrics" address=(\S+)\n`).FindSubmatch(log)
		if address == nil {
			return false
		}
		response, err := http.Get("http://" + string(address[1]) + "/readyz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
}

func (r *replicas) signal(i int, s syscall.Signal) { check(r.t, r.procs[i].Process.Signal(s)) }

func (r *replicas) kill(i int) {
	r.signal(i, syscall.SIGKILL)
	_ = r.procs[i].Wait()
}

// stop ends a process as a service manager would.
func (r *replicas) stop(i int) {
	r.signal(i, syscall.SIGTERM)
	check(r.t, r.procs[i].Wait())
}

func (r *replicas) await(what string, happened func() bool) {
	r.t.Helper()
	if !fake.Eventually(patience, happened) {
		log := r.slack.Log()
		r.t.Fatalf("gave up waiting until %s. The last messages were %+v", what, log.Since(max(log.Len()-5, 0)))
	}
}
