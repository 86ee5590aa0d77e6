package main

import (
	"errors"
	"log/slog"
	"os"

	"ecobot/bot"
	"ecobot/bot/terminal"
	"ecobot/persist"
)

type chatCommand struct {
	storeFlag
	Files string `default:"eco-files" placeholder:"DIR" help:"Where pictures and other attachments are saved (${default})."`
}

func (c *chatCommand) Run() error {
	limitMemory()
	store, err := persist.Open(c.storeAddress())
	if err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	err = terminal.Run(interruptible(), bot.New(store, bot.Config{Log: log}), terminal.Config{In: os.Stdin, Out: os.Stdout, Files: c.Files})
	return errors.Join(err, store.Close())
}
