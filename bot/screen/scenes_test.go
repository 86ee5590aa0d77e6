package screen_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/feed"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/bot/internal/work"
	"ecobot/bot/screen"
)

const teacher = bottest.Teacher

// A scene is one moment of a lesson, with the texts that the page must then show whole.
type scene struct {
	name    string
	display screen.Display
	texts   []string
}

// A lesson runs a real bot on a fake clock, and keeps what its screen shows at chosen moments.
type lesson struct {
	*bottest.School
	scenes []scene

	mu     sync.Mutex // guards latest
	latest screen.Display
}

func film(t *testing.T, teach func(*lesson)) []scene {
	l := new(lesson)
	bottest.Run(t, func(t *testing.T, s *bottest.School) {
		l.School = s
		token := tokenOf(s)
		go func() {
			_ = feed.New(s.Store, work.NewPool(s.Work)).Follow(t.Context(), token, func(d screen.Display) { // It ends with the test.
				l.mu.Lock()
				defer l.mu.Unlock()
				l.latest = d
			})
		}()
		teach(l)
	})
	return l.scenes
}

func tokenOf(s *bottest.School) string {
	_, token, _ := strings.Cut(s.Say(teacher, "show screen").Privately("/screen/").Link, "#")
	return token
}

// host types commands as the teacher, and gives the screen time to notice each.
func (l *lesson) host(commands ...string) {
	for _, command := range commands {
		l.Say(teacher, command).Has()
		l.Pass(0)
		time.Sleep(50 * time.Millisecond)
	}
}

func (l *lesson) keep(name string, after time.Duration, texts ...string) {
	time.Sleep(after + 100*time.Millisecond)
	synctest.Wait()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.scenes = append(l.scenes, scene{name, l.latest, texts})
}

// A class is thirty people, with the names that they and their species go by.
type class struct{ people, species []string }

// longest pads a text to so many characters, with the widest words of some script.
func longest(text string, length, script int) string {
	scripts := []string{"Wombats Mow ", "مستعمرة الأرانب ", "捕食者と被食者の個体数", "Mümmelmänner "}
	return string([]rune(text + " " + strings.Repeat(scripts[script%len(scripts)], length))[:length-1]) + "w"
}

func wordiestClass() (c class) {
	for i := range 30 {
		c.people = append(c.people, longest(fmt.Sprint(i), 32, i))
		c.species = append(c.species, strings.ReplaceAll(longest(fmt.Sprintf("S%c%c", 'a'+i/26, 'a'+i%26), 20, i), " ", "-"))
	}
	return c
}

func usualClass() class {
	return class{
		strings.Fields("Ada Ben Chloé Dev Elif Finn Gus Hana Ivo Jo Kai ليلى Mei Noor Omar Pia Quinn Rosa Sam Tariq Uma Vik Wen Xavi Yara Zoe Amir Bea Cal Dara"),
		strings.Fields("Fluffles Nibblers Stalkers Moochers Zippers Pouncers Munchers Dashers Lurkers Hoppers Chompers أرانب Snufflers Drifters Snappers " +
			"Grazers Bouncers Sneaks Plodders Skitters Howlers Tumblers Puffs Fangs Waddlers Darters Gulpers Noodles Sprites Shadows"),
	}
}

// holdContest leaves a world with a species for each of the class.
func (l *lesson) holdContest(c class, prefix string) {
	l.host("species contest")
	for i, name := range c.species {
		design := fmt.Sprintf("eats=plants speed=%d sight=%d size=%d", 1+i%2, 1+i%4, 1+i/10)
		if i%6 == 5 {
			design = "eats=animals speed=2 sight=3 size=3"
		}
		l.Say(c.people[i], "species "+name+" "+design).Has("Your design is in")
	}
	l.keep(prefix+"contest", 0, "30 designs in", "Designs are secret until the end")
	l.host("vote close")
	l.keep(prefix+"race", 2*time.Second, "Running 500 steps")
	l.keep(prefix+"podium", 15*time.Second, "+3 points", "Class points", "Species by score")
}

// holdRound opens a round, has the class answer, and closes it.
func (l *lesson) holdRound(c class, name, command string, answer func(i int) string, texts ...string) {
	l.Say(teacher, command).Has("Closes in")
	for i, person := range c.people {
		l.Say(person, "answer "+answer(i)).Privately()
	}
	l.keep(name, 0, texts...)
	l.host("vote close")
	l.keep(name+"-result", 5*time.Second, texts...)
}

