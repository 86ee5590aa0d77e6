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
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/render/graph"
	"ecobot/sim"
	"ecobot/sim/option"
	"ecobot/sim/stat"
)

const (
	mostNets = 10
	// fleetTakes is the share of the stock that a class takes if all cast the most nets. A net's
	// catch follows from it, so that one lesson suits three people or a hundred.
	fleetTakes = 0.9
)

// A harvest is some rounds in which each person secretly takes from a shared stock.
type harvest struct {
	subject
	Steps   int64     `json:"steps"`  // after each round
	Limit   int       `json:"limit"`  // on each person's nets, set by the host
	Quota   int       `json:"quota"`  // no more than that, set by the class
	People  int       `json:"people"` // the most in any round, so that a net takes no more when somebody is away
	Stocks  []float64 `json:"stocks"` // before each round, and now
	Catches []float64 `json:"catches"`
	Over    bool      `json:"over,omitempty"`
}

// A trip is one person's part in a round.
type trip struct {
	Nets   int  `json:"nets"`
	Vote   *int `json:"vote,omitempty"` // for the next quota
	Caught int  `json:"caught,omitempty"`
}

var harvestLab = &lab[harvest, trip]{
	heading: heading{
		word: "harvest", usage: "SPECIES [rounds=8] [quota=N]", summary: "Each secretly takes a catch from a shared stock",
		options: syntax.NewOptions(lengthOption("45s"), roundsOption("8"), stepsOption("12", "steps in which the stock regrows"),
			option.Whole(sim.Option{Name: "quota", Help: "the most nets that one person may cast", Min: 1, Max: mostNets, Default: strconv.Itoa(mostNets)}, func(p *plan) *int { return &p.quota })),
	},
	begin: beginHarvest,
	Kind: round.Kind[harvest, trip]{
		Name: "harvest lab", Noun: "catch", Tally: "labs", Deserted: "Nobody has answered for three rounds, so the lab has ended.",
		View: viewHarvest, Accept: acceptTrip, Confirm: confirmTrip, Settle: settleHarvest,
		Form: func(a round.Attempt[harvest, trip]) chat.Form {
			return numberForm("Your catch", "Nets to cast", &chat.Range{Max: float64(a.Round.State.Quota), Step: 1})
		},
		Next: func(_ *channel.Change, r round.Round[harvest]) (harvest, bool) { return *r.State, !r.State.Over },
		Row: func(r round.Round[harvest], t trip) record.Row {
			return record.Row{Question: r.View.Title, Answer: strconv.Itoa(t.Nets), Columns: []record.Column{
				column("caught", t.Caught), column("stock", r.State.Stocks[r.Repeat.Number-1]),
			}}
		},
	},
}

func beginHarvest(_ *channel.Change, w sim.World, p plan) (h harvest, err error) {
	if h.subject, err = findSubject(w, p.words, "fishery", false); err == nil {
		h.Steps, h.Limit, h.Quota, h.Stocks = p.steps, p.quota, p.quota, []float64{float64(w.Populations()[h.Species])}
	}
	return h, err
}

func (h harvest) stock() float64 { return h.Stocks[len(h.Stocks)-1] }

func quotaName(nets int) string {
	if nets == mostNets {
		return "No quota"
	}
	return fmt.Sprint("Quota ", nets)
}

func viewHarvest(r round.Round[harvest]) card.View {
	h := r.State
	v := view(r.Round, fmt.Sprintf("The stock is %s %s. How many nets will you cast, from 0 to %d?", number(h.stock()), h.Name, h.Quota),
		"Press Cast nets, or type `/eco answer N`. Nobody sees your catch until the end.", round.FormButton("Cast nets", r.Round))
	if len(h.Catches) == 0 {
		v.Parts = []card.Part{{Text: "More nets catch more, and what is left breeds. Who can catch the most in all?"}}
	} else if r.Repeats() {
		v.Instruction += " You can also vote on a quota of nets for the next rounds, with a button or `/eco answer quota N`."
		v.Invitation = v.Instruction
		for nets := 2; nets < min(h.Limit, 7); nets += 2 {
			v.Buttons = append(v.Buttons, round.ChoiceButton(quotaName(nets), r.Round, nets))
		}
		v.Buttons = append(v.Buttons, round.ChoiceButton(quotaName(h.Limit), r.Round, h.Limit))
	}
	return v
}

var quotaVote = regexp.MustCompile(`(?i)^(?:for )?(?:a )?(?:(no quota)|quota(?: of)?[ =:]*(.*))$`)

// voteForQuota takes `vote quota 3` for an answer, while a harvest is open.
func voteForQuota(rounds *round.Rounds, c *channel.Call, args string, next func() error) error {
	if !quotaVote.MatchString(args) {
		return next()
	}
	ch, err := c.Load()
	if err != nil {
		return err
	}
	if _, ok := harvestLab.Read(ch.Round); !ok {
		return next()
	}
	return rounds.Answer(c, ch.Round.ID, round.Input{Text: args})
}

func acceptTrip(a round.Attempt[harvest, trip]) (t trip, err error) {
	r, h := a.Round.Round, a.Round.State
	if a.Previous != nil {
		t = *a.Previous
	}
	vote := h.Limit
	switch m := quotaVote.FindStringSubmatch(a.Text); {
	case a.Choice > 0:
		vote = min(a.Choice-1, h.Limit)
	case m == nil:
		t.Nets, err = parseWhole(r, "The number of nets", a.Text, 0, h.Quota)
		return t, err
	case m[1] == "" && !strings.EqualFold(m[2], "none"):
		vote, err = parseWhole(r, "A quota", m[2], 0, h.Limit)
	}
	t.Vote = &vote
	return t, err
}

