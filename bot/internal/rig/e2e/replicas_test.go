//go:build linux || darwin

package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakeslack"
	"ecobot/bot/internal/rig/storetest"
)

// replicas are `eco serve` processes on one database.
type replicas struct {
	t        *testing.T
	service  fake.Service
	env      []string
	procs    [3]*exec.Cmd
	webs     [3]*url.URL // webs are where each listens for browsers.
	monitors [3]string   // monitors are where each serves /readyz.
	logs     string      // logs is a folder with the log of every process that was started.
}

// runsProcesses begins a test that has replicas.
func runsProcesses(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts many processes")
	}
	t.Parallel()
}

// newReplicas starts none yet. Later variables in env replace the service's own.
func newReplicas(t *testing.T, database string, service fake.Service, env ...string) *replicas {
	r := &replicas{t: t, service: service, env: slices.Concat(service.Env(), env, []string{"ECO_DB=" + database}), logs: t.TempDir()}
	t.Cleanup(func() {
		forbidden := regexp.MustCompile(storetest.Password + "|" + slackKey + "|secret|panic")
		paths, _ := filepath.Glob(filepath.Join(r.logs, "*"))
		for _, path := range paths {
			if log, err := os.ReadFile(path); err != nil || forbidden.Match(log) || t.Failed() {
				t.Errorf("a process logged (%v):\n%s", err, log)
			}
		}
	})
	return r
}

// startOnSlack starts three, to which the fake gives its events in turn.
func startOnSlack(t *testing.T, database string, env ...string) (*replicas, *fakeslack.Server) {
	slack := fakeslack.New(t, fake.Loopback)
	slack.Unlimit()
	r := newReplicas(t, database, slack, env...)
	for i := range r.procs {
		r.start(i)
	}
	return r, slack
}

// start returns once a process is ready.
func (r *replicas) start(i int) {
	log, err := os.CreateTemp(r.logs, "")
	check(r.t, err)
	defer log.Close()
	cmd := eco(r.t, "serve", "--listen", "127.0.0.1:0", "--web", "127.0.0.1:0", "--public-url", fakeslack.PublicURL)
	cmd.Env, cmd.Stderr = append(cmd.Env, r.env...), log
	check(r.t, cmd.Start())
	r.t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	r.procs[i] = cmd
	r.await("a process is listening", func() bool {
		text, _ := os.ReadFile(log.Name())
		found := addresses.FindStringSubmatch(string(text))
		if found != nil {
			r.monitors[i], r.webs[i] = "http://"+found[1], &url.URL{Scheme: "http", Host: found[2]}
		}
		return found != nil
	})
	r.awaitReady(i)
}

func (r *replicas) awaitReady(i int) {
	r.await("a process is ready", func() bool {
		response, err := http.Get(r.monitors[i] + "/readyz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
}

var addresses = regexp.MustCompile(`(?s)metrics" address=(\S+)\n.*listening=(\S+) `)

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
		log := r.service.Log()
		for _, m := range log.Since(max(log.Len()-10, 0)) {
			r.t.Logf("%s: %.100q", m.Channel, m.Text)
		}
		r.t.Fatalf("gave up waiting until %s", what)
	}
}

// ask sends a command from a new host, and returns the first answer that matches, and the match.
// As a person would, it tries again if a process has yet to find the database after an outage.
func (r *replicas) ask(channel, command, answer string) (found fake.Message, match []string) {
	r.t.Helper()
	seen := r.service.Log().Len()
	place := channel[:strings.Index(channel, ":")+1] // A host is of the channel's workspace.
	host, pattern := fmt.Sprint(place, "teacher", seen), regexp.MustCompile(answer)
	r.service.MakeHost(host)
	r.service.Slash(host, channel, command)
	r.await(fmt.Sprintf("%q is answered in %s", command, channel), func() bool {
		for _, found = range r.service.Log().Since(seen) {
			if seen++; found.Channel != channel {
				continue
			}
			if match = pattern.FindStringSubmatch(found.Text); match != nil {
				return true
			}
			if found.Only == host && strings.Contains(found.Text, "cannot reach its database") {
				time.Sleep(time.Second)
				r.service.Slash(host, channel, command)
			}
		}
		return false
	})
	return found, match
}

var boardStep = regexp.MustCompile(`world · step ([\d,]+)`)

func stepOf(match []string) int {
	n, _ := strconv.Atoi(strings.ReplaceAll(match[1], ",", ""))
	return n
}

// step returns the step that a channel's world is at.
func (r *replicas) step(channel string) int {
	r.t.Helper()
	_, match := r.ask(channel, "show", boardStep.String())
	return stepOf(match)
}
