package discord

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"ecobot/bot/chat"

	"ecobot/bot/internal/rig/fake"
)

// discordgo's own methods would send these one at a time.
func TestEditsOfDifferentInteractionsOverlap(t *testing.T) {
	const edits = 10
	var arrived atomic.Int32
	together := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		if arrived.Add(1) == edits {
			close(together)
		}
		select {
		case <-together:
		case <-time.After(fake.Loopback.Timeout()):
			t.Error("an edit waited for another to finish")
		}
	}))
	defer server.Close()
	api, err := newREST(Config{Token: "token", API: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	var all sync.WaitGroup
	for i := range edits {
		all.Go(func() {
			hook := webhook{App: "1", Token: fmt.Sprint("interaction", i)}
			if err := api.send(t.Context(), hook.call(http.MethodPatch, original, nil), chat.Message{Text: "done"}, bare); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
}

func TestACrowdBooksOneCallAheadOfTheGlobalLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api, err := newREST(Config{Token: "token"})
		if err != nil {
			t.Fatal(err)
		}
		began := time.Now()
		var wg sync.WaitGroup
		for range 8 + 80 { // the burst, and two seconds' worth
			wg.Go(func() {
				if err := api.pace(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		if booked := -api.global.Tokens(); booked > 1 {
			t.Errorf("%.0f calls would go at once after a stall", booked)
		}
		if wg.Wait(); time.Since(began).Round(time.Millisecond) != 2*time.Second {
			t.Errorf("the crowd took %v", time.Since(began))
		}
	})
}
