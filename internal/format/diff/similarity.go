package diff

import (
	"bytes"
	"hash/crc32"
	"slices"
)

// RenameSimilarity is the percentage from which git calls two files a rename.
const RenameSimilarity = 50

const maxChunk = 64

// A Sketch is what git keeps of a file to find its renames: the number of bytes
// in each distinct line, with long lines cut into chunks.
type Sketch struct {
	size   int
	chunks map[uint32]int
}

// NewSketch sketches a file's contents.
func NewSketch(data []byte) Sketch {
	s := Sketch{size: len(data), chunks: map[uint32]int{}}
	if !bytes.Contains(data[:min(len(data), 8000)], []byte{0}) { // git's test for text
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	for line := range bytes.Lines(data) {
		for chunk := range slices.Chunk(line, maxChunk) {
			s.chunks[crc32.ChecksumIEEE(chunk)] += len(chunk)
		}
	}
	return s
}

// Similarity returns the percentage of the larger file that both have.
func (s Sketch) Similarity(other Sketch) int {
	shared := 0
	for chunk, n := range s.chunks {
		shared += min(n, other.chunks[chunk])
	}
	return shared * 100 / max(s.size, other.size, 1)
}
