package marking

import (
	"bytes"
	"path"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func isPage(name string) bool {
	ending := strings.ToLower(path.Ext(name))
	return ending == ".html" || ending == ".htm"
}

// pageText returns the text that somebody pasted into an LMS's editor. The editor makes a
// paragraph of each line, so paragraphs get no space between them, and spaces may be cells,
// so none is dropped.
func pageText(page []byte) []byte {
	var text []byte
	endLine := func() {
		if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
			text = append(text, '\n')
		}
	}
	var paragraph int // where the latest one began
	var verbatim bool
	for z := html.NewTokenizer(bytes.NewReader(page)); z.Next() != html.ErrorToken; {
		switch t := z.Token(); {
		case t.Type == html.TextToken:
			if !verbatim {
				t.Data = withoutLayout(t.Data)
			}
			text = append(text, strings.ReplaceAll(t.Data, "\u00a0", " ")...)
		case t.Type == html.StartTagToken && (t.DataAtom == atom.Title || t.DataAtom == atom.Style || t.DataAtom == atom.Script):
			z.Next() // What these hold is not shown.
		case t.DataAtom == atom.Br:
			text = append(text, '\n')
		case t.DataAtom == atom.P && t.Type == html.EndTagToken && len(text) == paragraph:
			text = append(text, '\n') // An empty paragraph is an empty line.
		case blocks[t.DataAtom]:
			endLine()
			paragraph, verbatim = len(text), t.DataAtom == atom.Pre && t.Type == html.StartTagToken
		}
	}
	return text
}

// blocks are the elements that stand on lines of their own.
var blocks = map[atom.Atom]bool{
	atom.P: true, atom.Div: true, atom.Pre: true, atom.Li: true, atom.Tr: true, atom.Blockquote: true,
	atom.H1: true, atom.H2: true, atom.H3: true, atom.H4: true, atom.H5: true, atom.H6: true,
}

// withoutLayout drops the line ends that only lay out a page's source, next to its tags.
func withoutLayout(text string) string {
	if strings.Contains(text, "\n") && strings.Trim(text, " \t\n") == "" {
		return ""
	}
	return strings.Trim(text, "\n")
}
