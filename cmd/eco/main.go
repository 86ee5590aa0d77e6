// Eco gives each Discord or Slack channel a living world, and runs the same
// worlds from the command line. "eco --help" lists its commands.
//
// This package is flags, wiring and signals. It may import any other.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"ecobot/sim"
)

type commands struct {
	Chat       chatCommand       `cmd:"" default:"withargs" help:"Talk to the bot in this terminal, with no token. This is what a bare eco does."`
	Serve      serveCommand      `cmd:"" help:"Run the bot on Discord, Slack or both, by the tokens that are set."`
	Class      classCommand      `cmd:"" help:"Run a class in browsers, with no chat service."`
	Life       lifeCommand       `cmd:"" help:"Print the Life homework's report for every dataset in a file."`
	Run        runCommand        `cmd:"" help:"Run one world."`
	Experiment experimentCommand `cmd:"" help:"Run a kind of world many times, and sum up who survives."`
	Identify   identifyCommand   `cmd:"" help:"Say what becomes of a Life pattern."`
	Check      checkCommand      `cmd:"" help:"Mark the output of a student's program, or a whole class's."`
	Doctor     doctorCommand     `cmd:"" help:"Check the tokens, permissions and store, and say how to mend them."`
	Backup     backupCommand     `cmd:"" help:"Copy the store, even while eco serve is using it."`
	Restore    restoreCommand    `cmd:"" help:"Fill an empty store, of either kind, from a backup."`
	Version    versionCommand    `cmd:"" help:"Print the version."`
}

// The exit statuses.
const (
	exitOK    = 0
	exitFault = 1 // in the input or the run
	exitUsage = 2
)

// errReported fails a command whose output has already said why.
var errReported = errors.New("already reported")

func main() { os.Exit(execute(os.Args[1:])) }

func execute(args []string) int {
	command, err := parse(args)
	if err != nil {
		why := usageMessage(err, args)
		fmt.Fprintln(os.Stderr, "eco:", why)
		tellGradescope(args, why)
		return exitUsage
	}
	if err = checkRulesFolder(); err != nil {
		tellGradescope(args, err.Error())
	} else {
		err = command.Run()
	}
	switch theirs, _ := errors.AsType[*sim.UserError](err); {
	case err == nil:
		return exitOK
	case errors.Is(err, errReported):
	case theirs != nil && theirs.Memory: // a world knows nothing of flags
		fmt.Fprintf(os.Stderr, "eco: %v\neco: `--memory MIB` raises that limit.\n", err)
	default:
		fmt.Fprintln(os.Stderr, "eco:", err)
	}
	return exitFault
}

// interruptible returns a context that Ctrl-C or SIGTERM ends. A second signal
// ends the process. Read standard input first: that does not heed a context.
func interruptible() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}
