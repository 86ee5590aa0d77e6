package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"ecobot/bot"
	"ecobot/persist"
	"ecobot/sim"
)

// grace is how long serve may take to stop. Docker kills after 10 s.
const grace = 9500 * time.Millisecond

type serveCommand struct {
	storeFlag
	Listen string `placeholder:"ADDR" help:"Serve /healthz, /readyz and /metrics there, such as 127.0.0.1:9090."`
	webFlags
}

func (serveCommand) Help() string { return tokenAdvice }

func (c *serveCommand) Run() error {
	bot.TuneRuntime()
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	if err := c.check(); err != nil {
		return err
	}
	platforms := findPlatforms(log)
	if len(platforms) == 0 {
		return sim.Errorf("There is no token. %s", tokenAdvice)
	}
	return within(interruptible(), grace, func(ctx context.Context) error { return c.serve(ctx, log, platforms) })
}

// within returns f's error, but waits only so long for it once ctx has ended.
// Leaving then loses nothing that was answered, since that is on disk.
func within(ctx context.Context, grace time.Duration, f func(context.Context) error) error {
	done := make(chan error, 2)
	go func() { done <- f(ctx) }()
	defer context.AfterFunc(ctx, func() {
		time.AfterFunc(grace, func() { done <- fmt.Errorf("stopped with work unfinished after %v", grace) })
	})()
	return <-done
}

func (c *serveCommand) serve(ctx context.Context, log *slog.Logger, platforms []platform) error {
	store, err := persist.Open(c.storeAddress())
	if err != nil {
		return err
	}
	defer store.Close()
	log.Info("starting", "version", currentVersion(), "store", store.String())

	defer serveAdmin(store, c.storeAddress(), log)()

	m := newMonitor(store, platforms)
	if c.Listen != "" {
		l, err := net.Listen("tcp", c.Listen)
		if err != nil {
			return fmt.Errorf("--listen needs a free address, such as 127.0.0.1:9090: %w", err)
		}
		defer serveHTTP(l, m.handler(ctx), log).Close()
		log.Info("serving health and metrics", "address", l.Addr().String())
	}
	config := bot.Config{Log: log, Observe: m.observe, Rules: rulesFolder()}
	var web *website
	if c.Web != "" {
		if web, err = openWebsite(c.Web, c.PublicURL, log); err != nil {
			return err
		}
		defer web.close()
		config.ScreenURL = web.link
	}
	b := bot.New(store, config)
	if web != nil {
		web.serve(b)
	}
	for _, p := range platforms {
		if p.mount == nil {
			continue
		}
		if err := p.mount(b, web); err != nil {
			return err
		}
	}
	defer context.AfterFunc(ctx, func() { log.Info("stopping once accepted work is done") })()
	return runPlatforms(ctx, b, platforms, m, log)
}

// serveAdmin lets backup and doctor reach a store that this process has to itself.
func serveAdmin(store *persist.Store, address string, log *slog.Logger) (stop func()) {
	if !store.Shared() { // They open a shared store themselves.
		l, err := listenAdmin(address)
		if err == nil {
			server := serveHTTP(l, adminHandler(store), log)
			return func() { server.Close() }
		}
		log.Warn("no admin socket, so backup and doctor will need this process stopped", "error", err)
	}
	return func() {}
}

// runPlatforms runs each platform until ctx ends. One that gives up leaves the
// others running; it is an error only if none is left.
func runPlatforms(ctx context.Context, b *bot.Bot, platforms []platform, m *monitor, log *slog.Logger) error {
	var running sync.WaitGroup
	for _, p := range platforms {
		running.Go(func() {
			ready := m.ready[p.name].Store
			defer ready(false)
			if err := p.run(ctx, b, ready); err != nil {
				log.Error("gave up", "platform", p.name, "error", err)
			}
		})
	}
	running.Wait()
	if ctx.Err() == nil {
		return sim.Errorf("No platform is left running. `eco doctor` checks the set-up.")
	}
	return nil
}

// serveHTTP serves until the server is closed.
func serveHTTP(l net.Listener, h http.Handler, log *slog.Logger) *http.Server {
	server := &http.Server{
		Handler:           h,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	go func() {
		if err := server.Serve(l); !errors.Is(err, http.ErrServerClosed) {
			log.Error("stopped listening", "address", l.Addr().String(), "error", err)
		}
	}()
	return server
}
