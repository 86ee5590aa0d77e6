package main

import (
	"errors"
	"log/slog"
	"os"
	"sync"

	"ecobot/bot"
	"ecobot/bot/terminal"
	"ecobot/persist"
)

// usualWeb is where chat serves screens without --web. A fixed port keeps a link good
// after a restart.
const usualWeb = "127.0.0.1:8326"

type chatCommand struct {
	storeFlag
	Files string `default:"eco-files" placeholder:"DIR" help:"Where pictures and other attachments are saved (${default})."`
	webFlags
}

func (c *chatCommand) Run() error {
	bot.TuneRuntime()
	if err := c.check(); err != nil {
		return err
	}
	store, err := persist.Open(c.storeAddress())
	if err != nil {
		return err
	}
	return errors.Join(c.chat(store), store.Close())
}

func (c *chatCommand) chat(store *persist.Store) error {
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	screens := &lazyScreens{flags: c.webFlags, log: log}
	screens.bot = bot.New(store, bot.Config{Log: log, ScreenURL: screens.link, Rules: rulesFolder()})
	defer screens.close()
	if c.Web != "" {
		if _, err := screens.open(); err != nil {
			return err
		}
	}
	return terminal.Run(interruptible(), screens.bot, terminal.Config{In: os.Stdin, Out: os.Stdout, Files: c.Files})
}

// lazyScreens serves a bot's screens from when they are first wanted, so that a chat
// that never asks for one opens no socket.
type lazyScreens struct {
	flags webFlags
	log   *slog.Logger
	bot   *bot.Bot

	mu  sync.Mutex // guards web
	web *website
}

func (s *lazyScreens) open() (web *website, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.web != nil {
		return s.web, nil
	}
	if s.flags.Web != "" {
		web, err = openWebsite(s.flags.Web, s.flags.PublicURL, s.log)
	} else if web, err = openWebsite(usualWeb, "", s.log); err != nil {
		web, err = openWebsite("127.0.0.1:0", "", s.log)
	}
	if err == nil {
		web.serve(s.bot)
		s.web = web
	}
	return web, err
}

func (s *lazyScreens) link() (string, error) {
	web, err := s.open()
	if err != nil {
		return "", err
	}
	return web.link()
}

func (s *lazyScreens) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.web != nil {
		s.web.close()
	}
}
