package homework

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

// show tells a member how they stand, and a host how the class does. A button's id,
// unless it is 0, names the homework.
func show(c *channel.Call, id uint64) error {
	tasks, err := tasksFor(c)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(tasks, func(t task) bool { return t.ID == id }); i >= 0 {
		tasks = tasks[i : i+1]
	} else if open := slices.DeleteFunc(slices.Clone(tasks), func(t task) bool { return t.Closed }); len(open) > 0 {
		tasks = open
	}
	switch {
	case len(tasks) == 0:
		return noTask(c)
	case len(tasks) > 1 && !tasks[0].Closed:
		return which(tasks, "", standingVerb)
	}
	t := slices.MaxFunc(tasks, func(a, b task) int { return a.Due.Compare(b.Due) })
	if err := t.enrol(c); err != nil {
		return err
	}
	m, standing := t.message(t.Due), "Everybody can see a mention, so ask how you stand with the slash command `/eco homework`."
	switch {
	case c.PublicOnly:
	case t.isHost(c) && !c.Direct:
		m.Buttons = []chat.Button{reply.Button("Marks", marksVerb)}
		standing, err = t.classStanding()
	default:
		m = t.message(t.dueFor(string(c.User.ID)))
		standing, err = t.ownStanding(c.User.ID)
	}
	if err != nil {
		return err
	}
	m.Text, m.Private = standing+"\n\n"+m.Text, true
	return c.Reply(m)
}

// sendInput sends somebody their input. It is never posted, so that whoever has it is on
// the roster: their direct messages are then handed in, and not answered with its generations.
func sendInput(c *channel.Call, id uint64) error {
	tasks, err := openTasks(c, id)
	switch {
	case err != nil:
		return err
	case len(tasks) == 0:
		return noTask(c)
	case len(tasks) > 1:
		return which(tasks, "", inputVerb)
	case tasks[0].Datasets == 0:
		return sim.Errorf("%s has no input: your program makes its own world. `/eco homework` shows the task.", tasks[0].title())
	case c.PublicOnly:
		return reply.Refusal{Reason: sim.Errorf("Everybody can see a mention. Press Get input, or use the slash command `/eco homework input`."), Buttons: tasks[0].buttons()}
	}
	t := tasks[0]
	data, err := t.inputFile(c.User.ID)
	if err = cmp.Or(err, t.enrol(c)); err != nil {
		return err
	}
	text := fmt.Sprintf("The input of homework %d has %s.", t.Number, sim.Count(t.Datasets, "dataset"))
	if t.Each {
		text += " It is yours alone, and the same each time that you ask."
	}
	return c.Reply(chat.Message{
		Text: text + " Run your program on it, and hand in what it prints.", Private: true,
		Files: []chat.File{{Name: "input.txt", Data: data}}, Buttons: []chat.Button{t.handInButton()},
	})
}

func noTask(c *channel.Call) error {
	if c.Direct {
		return sim.Errorf("I know of no open homework of yours. Type `/eco homework` in your class's channel.")
	}
	return errNone
}

// which asks somebody who is in several classes which homework they mean.
func which(tasks []task, opening string, verb reply.Verb) error {
	var buttons []chat.Button
	for _, t := range tasks[:min(len(tasks), 10)] {
		label := fmt.Sprintf("%s, due %s, from %s", t.title(), t.dueDay(), cmp.Or(t.SetBy.Name, "a host"))
		buttons = append(buttons, reply.Button(label, verb, t.ID))
	}
	return reply.Refusal{Reason: sim.Errorf("%sYou have homework open in %d channels. Pick one here, or go to its channel.", opening, len(tasks)), Buttons: buttons}
}

func (t task) title() string { return fmt.Sprintf("Homework %d (%s)", t.Number, t.kind.Title) }

