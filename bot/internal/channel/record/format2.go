package record

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/sim"
)

// This file reads what store formats 1 and 2 kept in other places. Each record is brought
// up to date as it is read, and is stored in today's form when it next changes.

type format2Head struct {
	OldScreen struct {
		Secret string `json:"secret"`
		Off    bool   `json:"off"`
	} `json:"screen,omitzero"`
	OldUploadsExpire time.Time `json:"uploads_expire,omitzero"`
	OldContestEnded  time.Time `json:"contest_ended,omitzero"`
}

func (c *Channel) upgrade() {
	if c.OldScreen.Secret != "" {
		c.EditRoom(func(r *Room) { r.Screen = c.OldScreen.Secret })
	}
	if !c.OldUploadsExpire.IsZero() {
		c.SetTimer("uploads", c.OldUploadsExpire, 24*time.Hour)
	}
	c.format2Head = format2Head{}
	if r := c.Round; r != nil && r.Kind == "" {
		r.upgrade()
	}
	for i := range c.Outbox {
		a := &c.Outbox[i]
		a.Text, a.OldList = strings.Join(append([]string{a.Text}, a.OldList...), "\n"), nil
		if f := a.Film; f != nil && f.OldRound != 0 {
			a.Film = &Film{Of: "contest", Start: "contest/" + Group(f.OldRound) + "start", Steps: f.Steps}
		}
	}
}

type format2Round struct {
	OldBallot     json.RawMessage `json:"ballot,omitempty"`
	OldPrediction json.RawMessage `json:"prediction,omitempty"`
	OldContest    json.RawMessage `json:"contest,omitempty"`
}

// upgrade gives a round its kind, and a plain view that will do until the kind next draws one.
func (r *Round) upgrade() {
	var old struct {
		Repeat
		NeedsMandate   bool `json:"needs_mandate"`
		Question, Name string
		Choices        []string
		Counts         []int
		Steps          int64
		Running        bool
	}
	old.Repeat = Once
	r.State = append(append(r.OldBallot, r.OldPrediction...), r.OldContest...) // Only one is set.
	_ = json.Unmarshal(r.State, &old)                                          // If it is faulty, its kind says so.
	r.Repeat, r.Settling, r.Policy = old.Repeat, old.Running, Policy{Holds: Always}
	r.View = card.View{Answered: sim.Commas(int64(r.Answered)) + " answered.", Instruction: "Press a button.", Invitation: "Answer it:"}
	button := func(label, id string) {
		r.View.Buttons = append(r.View.Buttons, chat.Button{Label: label, ID: chat.ButtonID(id)})
	}
	switch {
	case r.OldPrediction != nil:
		r.Kind, r.Policy.HidesFuture = "prediction", true
		r.View.Title = fmt.Sprintf("%s: how many after %s?", old.Name, sim.Count(old.Steps, "more step"))
		button("Guess", fmt.Sprint("guess/", r.ID))
	case r.OldContest != nil:
		r.Kind, r.Policy.Slow, r.View.Title = "contest", true, "design a species."
		button("Design", fmt.Sprint("design/", r.ID))
	case old.Question != "":
		r.Kind, r.Policy, r.View.Title = "question", Policy{}, "`"+strings.ReplaceAll(old.Question, "`", "'")+"`"
	default:
		r.Kind, r.Policy = "ballot", Policy{Holds: UnlessPlaying, NeedsMandate: old.NeedsMandate}
		r.View.Title, r.View.Counted = "what happens next?", len(old.Counts) == len(old.Choices)
	}
	for i, text := range old.Choices {
		choice := card.Choice{Text: text}
		if r.View.Counted {
			choice.Count = old.Counts[i]
		}
		r.View.Choices = append(r.View.Choices, choice)
		button(strings.Trim(sim.Quote(text), "`"), fmt.Sprint("choose/", r.ID, "/", i))
	}
	r.format2Round = format2Round{}
}

type format2Answer struct {
	OldValue  int64  `json:"value,omitempty"`
	OldDesign string `json:"design,omitempty"`
}

func (a *Answer) upgrade() {
	if a.Given == nil {
		a.Given, _ = json.Marshal(a.format2Answer) // A number and a string cannot fail.
		a.format2Answer = format2Answer{}
	}
}

type format2Score struct {
	OldPredictions int `json:"predictions,omitempty"`
	OldVotes       int `json:"votes,omitempty"`
	OldContests    int `json:"contests,omitempty"`
}

func (s *Score) upgrade() {
	if s.Took == nil {
		s.Took = map[Tally]int{"predictions": s.OldPredictions, "votes": s.OldVotes, "contests": s.OldContests}
		s.format2Score = format2Score{}
	}
}
