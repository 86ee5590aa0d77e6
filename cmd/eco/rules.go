package main

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"ecobot/sim"
	"ecobot/sim/catalog"
)

// This file finds Golly's .rule files.

const rulesVariable = "ECO_RULES"

// rulesFolder returns the folder of rule files, or nil if there is none.
func rulesFolder() fs.FS {
	if path := os.Getenv(rulesVariable); path != "" {
		return os.DirFS(path)
	}
	return nil
}

// checkRulesFolder refuses a mistyped folder, which would otherwise pass for an empty one.
func checkRulesFolder() error {
	path := os.Getenv(rulesVariable)
	if path == "" {
		return nil
	}
	if _, err := os.ReadDir(path); err != nil {
		return fmt.Errorf("%s must name a folder of .rule files: %w", rulesVariable, err)
	}
	return nil
}

// cutRuleFile takes a rule file's name out of args, if another file is named too.
func cutRuleFile(args []string) (rest []string, name string) {
	names := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.Contains(arg, "=") })
	i := slices.IndexFunc(names, catalog.IsRuleFile)
	if i < 0 || len(names) != 2 {
		return args, ""
	}
	at := slices.Index(args, names[i])
	return slices.Concat(args[:at], args[at+1:]), names[i]
}

// openWithRuleFile is [openFile] for a pattern whose rule is in another file.
func openWithRuleFile(name, ruleName string, l sim.Limits) (file sim.File, err error) {
	ctx, o := context.Background(), catalog.Options{Limits: l}
	rule, err := readFile(ruleName)
	if err == nil {
		_, err = catalog.Read(ctx, rule, o)
	}
	if err != nil {
		return file, about(ruleName, err)
	}
	data, err := readFile(name)
	if err == nil {
		data, err = catalog.WithRuleFile(ctx, data, rule, l)
	}
	if err == nil {
		file, err = catalog.Read(ctx, data, o)
	}
	return file, about(name, err)
}
