package bot

import (
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/feature/answer"
	"ecobot/bot/internal/feature/ballot"
	"ecobot/bot/internal/feature/contest"
	"ecobot/bot/internal/feature/guest"
	"ecobot/bot/internal/feature/help"
	"ecobot/bot/internal/feature/homework"
	"ecobot/bot/internal/feature/lab"
	"ecobot/bot/internal/feature/lesson"
	"ecobot/bot/internal/feature/look"
	"ecobot/bot/internal/feature/play"
	"ecobot/bot/internal/feature/predict"
	"ecobot/bot/internal/feature/question"
	"ecobot/bot/internal/feature/room"
	"ecobot/bot/internal/feature/screen"
	"ecobot/bot/internal/feature/species"
	"ecobot/bot/internal/feature/upload"
	"ecobot/bot/internal/feature/world"
)

// A Feature makes one of the things that users do, for one platform.
type Feature func(*command.Core) command.Feature

// Features is the one list of features. A board's buttons come in its order.
func Features() []Feature {
	return []Feature{
		world.New,
		ballot.New,
		look.New,
		play.New,
		upload.New,
		species.New,
		contest.New,
		predict.New,
		question.New,
		lab.New,
		answer.New,
		lesson.New,
		homework.New,
		screen.New,
		room.New,
		guest.New,
		help.New,
	}
}
