package gradebook

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const canvas = `Student,ID,SIS User ID,SIS Login ID,Section,Life cycle (7),Life (8),Current Score
,,,,,,Manual Posting,
Points Possible,,,,,5.00,20.00,(read only)
"Lee, Ann",12,007,alee,A,4.50,,90
"Müller, Zoë",13,008,zm,A,EX,,
`

// fill returns a gradebook with marks filled in.
func fill(t *testing.T, text string, choice Choice, marks ...Mark) (string, Report) {
	t.Helper()
	b, err := Read([]byte(text))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	c, err := b.Column(choice)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	report := c.Fill(marks)
	var out strings.Builder
	if err := b.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String(), report
}

func named(name string, score float64) Mark { return Mark{Person: Person{Name: name}, Score: score} }

// Each _ of a gradebook is a cell to be filled in, first with Ann's grade and then with Zoë's.
func TestLayouts(t *testing.T) {
	for name, tt := range map[string]struct{ book, column, ann, zoe string }{
		"Canvas":                {strings.NewReplacer("4.50,,", "4.50,_,", "EX,,", "EX,_,").Replace(canvas), "life", "20", "13.33"},
		"Canvas, in semicolons": {"Student;ID;Life (8)\r\nPoints Possible;;20,00\r\nLee, Ann;12;_\r\nMüller, Zoë;13;_\r\n;;\r\nMean;;15\r\n", "", "20", "13,33"},
		"Canvas, under a title": {"\ufeffsep=;\nPeriod 3;;\nStudent;ID;Life (8)\nPoints Possible;;20.00\nLee, Ann;12;_\nMüller, Zoë;13;_\n", "Life (8)", "20", "13.33"},
		"worksheet":             {"Identifier,Full name,Grade,Maximum grade,Feedback comments\nParticipant 1,Ann Lee,_,10.00,\"Two\nlines\"\nParticipant 2,Zoë Müller,_,10.00,\n", "Life", "10", "6.67"},
		"worksheet in German":   {"ID,Vollständiger Name,E-Mail,Bewertung,Bestwertung,Änderbar\nTeilnehmer/in1,Ann Lee,a@x.org,_,\"24,50\",Ja\nTeilnehmer/in2,Zoë Müller,z@x.org,_,\"24,50\",Ja\n", "", `"24,5"`, `"16,33"`},
		"Moodle":                {"First name,Last name,Email address,Assignment: Life (Real),Course total (Real)\nAnn,Lee,a@x.org,_,-\nZoë,Müller,z@x.org,_,-\n", "Life", "100", "66.67"},
		"Moodle, with feedback": {"First name,Last name,Assignment: Life (Real),Assignment: Life (Percentage),Assignment: Life (Feedback)\nAnn,Lee,_,-,\nZoë,Müller,_,-,\n", "Life", "100", "66.67"},
		"Moodle in French":      {"Prénom\tNom\tAdresse de courriel\tDevoir : Life (Brut)\tDernier\nAnn\tLee\ta@x.org\t_\t1893456000\nZoë\tMüller\tz@x.org\t_\t1893456000\n", "Life", "100", "66.67"},
		"points in the heading": {"Last Name,First Name,Username,Life [Total Pts: 30 Score] |77\nLee,Ann,alee,_\nMüller,Zoë,zm,_\n", "Life", "30", "20"},
	} {
		got, report := fill(t, strings.ReplaceAll(tt.book, "_", ""), Choice{Column: tt.column}, named("ann lee", 1), named("MULLER Zoe", 2.0/3))
		want := strings.Replace(strings.Replace(tt.book, "_", tt.ann, 1), "_", tt.zoe, 1)
		if got != want || report.Filled != 2 || len(report.Lists(strings.Clone)) > 0 {
			t.Errorf("%s: got\n%s%q, want\n%s", name, got, report.Lists(strings.Clone), want)
		}
	}
}

func TestEncodings(t *testing.T) {
	// The first accent comes late, past where a look at a file's start would find it.
	book := strings.Replace(canvas, "alee", strings.Repeat("a", 2000), 1)
	want, _ := fill(t, book, Choice{Column: "Life"}, named("Zoë Müller", 1))
	windows, _ := charmap.Windows1252.NewEncoder().String(book)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(book)
	for _, saved := range []string{windows, wide, byteOrderMark + book} {
		if got, report := fill(t, saved, Choice{Column: "Life"}, named("Zoë Müller", 1)); got != byteOrderMark+want || report.Filled != 1 {
			t.Errorf("got %q", got)
		}
	}
}

func TestIDsThatASpreadsheetFormatted(t *testing.T) {
	for saved, id := range map[string]string{"12.0": "12", "120,00": "120", "1,300,456": "1300456", "12.000": "12000", "1 300,00": "1300"} {
		book := "Student;ID;SIS Login ID;Life (8)\nPoints Possible;;;10\nLee, Ann;" + saved + ";;_\nFox, Cy;5;777.0;_\n"
		got, _ := fill(t, strings.ReplaceAll(book, "_", ""), Choice{}, Mark{Person: Person{"leeann", Canvas, id}, Score: 1}, named("777", 1))
		if got != strings.ReplaceAll(book, "_", "10") {
			t.Errorf("%s: got\n%s", saved, got)
		}
	}
}

