package main

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"ecobot/bot"
	"ecobot/bot/terminal"
	"ecobot/persist"
)

func wantAll(t *testing.T, text string, want ...string) {
	t.Helper()
	for _, w := range want {
		if !strings.Contains(text, w) {
			t.Errorf("%q is missing from:\n%s", w, text)
		}
	}
}

func wantPage(t *testing.T, url string, status int, want ...string) {
	t.Helper()
	response, err := http.Get(url)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	if response.StatusCode != status {
		t.Errorf("%s answered %s, want %d", url, response.Status, status)
	}
	wantAll(t, string(body), want...)
}

func TestHealthAndMetricsFollowTheBot(t *testing.T) {
	path := filepath.Join(t.TempDir(), "eco.db")
	store, err := persist.Open(path)
	must(t, err)
	defer store.Close()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()

	var origin string
	platforms := []platform{{name: "terminal", run: func(ctx context.Context, b *bot.Bot, ready func(bool)) error {
		wantPage(t, origin+"/readyz", http.StatusServiceUnavailable, "terminal: not ready")
		ready(true)
		wantPage(t, origin+"/readyz", http.StatusOK, "terminal: ready")
		lesson := strings.NewReader("new predator seed=1\nstep\nstep\nstep 0\n")
		err := terminal.Run(ctx, b, terminal.Config{In: lesson, Out: io.Discard})
		wantPage(t, origin+"/metrics", http.StatusOK,
			`eco_requests_total{command="step",outcome="ok",platform="terminal"} 2`,
			`eco_requests_total{command="step",outcome="refused",platform="terminal"} 1`,
			`eco_request_duration_seconds_count{command="new",platform="terminal"} 1`,
			`eco_platform_ready{platform="terminal"} 1`, "\neco_store_bytes ", "\ngo_goroutines ")
		stop()
		wantPage(t, origin+"/readyz", http.StatusServiceUnavailable)
		wantPage(t, origin+"/healthz", http.StatusOK)
		return err
	}}}
	m := newMonitor(store, platforms)
	server := httptest.NewServer(m.handler(ctx))
	defer server.Close()
	origin = server.URL
	must(t, runPlatforms(ctx, bot.New(store, bot.Config{Observe: m.observe}), platforms, m, slog.New(slog.DiscardHandler)))
}

func TestStoppingWaitsForWorkButNotForEver(t *testing.T) {
	for _, work := range []time.Duration{8 * time.Second, time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			signalled, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			start := time.Now()
			err := within(signalled, grace, func(ctx context.Context) error {
				<-ctx.Done()
				time.Sleep(work)
				return nil
			})
			if took := time.Since(start) - time.Minute; took < 8*time.Second || took >= 10*time.Second || (err == nil) != (work < grace) {
				t.Errorf("with %v of work it stopped after %v: %v", work, took, err)
			}
			time.Sleep(work)
		})
	}
}
