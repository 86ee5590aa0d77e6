package bot

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"ecobot/persist"
	"ecobot/persist/persisttest"
)

func TestTheReleasedStoreMovesIntoPostgreSQLAndOut(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	url, released, movedOut := persisttest.Postgres(t), persisttest.File(t), persisttest.File(t)
	packed, err := os.ReadFile(filepath.Join("testdata", "store-1.db.gz"))
	check(err)
	z, err := gzip.NewReader(bytes.NewReader(packed))
	check(err)
	data, err := io.ReadAll(z)
	check(errors.Join(err, os.WriteFile(released, data, 0o600)))

	check(persist.Restore(url, released))
	store, err := persist.Open(url)
	check(err)
	var backup bytes.Buffer
	check(errors.Join(store.Backup(&backup), store.Close()))
	check(os.WriteFile(movedOut, backup.Bytes(), 0o600))

	for _, address := range []string{url, movedOut} {
		inSchool(t, playOn, func(s *school) { s.Path, s.ids = address, 1000 })
	}
}