func TestNobodyIsGuessed(t *testing.T) {
	const book = `Student,ID,SIS Login ID,Life (8)
Points Possible,,,10
"Lee, Ann",1,,
"Lee, Ann",2,,
"Roy, Zoë",3,,
"Roy, Zoé",4,,
"O'Brien-Łoś, Pat",5,pob,
"Fox, Cy",6,,3.00
"Orr, Di",7,,EX
`
	onCanvas := func(name, id string) Mark { return Mark{Person: Person{name, Canvas, id}, Score: 1} }
	for _, tt := range []struct {
		marks  []Mark
		filled string // the ids of the rows that get full marks
		listed string
	}{
		{[]Mark{onCanvas("leeann", "2")}, "2", ""},
		{[]Mark{onCanvas("married name", "5")}, "5", ""},
		{[]Mark{onCanvas("foxcy", "5")}, "", "is theirs (2): O'Brien-Łoś, Pat; Fox, Cy"},
		{[]Mark{onCanvas("foxcy", "99")}, "", "gradebook (1): foxcy"},
		{[]Mark{{Person: Person{"Pat O’Brien Los", Moodle, "6"}, Score: 1}}, "5", ""},
		{[]Mark{named("POB", 1)}, "5", ""},
		{[]Mark{named("Ann Lee", 1)}, "", "is theirs (2)"},
		{[]Mark{named("Zoe\u0308 Roy", 1)}, "3", ""},
		{[]Mark{named("Zoe Roy", 1)}, "", "is theirs (2)"},
		{[]Mark{named("Cy", 1), named("Cy Fox Jr", 1), named("", 1)}, "", "gradebook (3)"},
		{[]Mark{named("Cy Fox", 1), named("fox_cy", 0)}, "", "is theirs (1): Fox, Cy"},
		{[]Mark{{Person: Person{Name: "Cy Fox"}, Withheld: true}}, "", "yourself (1): Fox, Cy"},
		{[]Mark{named("Cy Fox", 1)}, "6", "Fox, Cy from 3.00 to 10"},
		{[]Mark{named("Di Orr", 1)}, "", "EX (1): Orr, Di"},
	} {
		got, report := fill(t, book, Choice{}, tt.marks...)
		want := strings.Split(book, "\n")
		for i, line := range want {
			if strings.Contains(line, `",`+tt.filled+",") {
				want[i] = line[:strings.LastIndex(line, ",")] + ",10"
			}
		}
		lists := strings.Join(report.Lists(strings.Clone), "\n")
		accounted := report.Filled + len(slices.Concat(report.Missing, report.Unreadable, report.Ambiguous, report.Excused))
		if got != strings.Join(want, "\n") || !strings.Contains(lists, tt.listed) || accounted != 7 {
			t.Errorf("%v: got\n%s%s", tt.marks, got, lists)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, tt := range []struct{ book, column, want string }{
		{"", "", "is empty"},
		{"PK\x03\x04\x00\x00", "", "not a CSV file"},
		{"step,prey\n1,2\n", "", "no students"},
		{canvas + `"Fox, C`, "Life", "cut short"},
		{canvas + strings.Repeat("a,1\n", maxRows), "Life", "20,000 rows"},
		{strings.Repeat(" ", MaxFile+1), "", "4 MiB"},
		{canvas, "", "Say which column"},
		{canvas, "cycle", "no assignment called"},
		{canvas, "Current Score", "no assignment called"},
		{canvas, "ID", "no assignment called"},
		{strings.Replace(canvas, "Life cycle", "Life", 1), "Life", "More than one"},
		{strings.Replace(canvas, "20.00", `"1,000"`, 1), "Life", "how many points"},
		{"Student,ID,Life (8)\nAnn,1,\n", "Life", "how many points"},
	} {
		b, err := Read([]byte(tt.book))
		if err == nil {
			_, err = b.Column(Choice{Column: tt.column})
		}
		if err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%.60q: got %v, want %q", tt.book, err, tt.want)
		}
	}
}

// Filling in changes no cell outside its column.
func FuzzFill(f *testing.F) {
	f.Add(canvas, "Life", "Ann Lee")
	f.Add("Identifier;Full name;Grade;Maximum grade\nParticipant 1;Ann;;10\n", "", "ann")
	f.Add("a,b,c,d\nAnn,Lee,a@x\n", "d", "leeann")
	f.Fuzz(func(t *testing.T, text, column, name string) {
		b, err := Read([]byte(text))
		if err != nil {
			return
		}
		c, err := b.Column(Choice{Column: column})
		if err != nil {
			return
		}
		c.Fill([]Mark{named(name, 0.5)})
		before, _ := Read([]byte(text))
		for r, row := range before.rows {
			for i := range row {
				if i != c.index && b.rows[r][i] != row[i] {
					t.Fatalf("row %d changed from %q to %q", r, row, b.rows[r])
				}
			}
		}
	})
}
