package boltdb

import (
	"bytes"
	"path/filepath"
	"testing"

	"ecobot/persist/internal/backend"
)

func TestBackupHoldsLiveRecordsOnly(t *testing.T) {
	s := mustOpen(t, tempPath(t))
	world := bytes.Repeat([]byte("world"), 200_000) // several fill more than one transaction
	for i := range 5 {
		must(t, put(s, nthChannel(i), "world", world))
	}
	must(t, put(s, class, "log", bytes.Repeat([]byte("Ada Lovelace"), 5000)))
	must(t, commit(s, backend.Commit{Channel: class, Edits: []backend.Edit{{Op: backend.DeleteRange}}}))
	if !bytes.Contains(readFile(t, s.path), []byte("Ada")) {
		t.Fatal("the test needs a deleted record that lingers")
	}

	again := restored(t, s)
	if bytes.Contains(readFile(t, again.path), []byte("Ada")) {
		t.Error("a deleted record is in the backup")
	}
	for i := range 5 {
		wantRecord(t, again, nthChannel(i), "world", world)
	}
	checkPages(t, again)
	if files, _ := filepath.Glob(s.path + "*"); len(files) != 1 {
		t.Errorf("the backup left %q", files)
	}
}
