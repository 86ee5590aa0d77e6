package screen

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash/crc32"
	"net/http"
	"sync"
	"time"

	"ecobot/bot/internal/assets"
)

// writeWithin is how long a viewer may take over one write before they are dropped.
const writeWithin = 30 * time.Second

// A packet is a piece of a stream, compressed once for all its viewers. Its deflate
// blocks refer to nothing outside it, so any packets in any order make a gzip stream.
type packet struct{ plain, deflated []byte }

// compressors are kept because each costs a megabyte to make.
var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // The level is valid.
	return w
}}

func newPacket(plain []byte) packet {
	var deflated bytes.Buffer
	w := compressors.Get().(*flate.Writer)
	defer compressors.Put(w)
	w.Reset(&deflated)
	_, _ = w.Write(plain) // A buffer takes every write.
	_ = w.Flush()
	return packet{plain, deflated.Bytes()}
}

// gzipHeader starts a gzip stream that has no name and no date.
const gzipHeader = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"

// lastBlock is an empty deflate block that says that no more follow.
const lastBlock = "\x01\x00\x00\xff\xff"

// A packetWriter sends packets to one viewer.
type packetWriter struct {
	w         http.ResponseWriter
	gzipped   bool
	sum, size uint32 // of what has been sent, before it was compressed
}

func newPacketWriter(w http.ResponseWriter, r *http.Request) *packetWriter {
	out := &packetWriter{w: w, gzipped: assets.AgreeOnGzip(w, r)}
	if out.gzipped {
		_, _ = w.Write([]byte(gzipHeader)) // The first send meets any error again.
	}
	return out
}

// end finishes a gzip stream, which a client would otherwise take to have been cut off.
func (out *packetWriter) end() {
	if out.gzipped {
		trailer := binary.LittleEndian.AppendUint32([]byte(lastBlock), out.sum)
		_, _ = out.w.Write(binary.LittleEndian.AppendUint32(trailer, out.size)) // The viewer may have gone.
	}
}

func (out *packetWriter) send(packets ...packet) error {
	control := http.NewResponseController(out.w)
	if err := control.SetWriteDeadline(time.Now().Add(writeWithin)); err != nil {
		return err
	}
	for _, p := range packets {
		data := p.plain
		if out.gzipped {
			data = p.deflated
			out.sum, out.size = crc32.Update(out.sum, crc32.IEEETable, p.plain), out.size+uint32(len(p.plain))
		}
		if _, err := out.w.Write(data); err != nil {
			return err
		}
	}
	return control.Flush()
}
