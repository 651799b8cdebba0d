package coverage

import (
	"slices"
	"strings"
	"unicode"

	"github.com/placelint/placelint/internal/lazy"
)

// setting is a key together with a value that is not empty.
type setting struct {
	end                int // the offset after the value
	indirect, doubtful bool
	// path is set where one setting is written as several, as in "tolerations[0].key". It is what they have in common.
	path string
	// alias is the anchor's name, if the value is a YAML alias.
	alias string
}

// settingAt decides whether a key on the current line starts a setting. Comments, prose, schemas and empty values do not.
func (s *scanner) settingAt(k key) (setting, bool) {
	before := s.text[max(s.lineStart, k.start-maxLookAround):k.start]
	after := s.text[k.end:min(s.lineEnd, k.end+maxLookAround)]
	if s.endsInComment(before) {
		return setting{}, false
	}
	prefix := skipBack(before, len(before), isPathByte)
	path := s.text[k.start-len(before)+prefix : k.end]
	lead := before[:prefix]
	next := skip(after, skip(after, 0, isQuote), isSpace)
	switch rest := after[next:]; {
	case strings.Contains(after, "]") && tableHeader().MatchString(before+after):
		return s.tomlTable(s.text[s.lineStart:k.end])
	case s.syntax == jsonnet && strings.HasPrefix(rest, "(") && strings.HasPrefix(s.text[k.start:], "with"):
		return s.value(k, k.end+next)
	case s.namesSetting(lead, path, after):
		return s.namedSetting(k.start-len(before)+prefix, path)
	case !s.mayPrecedeKey(lead, path):
		return setting{}, false
	case s.syntax == hcl && strings.HasPrefix(rest, "{"):
		return s.value(k, k.end+next)
	case separatorLength(rest) > 0:
		return s.value(k, k.end+next+separatorLength(rest))
	case assignedPath().MatchString(after):
		return setting{end: k.end + len(after), path: path}, true
	default:
		return setting{}, false
	}
}

var (
	tableHeader = lazy.Regexp(`^\s*\[\[?[\w."'-]*\]\]?\s*(#.*)?$`)
	// assignedPath is the rest of `nodeSelector.pool=db` or `"tolerations[0].key": x`.
	assignedPath = lazy.Regexp(`^(\.[\w"\\]|\[\d)[\w./\\"\[\]-]*'?(=|\s+=\s|:\s)\s*[^\s=]`)
	// nameField is a key whose value names a setting, with the setting's value in a field beside it.
	nameField = lazy.Regexp(`\b(name|path)\\?"?\s*[:=]\s*\\?["']?$`)
)

// separatorLength gives the length of the ":" or "=" that a text starts with, or of Jsonnet's "+:" or "::".
func separatorLength(text string) int {
	plus := len(text) - len(strings.TrimPrefix(text, "+"))
	if colons := skip(text, plus, func(c byte) bool { return c == ':' }); colons > plus {
		return colons
	}
	if strings.HasPrefix(text, "=") && !strings.HasPrefix(text, "==") && !strings.HasPrefix(text, "=>") {
		return 1
	}
	return 0
}

// endsInComment reports whether a comment has begun by the end of the start of a line.
func (s *scanner) endsInComment(text string) bool {
	if first, _, found := strings.Cut(text, `\n`); found && !s.endsInComment(first) {
		text = text[strings.LastIndex(text, `\n`)+len(`\n`):] // the lines of a quoted string have comments of their own
	}
	for i := range len(text) {
		isMarker := text[i] == '#' || s.syntax != yaml && strings.HasPrefix(text[i:], "//")
		if isMarker && (i == 0 || isSpace(text[i-1])) && strings.Count(text[:i], `"`)%2 == 0 {
			return true
		}
	}
	return false
}

// keywords are the words that can stand before a key. After any other word, the key is part of a sentence.
var keywords = []string{"dynamic", "local", "export", "--set", "--set-string", "--set-json"}

func (s *scanner) mayPrecedeKey(lead, path string) bool {
	bare := lead[:skipBack(lead, len(lead), isQuote)]
	quoted := len(bare) < len(lead)
	bare = strings.TrimRight(bare, " \t")
	switch {
	case bare == "", strings.HasPrefix(path, "--"), strings.HasSuffix(lead, `\`), strings.Contains(lead, `\n`) && strings.HasSuffix(bare, `\n`):
		return true
	case isAlphanumeric(bare[len(bare)-1]):
		return slices.Contains(keywords, bare[skipBack(bare, len(bare), isWordByte):])
	default:
		return quoted || strings.IndexByte("{[(,-", bare[len(bare)-1]) >= 0
	}
}

// namesSetting recognises a JSON patch's path, the name of one of Helm's parameters, and that of an environment variable.
func (s *scanner) namesSetting(lead, path, after string) bool {
	isPointer := strings.HasPrefix(path, "/")
	isParameter := strings.HasPrefix(after, ".") || strings.HasPrefix(after, "[")
	if !isPointer && !isParameter && strings.ContainsFunc(path, unicode.IsLower) || s.syntax == hcl && !strings.HasSuffix(lead, `"`) {
		return false
	}
	field := nameField().FindStringSubmatch(lead)
	return field != nil && (field[1] == "path") == isPointer
}

// namedSetting takes in the fields that follow the name, one of which must be a value.
func (s *scanner) namedSetting(nameStart int, path string) (setting, bool) {
	indent := skip(s.text, s.lineStart, func(c byte) bool { return isSpace(c) || c == '-' }) - s.lineStart
	nearby := s.text[:min(s.documentEnd, nameStart+maxLookAround)]
	_, value, found := strings.Cut(nearby[nameStart:blockEnd(nearby, min(s.lineEnd, len(nearby)), indent-1, false)], "value")
	if !found || firstWord(value) == "" {
		return setting{}, false
	}
	if s.lineEnd-s.lineStart > maxLookAround { // a patch on one line has further operations on it
		return setting{end: min(nameStart+len(path), s.lineEnd), path: path}, true
	}
	return setting{end: blockEnd(s.text[:s.documentEnd], s.lineEnd, indent-1, false), path: path}, true
}

// tomlTable takes in the lines up to the next table that is not below this one, or to the end of the enclosing string.
func (s *scanner) tomlTable(header string) (setting, bool) {
	indent := skip(header, 0, isSpace)
	name := strings.TrimLeft(header[indent:], "[")
	end, filled := s.lineEnd, false
	for line := range strings.Lines(s.text[min(s.lineEnd+1, s.documentEnd):s.documentEnd]) {
		content := strings.TrimSpace(line)
		if content != "" && skip(line, 0, isSpace) < indent || strings.HasPrefix(content, "[") && !strings.HasPrefix(strings.TrimLeft(content, "["), name) {
			break
		}
		filled = filled || strings.Contains(content, "=") && content[0] != '#'
		end += len(line)
	}
	return setting{end: min(end, s.documentEnd), doubtful: !filled}, true
}
