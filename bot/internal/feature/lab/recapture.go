package lab

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
	"ecobot/sim/stat"
)

// A study is two rounds: in the first the class marks animals, and in the second it catches again.
type study struct {
	subject
	Steps  int64 `json:"steps"` // between the catches
	Truth  int   `json:"truth"`
	Marked int   `json:"marked"`
	Alive  int   `json:"alive"` // of the marked, at the second catch
}

// A haul is one person's catch.
type haul struct {
	Caught     int `json:"caught"`
	Recaptured int `json:"recaptured,omitempty"`
	Estimate   int `json:"estimate,omitempty"`
}

var recaptureLab = &lab[study, haul]{
	heading: heading{
		word: "recapture", usage: "SPECIES [steps=1]", summary: "Each marks some animals and catches again, to estimate them all",
		options: syntax.NewOptions(lengthOption("90s"), stepsOption("1", "steps between the two catches")), rounds: 2,
	},
	policy: estimating,
	begin:  beginStudy, deal: dealHaul,
	Kind: round.Kind[study, haul]{
		Name: "recapture lab", Noun: "answer", Tally: "labs",
		View: viewStudy, Accept: acceptHaul, Confirm: confirmHaul, Settle: settleStudy, Row: haulRow,
		Form: func(a round.Attempt[study, haul]) chat.Form {
			h, s := a.Round.State.catchAgain(a.Round.Round, string(a.Call.User.ID)), a.Round.State
			return numberForm("Your estimate", "Work out "+s.sum(h), nil)
		},
		Next: func(_ *channel.Change, r round.Round[study]) (study, bool) {
			return *r.State, r.State.Marked > 0 && r.State.Truth > 0
		},
	},
}

func beginStudy(change *channel.Change, w sim.World, p plan) (s study, err error) {
	if s.subject, err = findSubject(w, p.words, "field", true); err == nil {
		s.Truth, err = s.moveOn(change)
	}
	s.Steps = p.steps
	return s, err
}

func isMarking(r *record.Round) bool { return r.Repeat.Number == 1 }

func viewStudy(r round.Round[study]) card.View {
	s := r.State
	if isMarking(r.Round) {
		return view(r.Round, fmt.Sprintf("How many %s are there? First catch some, mark them, and let them go.", s.Name),
			"Press Catch and mark, or type `/eco answer catch`.", round.ChoiceButton("Catch and mark", r.Round, 0))
	}
	return view(r.Round, fmt.Sprintf("The class marked %s %s. Catch again, and estimate how many there are in all.", number(s.Marked), s.Name),
		"Press Catch again, or type `/eco lab mine`. Then give your estimate with `/eco answer N`.", reply.Button("Catch again", dealVerb, r.ID))
}

// trap returns how many one more person catches to mark. The more traps are out, the fewer each
// holds, so three people mark about 30% and a hundred about 60%. Luck hides the total.
func (s study) trap(r *record.Round, user string) int {
	free := s.Truth - s.Marked
	share := (0.6 + 0.4*s.dice(r, user).Float64()) / math.Pow(float64(r.Answered+3), 1.5)
	return min(max(int(share*float64(free)), 1), free)
}

// catchAgain draws a person's second catch from all that are alive. It goes back before the next
// person's. Its size grows as the root of the population, so that it holds some marks.
func (s study) catchAgain(r *record.Round, user string) haul {
	dice := s.dice(r, user)
	h := haul{Caught: max(min(int((2+2*dice.Float64())*math.Sqrt(float64(s.Truth))), s.Truth/2), 1)}
	for taken := range h.Caught {
		if dice.IntN(s.Truth-taken) < s.Alive-h.Recaptured {
			h.Recaptured++
		}
	}
	return h
}

func (s study) sum(h haul) string {
	return fmt.Sprintf("%d × %d ÷ %d", s.Marked, h.Caught, max(h.Recaptured, 1))
}

func (s study) lincoln(h haul) float64 { return stat.Lincoln(s.Marked, h.Caught, h.Recaptured).Value }

func dealHaul(_ sim.Catchable, r round.Round[study], user string) (chat.Message, error) {
	if isMarking(r.Round) {
		return asItStands(r.Round), nil
	}
	s := r.State
	h := s.catchAgain(r.Round, user)
	text := fmt.Sprintf("You caught %d %s, and %d had a mark. The class marked %d.\nThe Lincoln estimate is: all that were marked × your catch ÷ the marked in your catch.", h.Caught, s.Name, h.Recaptured, s.Marked)
	if h.Recaptured == 0 {
		text += " You cannot divide by 0, so use 1."
	}
	return chat.Message{Text: text + "\nWork it out, and press Answer or type `/eco answer N`.", Buttons: []chat.Button{round.FormButton("Answer", r.Round)}}, nil
}

