package record

import (
	"errors"
	"slices"
	"testing"

	"ecobot/bot/internal/rig/storetest"
	"ecobot/persist"
)

func TestAMoveKeepsWhatAPeerCommitsMeanwhile(t *testing.T) {
	for _, test := range []struct {
		name             string
		peerCommitsTo    []string
		wantErr          error
		wantOld, wantNew []string
	}{
		{"to the original", []string{"old"}, nil, nil, []string{"answer/late"}},
		{"to both", []string{"old", "new"}, persist.ErrConflict, []string{"answer/late"}, []string{"answer/late"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			must := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			store, err := persist.OpenUnsynced(storetest.File(t))
			must(err)
			defer store.Close()
			load := func(id string) *Channel {
				ch, err := Load(store, persist.Channel{Platform: "test", ID: id})
				must(err)
				return ch
			}
			old, renamed := load("old"), load("new")
			Answers.Put(old, "early", Answer{})
			must(old.Commit())

			renamed.OnCommit(func() { // The copy is on disk, and the original has yet to go.
				for _, id := range test.peerCommitsTo {
					peer := load(id)
					peer.batch.Delete("answer/early")
					Answers.Put(peer, "late", Answer{})
					must(peer.Commit())
				}
			})
			if err := old.MoveTo(renamed); !errors.Is(err, test.wantErr) {
				t.Errorf("MoveTo returned %v, want %v", err, test.wantErr)
			}
			for ch, want := range map[*Channel][]string{old: test.wantOld, renamed: test.wantNew} {
				if got, err := store.Names(ch.key, "answer/"); err != nil || !slices.Equal(got, want) {
					t.Errorf("%s has %q, %v; want %q", ch.key, got, err, want)
				}
			}
		})
	}
}
