package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecobot/persist"
	"ecobot/sim"
)

// A count is a flag's whole number, from 1, typed as it may be in chat: 1,000.
type count int64

func (c *count) UnmarshalText(text []byte) error { return parseWhole((*int64)(c), text, 1) }

// A countFromZero is a [count] that may be 0.
type countFromZero int64

func (c *countFromZero) UnmarshalText(text []byte) error { return parseWhole((*int64)(c), text, 0) }

func parseWhole(n *int64, text []byte, least int64) (err error) {
	*n, err = sim.ParseWhole("it", string(text), least, math.MaxInt64)
	return err
}

type memoryFlag struct {
	Memory count `default:"1024" placeholder:"MIB" help:"The memory that Life may use, in MiB (${default})."`
}

func (f memoryFlag) limits() sim.Limits {
	l := sim.CommandLineLimits()
	l.Memory = min(int64(f.Memory), 1<<30) << 20
	l.Rules = rulesFolder()
	return l
}

type storeFlag struct {
	DB string `env:"ECO_DB" placeholder:"FILE|URL" help:"The store: a file, by default eco.db, or a postgres:// URL."`
}

// storeAddress has the default, since kong would take an empty variable at its word.
// It may hold a password, so messages name a store by [persist.Store.String].
func (f storeFlag) storeAddress() string { return cmp.Or(f.DB, "eco.db") }

// flagsLast moves the flags behind the other words, since kong ends a list of
// words at the first flag. Every flag of ours but --help takes a value.
func flagsLast(args []string) []string {
	if slices.Contains(args, "--") {
		return args
	}
	var words, flags []string
	isValue := false
	for _, arg := range args {
		if isValue || len(arg) > 1 && arg[0] == '-' {
			flags = append(flags, arg)
			isValue = !isValue && strings.HasPrefix(arg, "--") && !strings.Contains(arg, "=") && arg != "--help"
		} else {
			words = append(words, arg)
		}
	}
	return append(words, flags...)
}

// splitArguments separates a kind or a file from the key=value words around it.
func splitArguments(args []string) (subject string, settings []sim.Setting, err error) {
	if len(args) == 0 {
		return "", nil, nil // kong says what is missing
	}
	args, _ = cutRuleFile(args)
	i := max(0, slices.IndexFunc(args, func(arg string) bool { return !strings.Contains(arg, "=") }))
	words, settings := sim.SplitWords(strings.Join(slices.Concat(args[:i], args[i+1:]), " "))
	if len(words) > 0 {
		return "", nil, fmt.Errorf("%s is not of the form key=value", sim.Quote(words[0]))
	}
	return args[i], settings, nil
}

// usageMessage returns a usage error's text, unless that may quote a database's
// password. A service's errors go to a log.
func usageMessage(err error, args []string) string {
	for i, arg := range args {
		inPlace := strings.HasPrefix(arg, "--db=") || i > 0 && args[i-1] == "--db"
		if !inPlace && persist.IsURL(arg) && (strings.Contains(arg, "@") || strings.Contains(arg, "password")) {
			return "A database's URL goes after --db, or in ECO_DB.\nFor the usage, run `eco --help`"
		}
	}
	return err.Error()
}