var fraction = regexp.MustCompile(`\.\d+$`)

func acceptHaul(a round.Attempt[study, haul]) (h haul, err error) {
	r, s, user := a.Round.Round, a.Round.State, string(a.Call.User.ID)
	switch {
	case !isMarking(r):
		h = s.catchAgain(r, user)
		h.Estimate, err = parseWhole(r, "An estimate", fraction.ReplaceAllString(a.Text, ""), 1, 1_000_000)
	case syntax.IsNumber(a.Text):
		err = refuse(r, "Estimates come in the next round. For now, press Catch and mark, or type `/eco answer catch`.")
	case a.Previous != nil:
		h = *a.Previous
	default:
		h.Caught = s.trap(r, user)
		s.Marked += h.Caught
	}
	return h, err
}

func confirmHaul(r round.Receipt[study, haul]) chat.Message {
	s, h := r.Round.State, r.Given
	if isMarking(r.Round.Round) {
		return chat.Message{Text: fmt.Sprintf("You caught and marked %d of the %s. They go free when this round closes, in %s. Then you catch again.", h.Caught, s.Name, r.Left)}
	}
	text := fmt.Sprintf("Your estimate is %s. You may change it for %s more.", number(h.Estimate), r.Left)
	if right := s.lincoln(h); math.Abs(float64(h.Estimate)-right) > 1+right/50 {
		text += " Check your working: that is not " + s.sum(h) + "."
	}
	return chat.Message{Text: text}
}

func haulRow(r round.Round[study], h haul) record.Row {
	if isMarking(r.Round) {
		return record.Row{Question: r.View.Title, Answer: "catch", Columns: []record.Column{column("caught", h.Caught)}}
	}
	return record.Row{Question: r.View.Title, Answer: strconv.Itoa(h.Estimate), Columns: []record.Column{
		column("marked", r.State.Marked), column("caught", h.Caught), column("recaptured", h.Recaptured),
		column("estimate", r.State.lincoln(h)), column("truth", r.State.Truth),
	}}
}

func settleStudy(change *channel.Change, r round.Round[study], hauls []round.Answer[haul]) (round.Outcome, error) {
	s := r.State
	switch {
	case len(hauls) == 0:
		s.Marked = 0
		return noResult("Nobody made a catch, so there is no estimate."), nil
	case isMarking(r.Round):
		return release(change, r)
	}
	var each []float64
	var all haul
	for _, a := range hauls {
		each, all.Caught, all.Recaptured = append(each, float64(a.Given.Estimate)), all.Caught+a.Given.Caught, all.Recaptured+a.Given.Recaptured
		keepNote(change.Channel, a.Person, "You estimated %s %s. Your catch gives %s = %s. The true number is %s.",
			number(a.Given.Estimate), s.Name, s.sum(a.Given), number(s.lincoln(a.Given)), number(s.Truth))
	}
	remark := fmt.Sprintf("All the catches together give %s. Between the catches %s of the marked died. The more that do, and give way to young with no marks, the higher the estimate comes out.",
		s.sum(all), number(s.Marked-s.Alive))
	return s.reveal(each, stat.Lincoln(s.Marked, all.Caught, all.Recaptured), s.Truth, remark), nil
}

// release marks what the class has caught, steps the world, and finds who still bears a mark.
func release(change *channel.Change, r round.Round[study]) (o round.Outcome, err error) {
	s := r.State
	w, err := hold(change)
	if err != nil {
		return o, err
	}
	all := s.shuffled(w, r.Round)
	s.Marked = min(s.Marked, len(all))
	w.Mark(s.Species, places(all[:s.Marked]))
	if err := change.Apply(fmt.Sprint("marked ", s.Marked, " ", s.Name), channel.Step(s.Steps)); err != nil {
		return o, err
	}
	all = s.all(w)
	s.Truth, s.Alive = len(all), len(slices.DeleteFunc(all, func(one sim.Individual) bool { return !one.Marked }))
	if s.Truth == 0 {
		return noResult("None are left to catch again, so there is no estimate."), nil
	}
	return noResult(fmt.Sprintf("The class let %s marked %s go, and the world has taken %s.", number(s.Marked), s.Name, sim.Count(s.Steps, "step"))), nil
}