// message states the task, with the class's deadline or a student's. It gives no answers.
func (t task) message(due time.Time) chat.Message {
	if t.Closed {
		return chat.Message{Text: t.title() + " is closed."}
	}
	lines := []string{t.title(), t.kind.Assignment.Describe(t.asTask(t.kind))}
	switch {
	case t.Each:
		lines = append(lines, fmt.Sprintf("Press Get input for your %s. Everybody's input is different.", sim.Count(t.Datasets, "dataset")))
	case t.Datasets > 0:
		lines = append(lines, fmt.Sprintf("Press Get input for the %s.", sim.Count(t.Datasets, "dataset")))
	}
	lines = append(lines, "Press Hand in to send your program's output. No classmate sees it or its verdict, and you may try again.", t.describeDeadline(due))
	return chat.Message{Text: strings.Join(lines, "\n"), Deadline: due, Buttons: t.buttons()}
}

func (t task) handInButton() chat.Button { return reply.Button("Hand in", handInVerb, t.ID) }

func (t task) buttons() (buttons []chat.Button) {
	if t.Closed {
		return nil
	}
	if t.Datasets > 0 {
		buttons = append(buttons, reply.Button("Get input", inputVerb, t.ID))
	}
	return append(buttons, t.handInButton())
}

// describeMark says how a mark stands, as the end of a sentence.
func describeMark(h *Homework, m Mark) string {
	text := string(m.Result)
	if m.Mistake != "" && m.Result != sim.Unreadable {
		text += " (" + m.Mistake + ")"
	}
	if score, _ := h.score(m); score > 0 && score < 1 {
		text += fmt.Sprintf(", with %.0f of %s right", score*float64(h.Datasets), sim.Count(h.Datasets, "dataset"))
	}
	if h.isLate(m) {
		return text + ", and late"
	}
	return text + ", and on time"
}

func (t task) ownStanding(user chat.UserID) (string, error) {
	m, err := marks.Get(t.channel, marksOf(t.Homework)+string(user))
	if m.Attempts == 0 {
		return "You have handed nothing in.", err
	}
	return fmt.Sprintf("Your work is %s. You have made %s.", describeMark(t.Homework, m), sim.Count(m.Attempts, "attempt")), err
}

func (t task) classStanding() (string, error) {
	const mistakesShown = 5
	given, err := marks.All(t.channel, marksOf(t.Homework))
	if len(given) == 0 {
		return "Nobody has handed in.", err
	}
	results, mistakes, late := map[sim.Result]int{}, map[string]int{}, 0
	for _, m := range given {
		if results[m.Result]++; m.Mistake != "" {
			mistakes[m.Mistake]++
		}
		if t.isLate(m) {
			late++
		}
	}
	lines := []string{fmt.Sprintf("%s handed in: %d right, %d wrong, %d incomplete, %d unreadable. Late: %d.",
		people(len(given)), results[sim.Right], results[sim.Wrong], results[sim.Incomplete], results[sim.Unreadable], late)}
	commonest := slices.SortedFunc(maps.Keys(mistakes), func(a, b string) int { return cmp.Or(mistakes[b]-mistakes[a], cmp.Compare(a, b)) })
	if len(commonest) > 0 {
		lines = append(lines, "The commonest mistakes of those who are not right yet:")
	}
	for _, mistake := range commonest[:min(len(commonest), mistakesShown)] {
		lines = append(lines, fmt.Sprintf("%d × %s", mistakes[mistake], mistake))
	}
	return strings.Join(append(lines, sameRuns(given)...), "\n"), err
}

// sameRuns has a sentence for each group of students who handed in the same random run.
func sameRuns(given []Mark) (lines []string) {
	names := map[uint64][]string{}
	for _, m := range given {
		names[m.Run] = append(names[m.Run], reply.NameOf(m.Person))
	}
	for run, group := range names {
		if run != 0 && len(group) > 1 {
			lines = append(lines, "These handed in the same random run, so they share an output or a seed: "+strings.Join(group, ", ")+".")
		}
	}
	slices.Sort(lines)
	return lines
}

func people(n int) string {
	if n == 1 {
		return "1 person"
	}
	return sim.Commas(int64(n)) + " people"
}
