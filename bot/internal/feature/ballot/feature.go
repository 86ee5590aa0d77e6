// Package ballot lets a class vote: on what happens next in its world, or on a question.
package ballot

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	bs := &ballots{core: core}
	bs.ballot = round.Kind[ballot, vote]{
		Name: "ballot", Noun: "vote", Tally: "votes", Anonymous: true,
		Deserted: "Nobody has voted in three ballots in a row, so the series has ended. A host can start another with `/eco vote rounds=forever`.",
		View:     viewBallot, Accept: bs.accept, Confirm: confirm, Settle: bs.settleBallot, Next: bs.next, Withdraw: withdraw,
	}
	bs.question = bs.ballot
	bs.question.Name, bs.question.View, bs.question.Settle = "question", viewQuestion, settleQuestion
	return command.Feature{
		Commands: []command.Command{{
			Command:  chat.Command{Name: "vote", Usage: "[QUESTION?] [CHOICE | CHOICE …] [for=60s] [rounds=1] [then=0]", Summary: "Open a ballot on what happens next, ask a question, or cast your vote"},
			Details:  "A choice is any command that changes the world or, after a question, any answer. `then=N` steps N after a winning what-if, and `rounds=N` or `forever` repeats. While a ballot is open, `vote 2` casts a vote, `vote` shows it again, and `vote close` or `vote cancel` ends it.",
			Examples: append([]string{"for=30s", "for=1d rounds=forever", "Which peaks first? Prey | Predators"}, command.ExamplesOf("vote")...),
			Suggest:  suggest,
			Run:      bs.vote,
			Check:    bs.check,
			Answers:  true,
		}},
		Synonyms: []command.Synonym{
			{Means: "vote", Phrases: "poll, ballot, start vote, start poll, new vote, new poll"},
			{Means: "vote close", Phrases: "close vote, end vote, stop vote, close poll, end poll, stop poll"},
			{Means: "vote cancel", Phrases: "cancel vote, cancel poll"},
		},
		Buttons:      []command.Button{{Verb: voteVerb, Line: "vote"}},
		BoardButtons: func(reply.Board) []chat.Button { return []chat.Button{reply.Button("Vote", voteVerb)} },
		Intercepts:   []command.Intercept{{Command: "step", Run: bs.orPropose}},
		Rounds:       []round.Plugin{&bs.ballot, &bs.question},
	}
}

const voteVerb reply.Verb = "vote"

type ballots struct {
	core             *command.Core
	ballot, question round.Kind[ballot, vote]
}

func suggest(s command.Typing) []command.Suggestion {
	if s.Round == nil {
		return append(s.Offer(options.Options()), command.Suggestion{Word: "step 5 | step 50", Hint: "your own choices"})
	}
	return append(command.SuggestChoices(s), command.Suggestion{Word: "close", Hint: "count the answers now"}, command.Suggestion{Word: "cancel", Hint: "end it with no result"})
}
