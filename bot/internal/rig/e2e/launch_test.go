package e2e

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"ecobot/bot/chat"

	"ecobot/bot"
	"ecobot/bot/discord"
	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakediscord"
	"ecobot/bot/internal/rig/fake/fakeslack"
	"ecobot/bot/slack"
	"ecobot/persist"
)

// patience is how long a test waits for a process that should answer in a moment.
const patience = 3 * time.Minute

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tempStore(t testing.TB) string { return filepath.Join(t.TempDir(), "eco.db") }

// newService returns a fake that a bot in any process can reach.
func newService(t testing.TB, platform string) fake.Service {
	return newServiceOn(t, platform, fake.Loopback)
}

func newServiceOn(t testing.TB, platform string, network fake.Network) fake.Service {
	if platform == "discord" {
		return fakediscord.New(t, network)
	}
	return fakeslack.New(t, network)
}

// A runner is a way to run the bot.
type runner struct {
	network fake.Network
	// start returns once the bot is connected to the service. Its stop function may
	// be called twice.
	start func(t testing.TB, db string, service fake.Service) (stop func())
}

var (
	// These two are for tests in fake.Simulate. In the second, Slack's token comes through Add to Slack.
	simulated = runner{fake.InMemory, inProcess(withBotToken)}
	added     = runner{fake.InMemory, inProcess(withAddToSlack)}

	served = runner{fake.Loopback, asProcess}
)

// A slackSetUp gives a configuration its way into the fake's first workspace.
type slackSetUp func(testing.TB, *fakeslack.Server, *bot.Bot, *slack.Config)

func withBotToken(_ testing.TB, _ *fakeslack.Server, _ *bot.Bot, cfg *slack.Config) {
	cfg.BotToken = fakeslack.BotToken
}

const slackKey = "0123456789abcdef0123456789abcdef"

func withAddToSlack(t testing.TB, s *fakeslack.Server, b *bot.Bot, cfg *slack.Config) {
	cfg.ClientID, cfg.ClientSecret, cfg.Key = fakeslack.ClientID, fakeslack.ClientSecret, slackKey
	pages, err := slack.InstallPages(b, *cfg, fakeslack.PublicURL)
	if err != nil {
		t.Error(err)
		return
	}
	s.NewBrowser(pages).Add("")
}

// inProcess starts bots that the race detector can see into.
func inProcess(setUp slackSetUp) func(testing.TB, string, fake.Service) (stop func()) {
	return func(t testing.TB, db string, service fake.Service) func() {
		up := make(chan struct{})
		once := sync.OnceFunc(func() { close(up) })
		ready := func(is bool) {
			if is {
				once()
			}
		}
		stop := launch(t, db, func(ctx context.Context, b *bot.Bot) error {
			defer once()
			if s, ok := service.(*fakediscord.Server); ok {
				return discord.Run(ctx, b, discord.Config{Token: fakediscord.Token, API: s.URL, Dial: s.Dial, Log: testLog(t), Ready: ready})
			}
			s := service.(*fakeslack.Server)
			cfg := slack.Config{AppToken: fakeslack.AppToken, API: s.URL, Dial: s.Dial, Log: testLog(t), Ready: ready}
			setUp(t, s, b, &cfg)
			return slack.Run(ctx, b, cfg)
		})
		select {
		case <-up:
		case <-time.After(service.Log().Network.Timeout()):
			stop()
			t.Fatal("the adapter never became ready")
		}
		service.AwaitBot()
		return stop
	}
}

// launch runs an adapter on a bot of its own, in which no request may fail.
func launch(t testing.TB, db string, adapter func(context.Context, *bot.Bot) error) (stop func()) {
	store, err := persist.OpenUnsynced(db)
	check(t, err)
	b := bot.New(store, bot.Config{Log: testLog(t), ScreenURL: screenURL, Features: featuresWithToy(), Observe: func(e chat.Event) {
		if e.Outcome == "failed" {
			t.Errorf("a request failed: %+v", e)
		}
	}})
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- adapter(ctx, b) }()
	return sync.OnceFunc(func() {
		cancel()
		check(t, <-ended)
		check(t, store.Close())
	})
}

func screenURL() (string, error) { return "https://eco.example/_a_", nil } // with signs that are markup in chat

func testLog(t testing.TB) *slog.Logger {
	return slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
}

// asProcess starts the real `eco serve`, which it stops as a service
// manager would.
func asProcess(t testing.TB, db string, service fake.Service) (stop func()) {
	var stderr strings.Builder
	cmd := eco(t, "serve", "--db", db)
	cmd.Env, cmd.Stderr = append(cmd.Env, service.Env()...), &stderr
	check(t, cmd.Start())
	stop = sync.OnceFunc(func() {
		check(t, cmd.Process.Signal(syscall.SIGTERM))
		defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
		if err := cmd.Wait(); err != nil {
			t.Errorf("after SIGTERM, want exit status 0; got %v, after:\n%s", err, &stderr)
		}
	})
	t.Cleanup(stop)
	service.AwaitBot()
	return stop
}

// eco returns a command that has none of the developer's own tokens.
func eco(t testing.TB, args ...string) *exec.Cmd {
	path, err := binary()
	check(t, err)
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.Env = t.TempDir(), []string{"SYSTEMROOT=" + os.Getenv("SYSTEMROOT")} // which Windows needs
	return cmd
}

var buildDir string

var binary = sync.OnceValues(func() (path string, err error) {
	if path := os.Getenv("ECO_BINARY"); path != "" {
		return filepath.Abs(path)
	}
	if buildDir, err = os.MkdirTemp("", "eco"); err != nil {
		return "", err
	}
	path = filepath.Join(buildDir, "eco.exe")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, "ecobot/cmd/eco").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return path, nil
})

func TestMain(m *testing.M) {
	m.Run()
	os.RemoveAll(buildDir)
}
