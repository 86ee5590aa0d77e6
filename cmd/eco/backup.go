package main

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"ecobot/persist"
	"ecobot/sim"
)

var errURLForFile = sim.Errorf("A backup is a file. A database's URL goes after --db, or in ECO_DB.")

type backupCommand struct {
	File string `arg:"" help:"The copy to write, or - for standard output."`
	storeFlag
}

func (c *backupCommand) Run() error {
	if err := c.checkDestination(); err != nil {
		return err
	}
	store, err := reachStore(interruptible(), c.storeAddress())
	if errors.Is(err, os.ErrNotExist) && !persist.IsURL(c.storeAddress()) {
		return sim.Errorf("There is no store at %s. Name it with --db or ECO_DB.", c.storeAddress())
	} else if err != nil {
		return err
	}
	defer store.Close()
	if c.File == standardStream {
		return store.Backup(os.Stdout)
	}
	if err := replaceFile(c.File, 0o600, store.Backup); err != nil {
		return err
	}
	_, err = fmt.Printf("Copied %s to %s.\n", store, c.File)
	return err
}

// checkDestination lets an older backup be replaced, but never a live store or
// a file of another kind.
func (c *backupCommand) checkDestination() error {
	if c.File == standardStream {
		if term.IsTerminal(int(os.Stdout.Fd())) {
			return sim.Errorf("A backup is not text. Send it to a file or a pipe.")
		}
		return nil
	}
	if persist.IsURL(c.File) {
		return errURLForFile
	}
	if isSameFile(c.File, c.storeAddress()) {
		return sim.Errorf("%s is the store itself. Name another file for the copy.", c.File)
	}
	if there, _ := os.Stat(c.File); there == nil || there.Size() == 0 || !there.Mode().IsRegular() {
		return nil
	}
	other, err := persist.Open(c.File)
	switch {
	case errors.Is(err, persist.ErrLocked):
		return sim.Errorf("%s is a store that is in use. Name another file for the copy.", c.File)
	case errors.Is(err, persist.ErrForeign), errors.Is(err, persist.ErrNewer):
		return sim.Errorf("%s is not a backup that this eco can read, so it stays. Name another file for the copy, or delete that one.", c.File)
	case err != nil:
		return nil //nolint:nilerr // a backup that is read-only may still be replaced
	}
	return other.Close()
}

func isSameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