func confirmTrip(r round.Receipt[harvest, trip]) chat.Message {
	m := chat.Message{Text: "You will cast " + sim.Count(r.Given.Nets, "net")}
	if vote := r.Given.Vote; vote != nil {
		m.Text += ", and your vote is for " + strings.ToLower(quotaName(*vote))
	}
	m.Text += ". You may change that for " + r.Left + " more."
	if r.Given.Nets == 0 {
		m.Buttons = r.Round.View.Buttons[:1]
	}
	return m
}

func settleHarvest(change *channel.Change, r round.Round[harvest], trips []round.Answer[trip]) (o round.Outcome, err error) {
	h := r.State
	w, err := hold(change)
	if err != nil {
		return o, err
	}
	all := h.shuffled(w, r.Round)
	h.People = max(h.People, len(trips))
	// Rounding the running total keeps the class's catch exact, and the order gives nobody the odd ones.
	h.dice(r.Round, "").Shuffle(len(trips), func(i, j int) { trips[i], trips[j] = trips[j], trips[i] })
	nets, caught := 0, 0
	for i := range trips {
		t := &trips[i].Given
		nets += t.Nets
		t.Caught = int(math.Round(fleetTakes*float64(len(all)*nets)/float64(mostNets*h.People))) - caught
		caught += t.Caught
	}
	if err := h.takeAndRegrow(change, all[:caught], h.Steps); err != nil {
		return o, err
	}
	h.Catches, h.Stocks = append(h.Catches, float64(caught)), append(h.Stocks, float64(w.Populations()[h.Species]))
	h.Over = round.IsLast(r.Round) || h.stock() == 0
	title := fmt.Sprintf("The class caught %s %s, with %s.", number(caught), h.Name, sim.Count(nets, "net"))
	shows := fmt.Sprintf("That left %s, and %s later there are %s.", number(len(all)-caught), sim.Count(h.Steps, "step"), number(h.stock()))
	ranking, err := h.addUp(change.Channel, r.Round, trips)
	if !h.Over {
		o = result(title, shows+h.countVotes(trips), h.chart())
		o.NoBoard = true
		return o, err
	}
	const moral = "Whoever casts more nets than the rest gets more. But the less is left to breed, the less there is for everybody in the next round."
	o = result(h.verdict(), moral, h.chart())
	if o.Lead = title + " " + shows; ranking != nil {
		o.Parts = append(o.Parts, card.Part{Ranking: ranking})
	}
	return o, err
}

// addUp adds a round's catches to people's notes, and ranks all who have taken part in the lab.
func (h harvest) addUp(ch *record.Channel, r *record.Round, trips []round.Answer[trip]) (ranking []card.Place, err error) {
	all, err := notes.All(ch, "")
	all = slices.DeleteFunc(all, func(n note) bool { return n.Lab != h.Secret })
	for _, t := range trips {
		i := slices.IndexFunc(all, func(n note) bool { return n.ID == t.ID })
		if i < 0 {
			i, all = len(all), append(all, note{Person: t.Person, Lab: h.Secret})
		}
		all[i].Total += t.Given.Caught
		all[i].Text = fmt.Sprintf("In round %d of the harvest you cast %s, and caught %s %s. That makes %s in all.",
			r.Repeat.Number, sim.Count(t.Given.Nets, "net"), number(t.Given.Caught), h.Name, number(all[i].Total))
		notes.Put(ch, t.ID, all[i])
	}
	slices.SortStableFunc(all, func(a, b note) int { return b.Total - a.Total })
	for i, place := range card.Rank(len(all), func(i int) bool { return all[i].Total == all[i-1].Total }) {
		ranking = append(ranking, card.Place{Place: place, Name: all[i].Called(), Detail: "caught " + number(all[i].Total), Score: int64(all[i].Total)})
	}
	return ranking, err
}

// countVotes makes the middle vote the quota. Whoever did not vote is content with things as they are.
func (h *harvest) countVotes(trips []round.Answer[trip]) string {
	var wishes []int
	voted := 0
	for _, t := range trips {
		if wishes = append(wishes, *cmp.Or(t.Given.Vote, &h.Quota)); t.Given.Vote != nil {
			voted++
		}
	}
	if voted == 0 {
		return ""
	}
	slices.Sort(wishes)
	// Of two middle votes, the one nearer to the present quota counts.
	middle, change := min(max(h.Quota, wishes[(len(wishes)-1)/2]), wishes[len(wishes)/2]), "No change had a majority."
	if middle != h.Quota {
		h.Quota, change = middle, "From now on each may cast up to "+sim.Count(middle, "net")+", which was the middle vote."
	}
	return fmt.Sprintf("\n%d of the %d voted on a quota. %s", voted, len(trips), change)
}

func (h harvest) verdict() string {
	fate := "The stock has lasted"
	switch left, start := h.stock(), h.Stocks[0]; {
	case left < start/10:
		fate = "The stock has collapsed"
	case left < start/3:
		fate = "The stock is overfished"
	case left < start*2/3:
		fate = "The stock has shrunk"
	}
	return fmt.Sprintf("%s: it went from %s %s to %s. In %s the class caught %s in all.",
		fate, number(h.Stocks[0]), h.Name, number(h.stock()), sim.Count(len(h.Catches), "round"), number(stat.Mean(h.Catches)*float64(len(h.Catches))))
}

func (h harvest) chart() graph.Graph {
	return graph.LinesByRound("The stock and the catch", h.Name, graph.Row{Name: "Stock before the catch", Values: h.Stocks[:len(h.Catches)]}, graph.Row{Name: "Catch", Values: h.Catches})
}
