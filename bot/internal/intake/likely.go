package intake

import (
	"path"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/sim/catalog"
)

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

// LikelyOurs says whether a dropped file is worth downloading.
func LikelyOurs(u chat.Upload) bool {
	extension := strings.ToLower(path.Ext(u.Name))
	switch {
	case u.Size > catalog.MaxFile || slices.Contains(foreignExtensions, extension):
		return false
	case slices.Contains(ownExtensions, extension): // platforms guess "image/rle" and the like
		return true
	}
	return !slices.ContainsFunc(foreignTypes, func(prefix string) bool { return strings.HasPrefix(u.MediaType, prefix) })
}
