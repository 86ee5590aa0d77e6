package fakeslack

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// A Manifest is the part of the app's manifest that decides what Slack does.
type Manifest struct {
	Raw []byte `json:"-"`

	Features struct {
		Home struct {
			Messages bool `json:"messages_tab_enabled"`
			ReadOnly bool `json:"messages_tab_read_only_enabled"`
		} `json:"app_home"`
		Commands []struct {
			Command string
			Escape  bool `json:"should_escape"`
		} `json:"slash_commands"`
	}
	OAuth struct {
		Scopes struct{ Bot []string }
	} `json:"oauth_config"`
	Settings struct {
		Events struct {
			Bot []string `json:"bot_events"`
		} `json:"event_subscriptions"`
		Interactivity struct {
			Enabled bool `json:"is_enabled"`
		}
		SocketMode bool `json:"socket_mode_enabled"`
		Rotation   bool `json:"token_rotation_enabled"`
	}
}

// testDir is noted before any test can leave it.
var testDir, _ = os.Getwd()

// ReadManifest reads deploy/slack-manifest.json.
func ReadManifest(t testing.TB) Manifest {
	t.Helper()
	for dir := testDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		data, err := os.ReadFile(filepath.Join(dir, "deploy", "slack-manifest.json"))
		if err != nil {
			continue
		}
		m := Manifest{Raw: data}
		if err := json.Unmarshal(data, &m); err != nil {
			t.Fatal(err)
		}
		return m
	}
	t.Fatalf("no deploy/slack-manifest.json above %s", testDir)
	return Manifest{}
}
