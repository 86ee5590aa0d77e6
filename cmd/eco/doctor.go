package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"ecobot/bot/chat"

	"ecobot/persist"
	"ecobot/sim"
)

type doctorCommand struct{ storeFlag }

func (c *doctorCommand) Run() error {
	healthy := report("store", examineStore(c.storeAddress()))
	platforms := findPlatforms(slog.New(slog.DiscardHandler))
	if len(platforms) == 0 {
		healthy = report("tokens", []chat.Finding{{What: "No token is set.", Fix: tokenAdvice}})
	}
	for _, p := range platforms {
		ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
		healthy = report(p.name, p.doctor(ctx)) && healthy
		cancel()
	}
	if !healthy {
		return errReported
	}
	return nil
}

// report prints findings under a heading, and returns whether all is well.
func report(heading string, findings []chat.Finding) (healthy bool) {
	healthy = true
	fmt.Println(heading)
	for _, f := range findings {
		if f.Fix == "" {
			fmt.Printf("  ok   %s\n", f.What)
		} else {
			fmt.Printf("  FIX  %s\n       %s\n", f.What, f.Fix)
			healthy = false
		}
	}
	return healthy
}

func examineStore(address string) []chat.Finding {
	store, err := reachStore(context.Background(), address)
	switch {
	case errors.Is(err, os.ErrNotExist) && persist.IsURL(address):
		return []chat.Finding{{What: "The database answers, and has no store yet. The first `eco serve`, `eco chat` or `eco restore` makes it."}}
	case errors.Is(err, os.ErrNotExist):
		return []chat.Finding{examineFolder(address)}
	case err != nil:
		return []chat.Finding{{What: "The store cannot be opened.", Fix: err.Error()}}
	}
	defer store.Close()

	r, err := store.Check()
	if err != nil {
		fix := "Stop eco. Try `eco backup` and `eco restore`, which build a new file from the records. If that fails, restore an older backup."
		if persist.IsURL(address) {
			fix = "Read the database server's log."
		}
		return []chat.Finding{{What: fmt.Sprintf("%s fails its check: %v", store, err), Fix: fix}}
	}
	what := fmt.Sprintf("Read %s: channels %s, records %s, bytes %s.", store,
		sim.Commas(int64(r.Channels)), sim.Commas(int64(r.Records)), sim.Commas(r.Bytes))
	if _, ok := store.(remoteStore); ok {
		what += " `eco serve` is running on it."
	}
	findings := []chat.Finding{{What: what}}
	for _, setting := range r.Unsafe {
		findings = append(findings, chat.Finding{
			What: fmt.Sprintf("The database has %s off, so a loss of power could cost changes that were answered.", setting),
			Fix:  "Turn it on in postgresql.conf.",
		})
	}
	for _, ch := range r.Damaged {
		findings = append(findings, chat.Finding{
			What: fmt.Sprintf("Channel %s has a damaged record.", sim.Quote(ch.String())),
			Fix:  "Type `show` there: if its world is harmed, the bot says how to get back a good one. Or restore a backup.",
		})
	}
	return findings
}

// examineFolder finds out whether a store could be made, without making it.
func examineFolder(path string) chat.Finding {
	if err := checkWritable(path); err != nil {
		return chat.Finding{
			What: fmt.Sprintf("No store can be made at %v.", err),
			Fix:  "Make its folder, for this user to write in, or name another store with --db or ECO_DB.",
		}
	}
	return chat.Finding{What: fmt.Sprintf("There is no store at %s yet. The first `eco serve` or `eco chat` makes it.", path)}
}