// holdTheWordiestRounds holds every kind of round among thirty species, with the longest text that each accepts.
func holdTheWordiestRounds(l *lesson) {
	l.host("room invite") // Its code needs room too.
	c := wordiestClass()
	l.holdContest(c, "longest-")
	l.host("step")
	l.keep("longest-standings", time.Second, append(c.people, "Grass")...)

	question := longest("Why", 199, 0) + "?"
	var answers, choices []string
	for i := range 9 {
		answers = append(answers, longest(fmt.Sprint("Since ", i), 60, i))
		choices = append(choices, fmt.Sprintf("set sun=%d ground=100 grass-roots=15%% seed=1234567890123%d", 100+i, 100+i))
	}
	ask := "vote " + question + " " + strings.Join(answers, " | ")
	anAnswer := func(i int) string { return answers[i*i%9] }
	l.holdRound(c, "longest-question", ask, anAnswer, append(answers, question)...)
	l.Say(c.people[0], ask).Has("Closes in")
	l.keep("longest-question-beside-a-result", 0, append(answers, question)...)
	l.host("vote cancel")
	l.holdRound(c, "longest-ballot", "vote "+strings.Join(choices, " | ")+" then=5 rounds=2", func(i int) string { return fmt.Sprint(1 + i%7) }, choices...)
	l.host("vote cancel")
	l.holdRound(c, "longest-predictions", "predict 10 grass rounds=3", func(i int) string { return fmt.Sprint(l.Status().Species[0].Count + int64(i*i-300)) }, "Grass")
	l.host("vote cancel")

	written := func(i int) string { return longest(fmt.Sprint("Since ", i), chat.MaxParagraph, i) }
	l.holdRound(c, "longest-ask", "ask "+longest("Why", 300, 0), written)
	l.host("ask show 1 2 3 4 5 6")
	l.keep("longest-answers", 0, written(0), written(5))
}

// holdLabs holds each lab to its end, and keeps its last round and its result.
func holdLabs(l *lesson) {
	c, dice := wordiestClass(), rand.New(rand.NewPCG(1, 2))
	for _, lab := range [][2]string{{"try sun", "capacity"}, {"quadrats clover", "field"}, {"recapture snails", "field"}, {"hunt moths", "moths"}, {"harvest fish", "fishery"}} {
		name, _, _ := strings.Cut(lab[0], " ")
		l.host("new ecosystem seed=1 scenario="+lab[1], "lab "+lab[0])
		for start := len(l.scenes); l.Channel().Round != nil; l.host("vote close") {
			for i, person := range c.people {
				if name == "try" || name == "harvest" {
					l.Say(person, fmt.Sprint("answer ", 1+i%4)).Privately()
				} else {
					l.DoLab(person, dice)
				}
			}
			l.scenes = l.scenes[:start]
			l.keep(name, 5*time.Second, l.Channel().Round.View.Answered[:2])
		}
		l.keep(name+"-result", 5*time.Second, "result")
	}
}

// showHardWorlds shows the worlds that have most to say about themselves.
func showHardWorlds(l *lesson) {
	l.keep("empty", 0, "No world yet")
	l.host("new ecosystem scenario=outbreak seed=1", "disease "+strings.Repeat("w", 20)+" infects=deer start=5", "step 30", "add deer 10", "set sun=120", "step 32")
	l.keep("two-diseases", 5*time.Second, "Outbreak", "How many must be immune", "Healthy", "Ill", "Immune", "ill", "immune")
	l.host("new ecosystem scenario=moths seed=1", "set ground=90", "step 1000")
	l.keep("moths", 5*time.Second, "Shade now", "Mean", "Ground 90", "set ground=90")
	l.host("new life pattern=wireworld-diodes", "step 1000000000000")
	l.keep("wireworld", 5*time.Second, "WireWorld", "head", "tail")
}

// showTheRest shows every scenario, and rounds as they usually are.
func showTheRest(l *lesson) {
	worlds := []string{"predator", "vitality", "life", "life pattern=gosper-gun"}
	for name := range strings.FieldsSeq("meadow capacity cascade invasion islands rivals outbreak peppered drift hardy-weinberg bottleneck sickle") {
		worlds = append(worlds, "ecosystem seed=1 scenario="+name)
	}
	for _, world := range worlds {
		l.host("new "+world, "step 150")
		l.keep(world[strings.LastIndexAny(world, "=")+1:], 5*time.Second)
	}
	c := usualClass()
	l.host("new ecosystem seed=1", "step 200")
	l.holdRound(c, "ballot", "vote", func(i int) string { return fmt.Sprint(1 + i*i%5) })
	l.holdRound(c, "question", "vote Which peaks first? Prey | Predators | Both at once", func(i int) string { return fmt.Sprint(1 + i*i%7%3) })
	l.holdRound(c, "prediction", "predict 20 rabbits", func(i int) string { return fmt.Sprint(40 + i*i*7%90 + i*5) })
	l.holdRound(c, "ask", "ask Why are there fewer foxes than rabbits?", func(i int) string {
		return []string{"Each fox has to eat many rabbits.", "Energy is lost as heat at every step of the food chain.", "They breed more slowly"}[i%3]
	})
	l.host("ask show 1 2 3")
	l.keep("answers", 0)
	l.host("lesson moths", "lesson next")
	l.keep("lesson", time.Second)
	l.host("lesson stop")
	l.holdContest(c, "")
	l.host("step")
	l.keep("standings", time.Second)
}
