package lab

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/render"
	"ecobot/render/graph"
	"ecobot/sim"
	"ecobot/sim/stat"
)

const (
	patchSide = 10 // in cells
	// flocksTake is the share of the prey that a round's hunters and their flocks take between
	// them. One animal each would be too few for three people to change anything.
	flocksTake = 0.25
)

// A hunt is some rounds in which each person takes the first animal that they see.
type hunt struct {
	subject
	Steps  int64       `json:"steps"` // after each round
	Ground int         `json:"ground"`
	Start  float64     `json:"start"` // the mean shade
	Taken  []sim.Point `json:"taken"` // in this round
	Past   []outing    `json:"past"`
	Over   bool        `json:"over,omitempty"`
}

// An outing is how a round of a hunt came out, in mean shades.
type outing struct {
	Caught *float64 `json:"caught"` // nil if none were
	Lived  float64  `json:"lived"`
}

type prey struct {
	At     sim.Point `json:"at"`
	Square string    `json:"square"`
	Shade  int       `json:"shade"`
}

var huntLab = &lab[hunt, prey]{
	heading: heading{
		word: "hunt", usage: "SPECIES [rounds=5]", summary: "Each is a predator, and takes the first animal that they see",
		options: syntax.NewOptions(lengthOption("45s"), roundsOption("5"), stepsOption("25", "steps in which the survivors breed")),
	},
	begin: beginHunt, deal: dealPatch,
	Kind: round.Kind[hunt, prey]{
		Name: "hunt lab", Noun: "catch", Tally: "labs", Deserted: "Nobody has hunted for three rounds, so the lab has ended.",
		View: viewHunt, Accept: acceptPrey, Settle: settleHunt,
		Form: func(round.Attempt[hunt, prey]) chat.Form {
			return chat.Form{Title: "Your catch", Fields: []chat.Field{{Label: "Its square", Hint: "A letter and a number, such as B3"}}}
		},
		Confirm: func(r round.Receipt[hunt, prey]) chat.Message {
			return chat.Message{Text: fmt.Sprintf("You caught the one at %s. Its shade is %d, on ground of %d, where 0 is white and 100 black.", r.Given.Square, r.Given.Shade, r.Round.State.Ground)}
		},
		Next: func(_ *channel.Change, r round.Round[hunt]) (hunt, bool) { return *r.State, !r.State.Over },
		Row: func(r round.Round[hunt], p prey) record.Row {
			return record.Row{Question: r.View.Title, Answer: p.Square, Columns: []record.Column{column("shade", p.Shade), column("ground", r.State.Ground)}}
		},
	},
}

func beginHunt(_ *channel.Change, w sim.World, p plan) (h hunt, err error) {
	if h.subject, err = findSubject(w, p.words, "moths", true); err != nil {
		return h, err
	}
	all := h.all(w)
	if !slices.ContainsFunc(all, func(one sim.Individual) bool { return one.Shade != all[0].Shade }) {
		return h, sim.Errorf("The %s are all of one shade, so none stands out. Type `/eco set %[1]s-evolves=shade` and step until they vary, or `/eco new ecosystem scenario=moths`.", h.Name)
	}
	h.Steps, h.Ground, h.Start = p.steps, w.Status().Habitat.Ground, meanShade(all)
	return h, nil
}

func meanShade(some []sim.Individual) float64 {
	var shades []float64
	for _, one := range some {
		shades = append(shades, float64(one.Shade))
	}
	return stat.Mean(shades)
}

func viewHunt(r round.Round[hunt]) card.View {
	return view(r.Round, fmt.Sprintf("You are a predator. Take the first of the %s that you see.", r.State.Name),
		"Press Hunt, or type `/eco lab mine`. Then name its square, as in `/eco answer B3`.", reply.Button("Hunt", dealVerb, r.ID))
}

