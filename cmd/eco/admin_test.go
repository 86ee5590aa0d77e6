package main

import (
	"errors"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A failingStore fails partway through a backup.
type failingStore struct{ admin }

func (failingStore) Backup(w io.Writer) error {
	_, err := w.Write(make([]byte, 100_000))
	return errors.Join(err, errors.New("no room"))
}

func TestABackupThatFailsInServeLeavesNoFile(t *testing.T) {
	server := httptest.NewServer(adminHandler(failingStore{}))
	defer server.Close()
	remote := newRemoteStore(t.Context(), "eco.db", func() (net.Conn, error) { return net.Dial("tcp", server.Listener.Addr().String()) })
	defer remote.Close()

	dir := t.TempDir()
	err := replaceFile(filepath.Join(dir, "copy.db"), 0o600, remote.Backup)
	if left, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), "no room") || len(left) > 0 {
		t.Errorf("got %v, and the files %v", err, left)
	}
}
