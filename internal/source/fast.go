package source

import (
	"strings"
	"unicode/utf8"

	"github.com/placelint/placelint/internal/model"
)

// fastParser is a fast path for the subset of YAML that most manifests use. Its result must equal that of parseYAML.
// It gives up on anything else (anchors, tags, tabs, complex keys, any error), and the library then parses the text.
//
// Between two scalars the cursor is on the line of pos, so that a new line's number is known without counting.
type fastParser struct {
	nodeBuilder
	pos     int
	indent  int // of the line at pos, between two values; -1 at the end
	unusual int // the offset of the next character that this parser does not handle; see nextUnusual
	aliased int // nodes that aliases have added in the items that the library read
	gaveUp  bool
}

// parseFast reads one document, if it is sure to agree with parseYAML.
func parseFast(text string, start model.Location, scratch *Scratch) (*Node, bool) {
	p := fastParser{nodeBuilder: newNodeBuilder(text, start, scratch), unusual: nextUnusual(text, 0)}
	if isMarker(text, "---") {
		p.pos = len("---")
		p.endLine()
	} else {
		p.nextLine(0)
	}
	if p.indent < 0 || isMarker(text, "...") {
		return nil, false
	}
	root := p.node(p.pos)
	p.block(root, -1, 1)
	return root, !p.gaveUp && p.indent < 0 && p.unusual == len(text)
}

// nextUnusual finds the next tab, control character, unusual space or document marker.
func nextUnusual(text string, from int) int {
	for i := nextOddByte(text, from); i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case r == '\n':
			if isMarker(text[i+1:], "---") || isMarker(text[i+1:], "...") {
				return i + 1
			}
		case r <= '\u00a0', r == '\u2028', r == '\u2029', r == '\ufeff', r >= utf8.RuneError && r <= 0xffff:
			return i
		}
		i = nextOddByte(text, i+size)
	}
	return len(text)
}

// giveUp skips to the end, which ends every loop.
func (p *fastParser) giveUp() { p.gaveUp, p.pos, p.indent = true, len(p.text), -1 }

// byteAt reads as if the text ended in line breaks.
func (p *fastParser) byteAt(i int) byte {
	if i < len(p.text) {
		return p.text[i]
	}
	return '\n'
}

func (p *fastParser) blankAt(i int) bool { return p.byteAt(i) == ' ' || p.byteAt(i) == '\n' }
func (p *fastParser) atDash() bool       { return p.byteAt(p.pos) == '-' && p.blankAt(p.pos+1) }

// afterSpaces is for the few spaces inside a line.
func (p *fastParser) afterSpaces(i int) int {
	for i < len(p.text) && p.text[i] == ' ' {
		i++
	}
	return i
}

// atLineEnd skips spaces, and reports whether the line holds no more than a comment.
func (p *fastParser) atLineEnd() bool {
	p.pos = p.afterSpaces(p.pos)
	c := p.byteAt(p.pos)
	return c == '\n' || c == '#' && p.text[p.pos-1] == ' '
}

// endLine goes from the end of a value to the next content, which must be on another line.
func (p *fastParser) endLine() {
	switch {
	case p.pos < len(p.text) && p.text[p.pos] == '\n':
		p.pos++
	case p.atLineEnd():
		p.pos = afterLine(p.text, p.pos)
	default:
		p.giveUp()
	}
	p.nextLine(1)
}

// nextLine goes from the start of a line, which is some lines below the cursor's, to the next content.
func (p *fastParser) nextLine(below int) {
	for ; p.pos < len(p.text); below++ {
		content := afterIndent(p.text, p.pos)
		if c := p.byteAt(content); c != '\n' && c != '#' {
			p.enterLine(content, content-p.pos, below)
			return
		}
		p.pos = afterLine(p.text, content)
	}
	p.indent = -1
}

// enterLine goes to the content of a line that is some lines below the cursor's.
func (p *fastParser) enterLine(content, indent, below int) {
	if p.pos, p.indent = content, indent; below > 0 {
		p.cursor.offset, p.cursor.at.Line, p.cursor.at.Column = content, p.cursor.at.Line+below, indent+1
	}
}

// catchUp moves the cursor past a scalar that may have taken several lines.
func (p *fastParser) catchUp() { p.cursor.moveTo(p.text, p.pos) }

// block reads any value that starts at p.indent, within a collection that is indented by parent.
func (p *fastParser) block(n *Node, parent, depth int) {
	start := p.pos
	if depth >= MaxDepth {
		p.giveUp()
	} else if p.atDash() {
		p.list(n, depth)
	} else if key, ok := p.key(); ok {
		p.mapping(n, key, start, depth)
	} else if parent >= 0 || p.byteAt(start) == '{' {
		p.inline(n, parent, depth)
	} else {
		p.giveUp()
	}
}

// inline reads a value that may stand on its key's line.
func (p *fastParser) inline(n *Node, parent, depth int) {
	switch p.byteAt(p.pos) {
	case '|', '>':
		n.Kind, n.Value = String, p.blockScalar(parent)
		p.catchUp()
		p.nextLine(0)
	case '"', '\'', '[', '{':
		p.flow(n, depth)
		p.endLine()
	default:
		n.Value = p.plain(parent)
		n.Kind = plainKind(n.Value)
	}
}