// patch is a person's. It is one with an animal in it, anywhere, that nobody has taken, and so
// it changes only if others empty it.
func (h hunt) patch(w sim.Catchable, r *record.Round, user string) (patch sim.Rect, err error) {
	all, field, dice := h.all(w), w.Status().Bounds, h.dice(r, user)
	if 2*(len(h.Taken)+1) > len(all) {
		return patch, sim.Errorf("Half of the %s have been taken, and the rest are in hiding until the next round.", h.Name)
	}
	patch.Rows, patch.Cols = min(patchSide, field.Rows), min(patchSide, field.Cols)
	for {
		at := all[dice.IntN(len(all))].At
		patch.Row = min(max(at.Row-dice.Int64N(patch.Rows), 0), field.Rows-patch.Rows)
		patch.Col = min(max(at.Col-dice.Int64N(patch.Cols), 0), field.Cols-patch.Cols)
		if slices.ContainsFunc(w.Sample(h.Species, patch), func(one sim.Individual) bool { return !slices.Contains(h.Taken, one.At) }) {
			return patch, nil
		}
	}
}

func dealPatch(w sim.Catchable, r round.Round[hunt], user string) (chat.Message, error) {
	h := r.State
	patch, err := h.patch(w, r.Round, user)
	if err != nil {
		return chat.Message{}, err
	}
	w.Catch(h.Species, h.Taken)
	picture, box, err := render.Camouflage("Take the first that you see.", w.View(window(patch)), h.Species)
	file := reply.Attach("patch.png", picture)
	file.Grid = &chat.Grid{Rows: int(patch.Rows), Cols: int(patch.Cols), Box: box}
	return chat.Message{
		Text:  fmt.Sprintf("Take the first of the %s that you see. Press Answer, or type its square, as in `/eco answer B3`.", h.Name),
		Files: []chat.File{file}, Buttons: []chat.Button{round.FormButton("Answer", r.Round)},
	}, err
}

var squareName = regexp.MustCompile(`^(?:([A-Z])[ ,-]*(\d\d?)|(\d\d?)[ ,-]*([A-Z]))$`)

func acceptPrey(a round.Attempt[hunt, prey]) (p prey, err error) {
	r, h := a.Round.Round, a.Round.State
	if a.Previous != nil {
		return p, sim.Errorf("You have made your catch in this round, at %s. Each person takes one.", a.Previous.Square)
	}
	s, err := channel.OwnScene(a.Call.Job, a.Channel)
	if err != nil {
		return p, err
	}
	w := s.World.(sim.Catchable)
	patch, err := h.patch(w, r, string(a.Call.User.ID))
	if err != nil {
		return p, err
	}
	var row, col int64
	if m := squareName.FindStringSubmatch(strings.ToUpper(a.Text)); m != nil {
		row, _ = strconv.ParseInt(m[2]+m[3], 10, 64)
		col = int64((m[1] + m[4])[0]-'A') + 1
	}
	if row < 1 || row > patch.Rows || col > patch.Cols {
		return p, refuse(r, "Name a square of your picture, from A1 to %s, as in `/eco answer B3`.", render.SquareName(int(patch.Rows-1), int(patch.Cols-1)))
	}
	p.Square, p.At = render.SquareName(int(row-1), int(col-1)), sim.Point{Row: patch.Row + row - 1, Col: patch.Col + col - 1}
	there := w.Sample(h.Species, sim.Rect{Row: p.At.Row, Col: p.At.Col, Rows: 1, Cols: 1})
	switch {
	case there == nil:
		return p, refuse(r, "You missed: there is none at %s. Look again.", p.Square)
	case slices.Contains(h.Taken, p.At):
		return p, refuse(r, "Another predator got to %s first. Take another.", p.Square)
	}
	p.Shade, h.Taken = there[0].Shade, append(h.Taken, p.At)
	return p, nil
}

