package boltdb

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	bolt "go.etcd.io/bbolt"

	"ecobot/persist/internal/backend"
)

func tempPath(t testing.TB) string { return filepath.Join(t.TempDir(), "eco.db") }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustOpen(t testing.TB, path string) *DB {
	t.Helper()
	s, err := Open(path)
	must(t, err)
	s.bolt.NoSync = true
	t.Cleanup(func() { s.Close() })
	return s
}

var class = backend.Channel{Platform: "slack", ID: "C1"}

func put(s *DB, ch backend.Channel, name string, value []byte) error {
	return commit(s, backend.Commit{Channel: ch, Edits: []backend.Edit{{Op: backend.Put, Name: name, Value: value}}})
}

func commit(s *DB, c backend.Commit) error {
	_, err := s.Write([]backend.Commit{c})
	return err
}

func nthChannel(i int) backend.Channel {
	return backend.Channel{Platform: "discord", ID: strconv.Itoa(1e18 + i)}
}

func wantRecord(t *testing.T, s *DB, ch backend.Channel, name string, want []byte) {
	t.Helper()
	got, err := get(s, ch, name)
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s of %s is %.20q (%v), want %.20q", name, ch, got, err, want)
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func wantAlarms(t *testing.T, s *DB, platform string, want []backend.Alarm) {
	t.Helper()
	var got []backend.Alarm
	for a, err := range s.Alarms(platform) {
		must(t, err)
		got = append(got, a)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the alarms of %q are %v, want %v", platform, got, want)
	}
}

// restored returns a store opened from a backup of s.
func restored(t *testing.T, s *DB) *DB {
	t.Helper()
	var backup bytes.Buffer
	must(t, s.Backup(&backup))
	path := tempPath(t)
	must(t, os.WriteFile(path, backup.Bytes(), 0o600))
	return mustOpen(t, path)
}

// checkPages runs bbolt's own check of the tree and the free list.
func checkPages(t testing.TB, s *DB) {
	t.Helper()
	must(t, s.bolt.View(func(tx *bolt.Tx) error {
		for err := range tx.Check() {
			t.Error(err)
		}
		return nil
	}))
}

func get(s *DB, ch backend.Channel, name string) ([]byte, error) {
	_, found, err := s.Read(ch, []string{name})
	if err != nil {
		return nil, err
	}
	return found[0].Value, found[0].Err
}
