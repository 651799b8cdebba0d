package source

import "strings"

// sniffer reads a document's apiVersion and kind from its unindented lines, without parsing it. If the document is
// anything but a plain block mapping, it is unsure, and the caller must parse. A nil *sniffer does nothing.
type sniffer struct {
	header               Type
	unsure               bool
	seenKey, afterHeader bool
}

func (s *sniffer) start() {
	if s != nil {
		*s = sniffer{}
	}
}

// read takes a line along with the indented ones below it.
func (s *sniffer) read(lines string) {
	for s != nil && !s.unsure && lines != "" {
		if s.unsure = !s.readLine(lines); s.seenKey && !s.afterHeader {
			return // the lines below are a part of some other value
		}
		lines = lines[afterLine(lines, 0):]
	}
}

// readLine reports whether the first of some lines can be part of a plain block mapping.
func (s *sniffer) readLine(lines string) bool {
	switch lines[0] {
	case '\n', '#':
		return true
	case ' ', '\t', '-': // may be an indented document, a list, or a value that goes on
		return s.seenKey && !s.afterHeader || isBlank(strings.TrimPrefix(lines, "---"))
	}
	key := wordAt(lines)
	value, found := strings.CutPrefix(lines[len(key):], ":")
	if !found || key == "" || !startsBlank(value) {
		return false
	}
	s.seenKey, s.afterHeader = true, key == "kind" || key == "apiVersion"
	return !s.afterHeader || s.header.set(key, value)
}

func startsBlank(text string) bool { return text == "" || text[0] == ' ' || text[0] == '\n' }

// set records apiVersion or kind. It refuses a value that is not a single word, and a repeated key, which may really be
// a line inside a quoted scalar.
func (t *Type) set(key, value string) bool {
	field := &t.Kind
	if key == "apiVersion" {
		field = &t.APIVersion
	}
	value = value[afterIndent(value, 0):]
	word := wordAt(value)
	if rest := value[len(word):]; *field != "" || word == "" || !startsBlank(rest) || !isBlank(rest) || plainKind(word) != String {
		return false
	}
	*field = word
	return true
}

// isBlank reports whether the first line of a text holds no more than a comment.
func isBlank(text string) bool {
	for i := range len(text) {
		if c := text[i]; c != ' ' && c != '\t' {
			return c == '\n' || c == '#'
		}
	}
	return true
}

var wordBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = isLetter(byte(c)) || c >= '0' && c <= '9' || c == '.' || c == '/' || c == '-' || c == '_'
	}
	return table
}()

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// wordAt gives the name, such as a key or an apiVersion, that a text starts with.
func wordAt(text string) string {
	if text == "" || !isLetter(text[0]) {
		return ""
	}
	end := 1
	for end < len(text) && wordBytes[text[end]] {
		end++
	}
	return text[:end]
}
