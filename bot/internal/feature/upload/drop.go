package upload

import (
	"errors"
	"path"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/work"
	"ecobot/sim/catalog"
)

// Drop answers those of a message's files that are ours. A mention with no words
// counts too. That and a direct message are meant for the bot, so they are never ignored.
func Drop(c *channel.Call) error {
	dropped, result := c.Via == chat.Drop && !c.Direct, channel.ErrIgnored
	files, rule := cutRuleFile(c.Files)
	for _, u := range files {
		// Until it has been read, a drop may not be meant for the bot. So the limits on
		// its sender make it wait, and past that are kept in silence.
		if !dropped {
			if err := c.Rate.Admit(); err != nil {
				return err
			}
		} else if !likelyOurs(u) || !c.Rate.Await(c.Ctx) {
			continue
		}
		err := answerUpload(c, u, rule, dropped)
		if errors.Is(err, catalog.ErrNotOurs) || dropped && errors.Is(err, work.ErrOneSlow) {
			continue
		}
		if errors.Is(err, channel.ErrIgnored) || len(files) == 1 {
			return err
		}
		if err != nil {
			c.Explain(err) // and on to the next file
		}
		result = nil
	}
	return result
}

func answerUpload(c *channel.Call, u chat.Upload, rule *chat.Upload, dropped bool) error {
	defer c.Job.Release() // before the next file is waited for
	f, err := downloadWith(c, u, rule, dropped)
	if err != nil {
		return err
	}
	defer f.Close()
	return answer(c, f, loadArgs{dataset: 1, generations: usualGenerations}, false)
}

// Our files are told by their content. A name or a type only ever rules a file out,
// so that a class's photos, essays and programs are not even downloaded.
var (
	foreignTypes      = []string{"image/", "video/", "audio/", "font/", "text/html", "application/pdf", "application/zip", "application/msword", "application/vnd."}
	foreignExtensions = strings.Fields(`
		.png .jpg .jpeg .gif .heic .webp .svg .mp3 .mp4 .mov .pdf .zip .7z .rar .jar .exe .class .o
		.doc .docx .odt .rtf .pages .xls .xlsx .ods .numbers .ppt .pptx .key .htm .html .css .ipynb
		.c .cc .cpp .h .hpp .cs .go .java .js .kt .php .py .rb .rs .sh .swift .ts`)
	ownExtensions = strings.Fields(".rle .lif .life .mc .mcl .rule .cells .gz .txt .dat .csv")
)

// likelyOurs says whether a dropped file is worth downloading.
func likelyOurs(u chat.Upload) bool {
	extension := strings.ToLower(path.Ext(u.Name))
	switch {
	case u.Size > catalog.MaxFile || slices.Contains(foreignExtensions, extension):
		return false
	case slices.Contains(ownExtensions, extension): // platforms guess "image/rle" and the like
		return true
	}
	return !slices.ContainsFunc(foreignTypes, func(prefix string) bool { return strings.HasPrefix(u.MediaType, prefix) })
}
