package source

import (
	"strings"
	"unicode/utf8"

	"github.com/placelint/placelint/internal/model"
)

// cursor turns byte offsets into lines and columns. Offsets must be given in increasing order.
type cursor struct {
	offset int
	at     model.Location
}

func (c *cursor) moveTo(text string, offset int) model.Location {
	passed := text[c.offset:offset]
	if passed == "- " { // the most common by far
		c.offset, c.at.Column = offset, c.at.Column+len(passed)
		return c.at
	}
	if i := strings.LastIndexByte(passed, '\n'); i >= 0 {
		c.at.Line, c.at.Column, passed = c.at.Line+strings.Count(passed, "\n"), 1, passed[i+1:]
	}
	c.at.Column += utf8.RuneCountInString(passed)
	c.offset = offset
	return c.at
}

// nodeBuilder makes the nodes of one text for the fast parsers. It allocates them in batches.
type nodeBuilder struct {
	text    string
	cursor  cursor
	batch   int // how many nodes to allocate at once
	scratch *Scratch
	nodes   []Node
	links   []*Node
	made    int     // how many of nodes are in use
	linked  int     // and how many of links
	open    []*Node // the children so far of the collections that are being read
}

func newNodeBuilder(text string, start model.Location, scratch *Scratch) nodeBuilder {
	// Manifests hold about one node to 20 bytes.
	return nodeBuilder{text: text, cursor: cursor{at: start}, batch: min(len(text)/40+8, 1024), scratch: scratch, open: scratch.stack()}
}

func (b *nodeBuilder) node(offset int) *Node {
	if b.made == len(b.nodes) {
		b.nodes, b.made = b.scratch.take(b.batch), 0
	}
	n := &b.nodes[b.made]
	b.made++
	if offset != b.cursor.offset {
		b.cursor.moveTo(b.text, offset)
	}
	n.At = b.cursor.at
	return n
}

// child makes a node for the collection that is being read.
func (b *nodeBuilder) child(offset int) *Node {
	n := b.node(offset)
	b.open = append(b.open, n)
	return n
}

// close finishes a collection. Its children are the open nodes from the index since onwards.
func (b *nodeBuilder) close(n *Node, kind Kind, since int) {
	n.Kind = kind
	if count := len(b.open) - since; count > 0 {
		if b.linked+count > len(b.links) {
			b.links, b.linked = b.scratch.takeLinks(count, b.batch), 0
		}
		n.Children = b.links[b.linked : b.linked+count : b.linked+count]
		b.linked += count
		copy(n.Children, b.open[since:])
		b.open = b.open[:since]
	}
}
