package source

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// indicators are the characters that cannot start a plain scalar, or only before another.
var indicators = func() (table [256]bool) {
	for _, c := range "-?:,[]{}#&*!|>'\"%@`\n" {
		table[c] = true
	}
	return table
}()

func (p *fastParser) startsPlain() bool {
	c := p.byteAt(p.pos)
	return !indicators[c] || c == '-' && !p.blankAt(p.pos+1)
}

// simpleScalar reads most values at half the cost of inline: one space, then text that is plain or in double quotes and
// ends with the line, then content on the next line. For any other value it stays where it is.
func (p *fastParser) simpleScalar(n *Node, parent int) bool {
	text, start := p.text, p.pos+1
	if start >= len(text) || text[start-1] != ' ' {
		return false
	}
	first := text[start]
	if first != '"' && (indicators[first] || first == ' ') {
		return false
	}
	end := nextStop(text, start)
	if end == len(text) || text[end] != '\n' || text[end-1] == ' ' {
		return false
	}
	next := afterIndent(text, end+1)
	indent := next - end - 1
	if indent > parent || next == len(text) || text[next] == '\n' || text[next] == '#' {
		return false
	}
	if value := text[start:end]; first != '"' {
		n.Kind, n.Value = plainKind(value), value
	} else if inside := value[1:]; inside != "" && strings.IndexByte(inside, '"') == len(inside)-1 && strings.IndexByte(inside, '\\') < 0 {
		n.Kind, n.Value = String, inside[:len(inside)-1]
	} else {
		return false
	}
	p.enterLine(next, indent, 1)
	return true
}

// plainLine reads unquoted text up to a colon that ends a key, a comment or the line's end.
func (p *fastParser) plainLine() string {
	text, start := p.text, p.pos
	end := nextStop(text, start)
	for end < len(text) && (text[end] == ':' && !p.blankAt(end+1) || text[end] == '#' && (end == start || text[end-1] != ' ')) {
		end = nextStop(text, end+1)
	}
	for end > start && text[end-1] == ' ' {
		end--
	}
	p.pos = end
	return text[start:end]
}

// plain reads an unquoted scalar, which goes on over the lines that are indented further than its parent.
// It then goes to the next content.
func (p *fastParser) plain(parent int) string {
	if !p.startsPlain() {
		p.giveUp()
	}
	first := p.plainLine()
	var folded []byte
	for {
		next, breaks, indent := p.afterBlanks(p.pos)
		if breaks == 0 || next == len(p.text) || p.text[next] == '#' {
			break
		}
		if indent <= parent {
			if folded != nil {
				break
			}
			p.enterLine(next, indent, breaks)
			return first
		}
		if folded == nil {
			folded = []byte(first)
		}
		p.pos = next
		folded = append(fold(folded, breaks), p.plainLine()...)
	}
	if folded != nil {
		first = string(folded)
		p.catchUp()
	}
	p.endLine()
	return first
}

// afterBlanks skips spaces and line breaks, and counts the breaks and the spaces after the last.
func (p *fastParser) afterBlanks(i int) (next, breaks, indent int) {
	for next = p.afterSpaces(i); ; next = afterIndent(p.text, i) {
		if next == len(p.text) || p.text[next] != '\n' {
			return next, breaks, next - i
		}
		i, breaks = next+1, breaks+1
	}
}

// fold writes what line breaks inside a scalar stand for: one is a space, and of more the first is dropped.
func fold(value []byte, breaks int) []byte {
	if breaks == 1 {
		return append(value, ' ')
	}
	return appendBreaks(value, breaks-1)
}

func appendBreaks(value []byte, count int) []byte {
	for range count {
		value = append(value, '\n')
	}
	return value
}

// flowScalar reads a quoted scalar, or one line of a plain one inside brackets or braces.
func (p *fastParser) flowScalar() (string, Kind) {
	if c := p.byteAt(p.pos); c == '"' || c == '\'' {
		return p.quoted(), String
	}
	if !p.startsPlain() {
		p.giveUp()
	}
	start := p.pos
	for ; strings.IndexByte(",[]{}?\n", p.byteAt(p.pos)) < 0; p.pos++ {
		if c := p.text[p.pos]; c == ':' && p.blankAt(p.pos+1) || c == '#' && p.text[p.pos-1] == ' ' {
			break
		}
	}
	value := strings.TrimRight(p.text[start:p.pos], " ")
	if strings.HasSuffix(value, ":") || value == "-" {
		p.giveUp() // versions of YAML differ on these
	}
	return value, plainKind(value)
}

