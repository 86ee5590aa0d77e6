package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"ecobot/persist"
	"ecobot/sim"
)

type restoreCommand struct {
	File string `arg:"" help:"A file that eco backup wrote, or - for standard input."`
	storeFlag
}

func (c *restoreCommand) Run() error {
	backup, err := c.backupPath()
	if err != nil {
		return err
	}
	if c.File == standardStream {
		defer os.Remove(backup)
	}
	err = persist.Restore(c.storeAddress(), backup)
	if errors.Is(err, persist.ErrNotEmpty) {
		return fmt.Errorf("%w, so it has been left as it is: name a new file or database with --db, or move that one away first", err)
	} else if err != nil {
		return err
	}
	store, err := persist.OpenExisting(c.storeAddress())
	if err != nil {
		return err
	}
	defer store.Close()
	r, err := store.Check()
	if err != nil {
		return err
	}
	fmt.Printf("Restored %s to %s.\n", sim.Count(r.Channels, "channel"), store)
	if len(r.Damaged) > 0 {
		fmt.Printf("The backup had damage in %s. `eco doctor` lists them.\n", sim.Count(len(r.Damaged), "channel"))
	}
	return nil
}

// backupPath returns the file to read. Standard input is copied to a temporary one,
// since a backup is not read from start to end.
func (c *restoreCommand) backupPath() (string, error) {
	switch {
	case persist.IsURL(c.File):
		return "", errURLForFile
	case c.File != standardStream:
		if isSameFile(c.File, c.storeAddress()) {
			return "", sim.Errorf("%s is the store itself. Name the store to fill with --db.", c.File)
		}
		return c.File, nil
	case term.IsTerminal(int(os.Stdin.Fd())):
		return "", sim.Errorf("A backup is not text. Send it in from a file or a pipe.")
	}
	f, err := os.CreateTemp("", "eco-standard-input-")
	if err != nil {
		return "", fmt.Errorf("standard input is copied to the folder that TMPDIR names: %w", err)
	}
	_, err = io.Copy(f, os.Stdin)
	if err = cmp.Or(err, f.Close()); err != nil {
		return "", errors.Join(err, os.Remove(f.Name()))
	}
	return f.Name(), nil
}
