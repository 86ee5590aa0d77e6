package screen

import (
	"bytes"

	qrcode "github.com/skip2/go-qrcode"
)

// Joining is how somebody with a browser joins the channel.
type Joining struct {
	Server string `json:"server"` // where to type the code
	Code   string `json:"code"`
	Link   string `json:"link"`
}

// A joiningFrame is a [Joining] as the page reads it.
type joiningFrame struct {
	Joining
	QR []string `json:"qr"` // of the link, in rows of 1 for dark and 0 for light
}

func newJoiningFrame(j Joining) *joiningFrame {
	f := &joiningFrame{Joining: j, QR: []string{}}
	code, err := qrcode.New(j.Link, qrcode.Low) // A screen has no dirt on it, and larger squares scan from further away.
	if err != nil {
		return f // The link is too long to scan, and the code can still be typed.
	}
	for _, squares := range code.Bitmap() {
		row := bytes.Repeat([]byte{'0'}, len(squares))
		for i, dark := range squares {
			if dark {
				row[i] = '1'
			}
		}
		f.QR = append(f.QR, string(row))
	}
	return f
}
