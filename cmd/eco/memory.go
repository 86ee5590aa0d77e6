package main

import (
	"os"
	"runtime/debug"
)

// limitMemory makes the collector keep the bot near what its budgets allow it to
// hold at once. Left alone, it lets garbage double that.
func limitMemory() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(440 << 20)
	}
}
