package experiment

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"ecobot/sim"
)

// A Request is an experiment as it is typed, in chat or on the command line:
//
//	[WORD …] [board] [key=value …] [CHANGE [runs=N] [steps=N] [seed=N]]
type Request struct {
	Words    []string // those that are left for the caller, such as a kind's name
	Board    bool     // every run starts from the board as it stands
	Settings []sim.Setting
	Change   string // a what-if's commands, or ""
}

// ParseRequest splits a line at the first word that starts a change.
func ParseRequest(line string) (r Request, err error) {
	fields := strings.Fields(line)
	if i := slices.IndexFunc(fields, isChange); i >= 0 {
		fields, r.Change = fields[:i], strings.Join(fields[i:], " ")
		if _, _, err := parseChange(r.Change); err != nil {
			return r, err
		}
	}
	r.Words, r.Settings = sim.SplitWords(strings.Join(fields, " "))
	r.Board = slices.Contains(r.Words, "board")
	r.Words = slices.DeleteFunc(r.Words, func(word string) bool { return word == "board" })
	return r, nil
}

// PlanKind checks the request for new worlds of a kind. A what-if needs one board, which
// the settings start.
func (r Request) PlanKind(ctx context.Context, kind *sim.Kind, l sim.Limits) (*Plan, error) {
	if r.Change == "" && !r.Board {
		return NewPlan(kind, r.Settings, l)
	}
	return r.PlanStart(ctx, kind.New, l)
}

// PlanStart checks the request for the one world that start makes of its settings. That
// world has the experiment's seed, so that the seed which the result shows gives it all again.
func (r Request) PlanStart(ctx context.Context, start func([]sim.Setting, sim.Limits) (sim.World, error), l sim.Limits) (*Plan, error) {
	own, others := r.split()
	_, after, _ := parseChange(r.Change)
	d, err := designTable.New(slices.Concat(own, after), l)
	if err != nil {
		return nil, err
	}
	seed := sim.Setting{Key: "seed", Value: strconv.FormatUint(d.seed, 10)}
	w, err := start(append(others, seed), l)
	if err != nil {
		return nil, err
	}
	r.Settings = slices.Concat(own, []sim.Setting{seed})
	return r.PlanWorld(ctx, w, l)
}

// PlanWorld checks the request for a world that exists, which must not change while the
// plan runs. Runs are futures of its board as it stands, but a world whose species users
// describe starts afresh from its description unless there is a change or the word "board".
func (r Request) PlanWorld(ctx context.Context, w sim.World, l sim.Limits) (*Plan, error) {
	if d, ok := w.(sim.Designable); ok && r.Change == "" && !r.Board {
		return newPlan(&Plan{source: restarts(d), limits: l}, d.Options(), r.Settings)
	}
	if err := needChance(w); err != nil {
		return nil, err
	}
	if r.Change == "" {
		return newPlan(&Plan{source: futures(w), fromBoard: true, limits: l}, sim.OptionsOf(w), r.Settings)
	}
	own, others := r.split()
	if len(others) > 0 {
		return nil, sim.Errorf("A what-if starts from the board as it stands, so %s cannot come before the change. To try it too, add `; set` and that option at the end.",
			sim.Quote(others[0].String()))
	}
	return newWhatIf(ctx, w, spell("", own)+" "+r.Change, l)
}

// split separates the experiment's own settings from those of its worlds.
func (r Request) split() (own, others []sim.Setting) {
	for _, s := range r.Settings {
		if _, err := sim.FindOption(designTable.Options(), s.Key); err == nil {
			own = append(own, s)
		} else {
			others = append(others, s)
		}
	}
	return own, others
}