// withFlocks divides the prey into the caught and those that live. Each hunter's own comes first,
// and then in turn their flocks take whichever is most like it in shade.
func withFlocks(all []sim.Individual, hunters []round.Answer[prey]) (caught, lived []sim.Individual) {
	take := func(i int) { caught, all = append(caught, all[i]), slices.Delete(all, i, i+1) }
	flock := int(math.Round(flocksTake*float64(len(all))/float64(max(len(hunters), 1)))) - 1
	for _, a := range hunters {
		if i := slices.IndexFunc(all, func(one sim.Individual) bool { return one.At == a.Given.At }); i >= 0 {
			take(i)
		}
	}
	for range flock {
		for _, a := range hunters {
			unlike := func(one sim.Individual) int { return max(one.Shade-a.Given.Shade, a.Given.Shade-one.Shade) }
			take(slices.Index(all, slices.MinFunc(all, func(x, y sim.Individual) int { return unlike(x) - unlike(y) })))
		}
	}
	return caught, all
}

func settleHunt(change *channel.Change, r round.Round[hunt], hunters []round.Answer[prey]) (o round.Outcome, err error) {
	h := r.State
	w, err := hold(change)
	if err != nil {
		return o, err
	}
	caught, lived := withFlocks(h.shuffled(w, r.Round), hunters)
	if err := h.takeAndRegrow(change, caught, h.Steps); err != nil {
		return o, err
	}
	now, title := outing{Lived: meanShade(lived)}, "Nobody caught any."
	if len(caught) > 0 {
		now.Caught = new(meanShade(caught))
		title = fmt.Sprintf("The %s that were caught had a mean shade of %.0f, and those that lived %.0f. The ground is %d.", h.Name, *now.Caught, now.Lived, h.Ground)
	}
	for _, a := range hunters {
		keepNote(change.Channel, a.Person, "In round %d of the hunt you caught one of shade %d, on ground of %d. The %s that lived had a mean shade of %.0f.",
			r.Repeat.Number, a.Given.Shade, h.Ground, h.Name, now.Lived)
	}
	left := h.all(w)
	h.Past, h.Taken, h.Over = append(h.Past, now), nil, round.IsLast(r.Round) || len(left) < 2
	shows := "The class caught " + number(len(hunters))
	if more := len(caught) - len(hunters); more > 0 {
		shows += ", and the flocks that followed it took " + number(more) + " more of those shades"
	}
	if !h.Over {
		o = result(title, shows+". The survivors have bred.", h.chart())
		o.NoBoard = true
		return o, nil
	}
	o = result(h.verdict(left), "None changed its own shade. Those that were not caught left young like themselves.", h.chart())
	o.Lead = shows + ". " + title
	return o, nil
}

func (h hunt) verdict(left []sim.Individual) string {
	if len(left) < 2 {
		return fmt.Sprintf("The hunt is over, since too few %s are left.", h.Name)
	}
	start, end, ground := math.Round(h.Start), math.Round(meanShade(left)), float64(h.Ground)
	moved := "no nearer to"
	if nearer := math.Abs(start-ground) - math.Abs(end-ground); nearer > 0 {
		moved = number(nearer) + " nearer to"
	}
	return fmt.Sprintf("The hunt is over. The mean shade of the %s went from %.0f to %.0f, which is %s the ground's %d.", h.Name, start, end, moved, h.Ground)
}

func (h hunt) chart() graph.Graph {
	caught, lived := graph.Row{Name: "Caught"}, graph.Row{Name: "Lived"}
	for _, o := range h.Past {
		caught.Values, lived.Values = append(caught.Values, *cmp.Or(o.Caught, new(math.NaN()))), append(lived.Values, o.Lived)
	}
	g := graph.LinesByRound("Which "+h.Name+" were caught?", "mean shade (0 white, 100 black)", lived, caught)
	g.Y.Max, g.Levels = 100, []graph.Level{{Label: "Ground", At: float64(h.Ground)}}
	return g
}
