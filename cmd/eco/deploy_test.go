package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// readFiles returns the text of each file that matches a pattern, apart from tests.
func readFiles(t *testing.T, pattern string) map[string]string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s (%v)", pattern, err)
	}
	texts := map[string]string{}
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.go") {
			text, err := os.ReadFile(path)
			must(t, err)
			texts[path] = string(text)
		}
	}
	return texts
}

// A variable that does not arrive may leave the bot open to every server.
func TestComposePassesOnEveryVariable(t *testing.T) {
	for path, text := range readFiles(t, "../../deploy/compose*.yaml") {
		builds, wholeFiles := strings.Count(text, "dockerfile: deploy/Dockerfile\n"), strings.Count(text, " env_file: .env\n")
		if builds == 0 || wholeFiles != builds {
			t.Errorf("%s builds eco in %d places, and passes on the whole of .env in %d", path, builds, wholeFiles)
		}
	}
}

func TestEveryVariableIsInTheExampleAndTheManual(t *testing.T) {
	variable := regexp.MustCompile(`"((?:ECO|DISCORD|SLACK)_[A-Z0-9_]+)"`)
	var names []string
	for _, source := range readFiles(t, "*.go") {
		for _, match := range variable.FindAllStringSubmatch(source, -1) {
			names = append(names, match[1])
		}
	}
	if len(names) == 0 {
		t.Fatal("the source names no variable")
	}
	for file, form := range map[string]string{"../../deploy/env.example": "\n#NAME=", "../../docs/command-line.md": "`NAME`"} {
		for path, text := range readFiles(t, file) {
			for _, name := range names {
				if !strings.Contains(text, strings.Replace(form, "NAME", name, 1)) {
					t.Errorf("%s lacks %s", path, name)
				}
			}
		}
	}
}
