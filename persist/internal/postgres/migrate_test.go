package postgres

import (
	"context"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"ecobot/persist/internal/backend"
	"ecobot/persist/internal/persisttest"
)

// The connection stands for a process of the first release, which made the store, and
// is still running when a later one starts.
func TestUpgradesTheReleasedSchemaWhileItIsInUse(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	url, class := persisttest.Postgres(t), backend.Channel{Platform: "slack", ID: "C1"}
	released, err := migrations.ReadFile("migrations/001_records.sql")
	must(err)
	persisttest.Exec(t, url, `CREATE SCHEMA eco; CREATE TABLE eco.schema_version AS SELECT 1 AS version;`+string(released))
	old, err := pgx.Connect(ctx, url)
	must(err)
	defer old.Close(ctx)
	put := func(name string, after backend.Version) backend.Commit {
		return backend.Commit{Channel: class, Expect: &after, Edits: []backend.Edit{{Op: backend.Put, Name: name, Value: []byte(name)}}}
	}
	writeAsOld := func(c backend.Commit) {
		var s steps
		must(s.addCommit(c))
		_, err := old.Exec(ctx, `SELECT eco.write($1, $2, $3, $4, $5)`, s.ops, s.keys, s.data, s.numbers, s.turns)
		must(err)
	}
	writeAsOld(put("before", 0))
	readAsOld := func() error {
		_, err := old.Exec(ctx, `SELECT version FROM eco.channels`)
		return err
	}
	must(readAsOld())

	db, err := Open(url, false)
	must(err)
	defer db.Close()
	if readAsOld() == nil {
		t.Error("the old process can still read records that it would misread")
	}
	writeAsOld(put("in flight", 1))
	_, err = db.Write([]backend.Commit{put("upgraded", 2)})
	must(err)

	version, records, err := db.Read(class, []string{"before", "in flight", "upgraded"})
	if err != nil || version != 3 {
		t.Fatalf("the channel is at version %d (%v)", version, err)
	}
	for _, r := range records {
		if string(r.Value) != r.Name {
			t.Errorf("got %+v", r)
		}
	}
}