// mapping reads a block mapping whose first key, at start, has been read.
func (p *fastParser) mapping(n *Node, key string, start, depth int) {
	indent, since := p.indent, len(p.open)
	for {
		field := p.child(start)
		field.Key = key
		switch {
		case p.simpleScalar(field, indent):
		case !p.atLineEnd():
			p.inline(field, indent, depth+1)
		default:
			if p.endLine(); p.indent > indent || p.indent == indent && p.atDash() {
				p.block(field, indent, depth+1)
			}
		}
		if p.indent < indent {
			break
		}
		var ok bool
		start = p.pos
		if key, ok = p.key(); !ok || p.indent > indent {
			p.giveUp()
			break
		}
	}
	p.close(n, Map, since)
}

func (p *fastParser) list(n *Node, depth int) {
	indent, since := p.indent, len(p.open)
	for p.indent == indent && p.atDash() {
		start, cursor, count := p.pos-indent, p.cursor, len(p.open)
		p.item(indent, depth+1)
		// One unusual item of a kubectl List must not send all the others to the library.
		if depth == 2 && p.afterSpaces(start) == start+indent && (p.gaveUp || p.unusual < p.pos) {
			p.cursor, p.open = cursor, p.open[:count]
			p.itemByLibrary(start, indent)
		}
	}
	if p.indent > indent {
		p.giveUp()
	}
	p.close(n, List, since)
}

func (p *fastParser) item(indent, depth int) {
	dash := p.pos
	if p.pos++; !p.atLineEnd() {
		p.indent += p.pos - dash
	} else {
		afterDash := p.cursor
		if p.endLine(); p.indent <= indent {
			p.child(p.pos).At = afterDash.moveTo(p.text, dash+1)
			return
		}
	}
	p.block(p.child(p.pos), indent, depth)
}

// itemByLibrary reads the lines of one item of a list below the root as a document of their own.
func (p *fastParser) itemByLibrary(start, indent int) {
	c := converter{start: p.cursor.at}
	for p.pos = start + indent; ; {
		p.pos = afterLine(p.text, p.pos)
		if p.nextLine(1); p.indent <= indent {
			break
		}
	}
	end := p.pos - max(p.indent, 0)
	lines := p.text[start:end]
	// What the library takes for a further line break would shift all later positions.
	if p.unusual < start || strings.ContainsAny(lines, "\r\u0085\u2028\u2029\ufeff") {
		p.giveUp()
		return
	}
	list, err := c.decode(lines, 2)
	if p.aliased += c.aliased; err != nil || p.aliased > aliasLimit(p.text) || len(list.Items()) != 1 || p.byteAt(p.pos) == '\t' {
		p.giveUp()
		return
	}
	p.open, p.gaveUp = append(p.open, list.Children[0]), false
	if p.unusual < end {
		p.unusual = max(end, nextUnusual(p.text, end-1))
	}
}

// maxKeyLength keeps clear of the 1024 characters within which YAML wants a key's colon.
const maxKeyLength = 1000

// key reads a key and its colon, or else stays where it is.
func (p *fastParser) key() (string, bool) {
	start := p.pos
	if isLetter(p.byteAt(start)) { // by far the most common: a word, then the colon
		if end := nextStop(p.text, start); end+1 < len(p.text) && p.text[end] == ':' && p.blankAt(end+1) && p.text[end-1] != ' ' && end-start < maxKeyLength {
			p.pos = end + 1
			return p.text[start:end], true
		}
	}
	var key string
	if c := p.byteAt(start); c == '"' || c == '\'' {
		before := p.cursor
		if key, p.cursor = p.quoted(), before; p.gaveUp {
			return "", false
		}
	} else if p.startsPlain() {
		key = p.plainLine()
	}
	if colon := p.afterSpaces(p.pos); p.byteAt(colon) == ':' && p.blankAt(colon+1) && p.isSimpleKey(key, start, colon) {
		p.pos = colon + 1
		return key, true
	}
	p.pos = start
	return "", false
}

func (p *fastParser) isSimpleKey(key string, start, colon int) bool {
	return colon > start && colon-start < maxKeyLength && key != "<<" && strings.IndexByte(p.text[start:colon], '\n') < 0
}

// flow reads a value in brackets, braces or quotes, or a plain one inside the first two.
func (p *fastParser) flow(n *Node, depth int) {
	switch c := p.byteAt(p.pos); {
	case depth >= MaxDepth:
		p.giveUp()
	case c == '[':
		p.flowCollection(n, List, ']', depth)
	case c == '{':
		p.flowCollection(n, Map, '}', depth)
	default:
		n.Value, n.Kind = p.flowScalar()
	}
}

func (p *fastParser) flowCollection(n *Node, kind Kind, closer byte, depth int) {
	since := len(p.open)
	for p.pos++; !p.gaveUp && p.nextInFlow() != closer; {
		child := p.child(p.pos)
		if kind == Map {
			child.Key = p.flowKey()
		}
		p.flow(child, depth+1)
		if next := p.nextInFlow(); next == ',' {
			p.pos++
		} else if next != closer {
			p.giveUp()
		}
	}
	p.pos = min(p.pos+1, len(p.text))
	p.close(n, kind, since)
}

func (p *fastParser) flowKey() string {
	start := p.pos
	key, _ := p.flowScalar()
	if colon := p.afterSpaces(p.pos); p.byteAt(colon) == ':' && p.isSimpleKey(key, start, colon) {
		p.pos = colon + 1
		p.nextInFlow()
	} else {
		p.giveUp()
	}
	return key
}

// nextInFlow skips spaces, comments and line breaks, and gives the character after them.
func (p *fastParser) nextInFlow() byte {
	if p.atLineEnd() {
		p.endLine()
	}
	return p.byteAt(p.pos)
}
