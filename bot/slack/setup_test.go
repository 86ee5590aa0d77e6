package slack_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ecobot/bot/chat"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakeslack"
	"ecobot/bot/slack"
)

func faults(findings []chat.Finding) []chat.Finding {
	return slices.DeleteFunc(findings, func(f chat.Finding) bool { return f.Fix == "" })
}

func TestDoctorFindsNothingWrongWithTheManifest(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s := prepare(t)
		findings := slack.Doctor(t.Context(), s.cfg)
		if all := fmt.Sprint(findings); !strings.Contains(all, "@eco in the workspace School") || len(faults(findings)) > 0 {
			t.Error(all)
		}
	})
}

func TestDoctorSaysWhereToClick(t *testing.T) {
	type test struct {
		arrange     func(*school)
		what, click string
	}
	tests := []test{
		{func(s *school) { s.cfg.BotToken = "" }, "SLACK_BOT_TOKEN is not set", "Install App"},
		{func(s *school) { s.cfg.BotToken = "xoxp-secret" }, "does not start with xoxb-", "Bot User OAuth Token"},
		{func(s *school) { s.cfg.BotToken += "\r" }, "stray character", "Install App"},
		{func(s *school) { s.cfg.BotToken = s.cfg.AppToken }, "belongs in SLACK_APP_TOKEN", "Swap"},
		{func(s *school) { s.cfg.AppToken = s.cfg.BotToken }, "belongs in SLACK_BOT_TOKEN", "Swap"},
		{func(s *school) { s.Revoke(s.cfg.BotToken) }, "refuses SLACK_BOT_TOKEN", "Install App"},
		{func(s *school) { s.Revoke(s.cfg.AppToken) }, "refuses SLACK_APP_TOKEN", "App-Level Tokens"},
		{func(s *school) { s.TurnSocketModeOff() }, "Socket Mode is off", "Enable Socket Mode"},
		{func(s *school) { s.Fail(connect, fakeslack.Status(502)) }, "could not be checked", "reach slack.com"},
		{func(s *school) {
			s.cfg.AppToken = "xapp-1-A0OTHER-3-secret"
			s.Fail(connect, fakeslack.Refuse("")) // no error: it is a good token, of its own app
		}, "different apps", "App-Level Tokens"},
	}
	for _, scope := range fakeslack.ReadManifest(t).OAuth.Scopes.Bot {
		tests = append(tests, test{func(s *school) { s.Withhold(scope) }, "scopes: " + scope, "App Manifest"})
	}
	for _, tt := range tests {
		t.Run(tt.what, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				s := prepare(t)
				tt.arrange(s)
				got := faults(slack.Doctor(t.Context(), s.cfg))
				if len(got) != 1 || !strings.Contains(got[0].What, tt.what) || !strings.Contains(got[0].Fix, tt.click) ||
					strings.Contains(fmt.Sprint(got), "secret") {
					t.Errorf("got %q, want a pointer to %q", got, tt.click)
				}
			})
		})
	}
}

// The fake grants only the manifest's scopes and events, so every test shows that
// they are enough. This one shows that none is asked for idly. Each event has a
// test that would fail without it.
func TestManifestAsksOnlyForWhatIsUsed(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		s.MakeHost("admin")
		for _, place := range []string{"class", "private-staff", "group-friends", fake.Direct} {
			s.AfterMention("ann", place, "load", "Life world", glider)
			s.AfterMention("ann", place, "show picture", "Life world")
		}
		s.AfterSlash("admin", "class", "room mode host", "host mode")
		s.AfterSlash("ann", "class", "export rle", "direct message")
		if unused := s.UnusedScopes(); len(unused) > 0 {
			t.Errorf("the manifest asks for %v, which nothing used", unused)
		}
		handled := []string{"app_mention", "app_uninstalled", "channel_id_changed", "member_joined_channel",
			"message.channels", "message.groups", "message.im", "message.mpim", "tokens_revoked"}
		if got := fakeslack.ReadManifest(t).Settings.Events.Bot; !slices.Equal(got, handled) {
			t.Errorf("the manifest subscribes to %v; the adapter handles %v", got, handled)
		}
	})
}

func TestManifestFitsSlacksSchema(t *testing.T) {
	specs := os.Getenv("ECO_SPECS")
	if specs == "" {
		t.Skip("ECO_SPECS is not set")
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseRegexpEngine(func(pattern string) (jsonschema.Regexp, error) {
		if strings.Contains(pattern, "(?!") { // Go has no lookahead: refuse any use of those fields
			pattern = `$.`
		}
		return regexp.Compile(pattern)
	})
	schema, err := compiler.Compile(filepath.Join(specs, "slack", "manifest.schema.json"))
	if err != nil {
		t.Fatal(err)
	}
	validate := func(manifest []byte) error {
		doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(manifest))
		if err != nil {
			t.Fatal(err)
		}
		return schema.Validate(doc)
	}
	manifest := fakeslack.ReadManifest(t).Raw
	if err := validate(manifest); err != nil {
		t.Error(err)
	}
	if validate(bytes.Replace(manifest, []byte(`"/eco"`), []byte(`"eco"`), 1)) == nil {
		t.Error("the schema passes a command with no slash")
	}
}