func (p *fastParser) quoted() string {
	quote, start := p.text[p.pos], p.pos+1
	end := start
	for end < len(p.text) && p.text[end] != quote && p.text[end] != '\n' && p.text[end] != '\\' {
		end++
	}
	if p.byteAt(end) == quote && p.byteAt(end+1) != '\'' {
		p.pos = end + 1
		return p.text[start:end]
	}
	var value []byte
	for p.pos = start; p.pos < len(p.text); {
		switch c := p.text[p.pos]; {
		case c == '\'' && quote == '\'' && p.byteAt(p.pos+1) == '\'':
			value, p.pos = append(value, c), p.pos+2
		case c == quote:
			p.pos++
			p.catchUp()
			return string(value)
		case c == '\\' && quote == '"':
			value = p.escape(value)
		case c == ' ' || c == '\n':
			next, breaks, _ := p.afterBlanks(p.pos)
			if breaks == 0 {
				value = append(value, p.text[p.pos:next]...)
			} else {
				value = fold(value, breaks)
			}
			p.pos = next
		default:
			value, p.pos = append(value, c), p.pos+1
		}
	}
	p.giveUp()
	return ""
}

// escape reads what follows a backslash, if it is one of the common escapes.
func (p *fastParser) escape(value []byte) []byte {
	const written, meant = `"\ nrte`, "\"\\ \n\r\t\x1b"
	c := p.byteAt(p.pos + 1)
	if c == '\n' {
		next, breaks, _ := p.afterBlanks(p.pos + 1)
		p.pos = next
		return appendBreaks(value, breaks-1)
	}
	if i := strings.IndexByte(written, c); i >= 0 {
		p.pos += 2
		return append(value, meant[i])
	}
	if c == 'x' || c == 'u' || c == 'U' {
		if r, _, rest, err := strconv.UnquoteChar(p.text[p.pos:], '"'); err == nil {
			p.pos = len(p.text) - len(rest)
			return utf8.AppendRune(value, r)
		}
	}
	p.giveUp()
	return value
}

// blockHeader reads the line of a "|" or ">": how it treats final line breaks ('+', '-' or 0), and any stated indentation.
func (p *fastParser) blockHeader() (chomping byte, indent int) {
	for p.pos++; ; p.pos++ {
		switch c := p.byteAt(p.pos); {
		case chomping == 0 && (c == '+' || c == '-'):
			chomping = c
		case indent == 0 && c >= '1' && c <= '9':
			indent = int(c - '0')
		default:
			if !p.atLineEnd() {
				p.giveUp()
			}
			p.pos = afterLine(p.text, p.pos)
			return chomping, indent
		}
	}
}

// blockScalar reads a literal or folded scalar, up to the start of the line after it.
func (p *fastParser) blockScalar(parent int) string {
	folded := p.text[p.pos] == '>'
	chomping, stated := p.blockHeader()
	indent := parent + stated
	if stated == 0 {
		indent = max(parent+1, p.deepestUpToContent())
	}
	var value []byte
	breaks, foldable := 0, false // since the last line of content, and whether that was flush
	for p.pos < len(p.text) {
		content, next := min(p.afterSpaces(p.pos), p.pos+indent), afterLine(p.text, p.pos)
		line, ended := strings.CutSuffix(p.text[content:next], "\n")
		if line != "" {
			if content-p.pos < indent {
				break
			}
			if flush := folded && line[0] != ' '; flush && foldable {
				value = fold(value, breaks)
			} else {
				value, foldable = appendBreaks(value, breaks), flush
			}
			value, breaks = append(value, line...), 0
		}
		if p.pos = next; ended {
			breaks++
		}
	}
	if chomping == '+' {
		value = appendBreaks(value, breaks)
	} else if chomping == 0 && len(value) > 0 {
		value = appendBreaks(value, min(breaks, 1))
	}
	return string(value)
}

// deepestUpToContent gives the most leading spaces of the lines up to the first that is not blank.
func (p *fastParser) deepestUpToContent() int {
	deepest := 0
	for line := p.pos; ; {
		content := p.afterSpaces(line)
		deepest = max(deepest, content-line)
		if content == len(p.text) || p.text[content] != '\n' {
			return deepest
		}
		line = content + 1
	}
}
