package bot_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"ecobot/bot/internal/rig/bottest"
	"ecobot/bot/internal/rig/storetest"
	"ecobot/persist"
)

func TestTheReleasedStoreMovesIntoPostgreSQLAndOut(t *testing.T) {
	t.Parallel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	url, movedOut := storetest.Postgres(t), storetest.File(t)
	released := storetest.Unpack(t, filepath.Join("testdata", "store-1.db.gz"))

	check(persist.Restore(url, released))
	store, err := persist.Open(url)
	check(err)
	var backup bytes.Buffer
	check(errors.Join(store.Backup(&backup), store.Close()))
	check(os.WriteFile(movedOut, backup.Bytes(), 0o600))

	for _, address := range []string{url, movedOut} {
		bottest.Run(t, playOn, func(s *bottest.School) { s.Path, s.LastID = address, 1000 })
	}
}
