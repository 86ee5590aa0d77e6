package e2e

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"image/gif"
	"image/png"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"ecobot/bot/internal/rig/fake"
)

func TestLessons(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("testdata/*.txtar")
	check(t, err)
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			for _, adapter := range []string{"terminal", "discord", "slack", "web"} {
				t.Run(adapter, func(t *testing.T) {
					fake.Simulate(t, func(t *testing.T) { newPlayer(t, adapter, simulated).playFile(path) })
				})
			}
			if !testing.Short() {
				t.Run("added to slack", func(t *testing.T) {
					fake.Simulate(t, func(t *testing.T) { newPlayer(t, "slack", added).playFile(path) })
				})
			}
		})
	}
}

func TestServe(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no SIGTERM")
	}
	if testing.Short() {
		t.Skip("it builds eco, and waits out a ballot on the real clock")
	}
	t.Parallel()
	// The lesson mostly waits, and t.Parallel would run only one for each core.
	var wg sync.WaitGroup
	for _, adapter := range []string{"discord", "slack"} {
		wg.Go(func() {
			t.Run(adapter, func(t *testing.T) { newPlayer(t, adapter, served).playFile("testdata/four-moves.txtar") })
		})
	}
	wg.Wait()
}

func TestAWorldGoesOnTheSameOnAnotherPlatform(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		from, to := newPlayer(t, "discord", simulated), newPlayer(t, "slack", simulated)
		for _, kind := range []string{"predator", "vitality", "life"} {
			from.play(kind, "> new "+kind+" seed=5\nstep 0\n> step 20\nstep 20\n> export world\nSaved ….json")
			to.files["moved.json"] = from.files["….json"]
			to.play(kind, "> /upload moved.json load\nstep 20")
			const onward = "> step 9\nstep 29"
			if here, there := from.play(kind, onward), to.play(kind, onward); here.Text != there.Text {
				t.Errorf("on %s:\n%s\non %s:\n%s", from.adapter, here.Text, to.adapter, there.Text)
			}
			from, to = to, from
		}
	})
}

// checkFile sees that an attachment has come through as what its name says.
func checkFile(t *testing.T, f fake.File) {
	var err error
	switch data := bytes.NewReader(f.Data); filepath.Ext(f.Name) {
	case ".png":
		_, err = png.Decode(data)
	case ".gif":
		_, err = gif.DecodeAll(data)
	case ".csv":
		_, err = csv.NewReader(data).ReadAll()
	case ".json":
		err = json.Unmarshal(f.Data, new(json.RawMessage))
	}
	if err != nil || len(f.Data) == 0 {
		t.Errorf("%s, of %d bytes: %v", f.Name, len(f.Data), err)
	}
}
