package coverage

import (
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/lazy"
)

var (
	// blankValues place nothing. Booleans switch some feature on, and the rest are Terraform's types.
	blankValues = []string{"", "null", "none", "nil", "true", "false", "yes", "no", "string", "any", "bool", "number"}
	typeCalls   = []string{"list", "map", "set", "object", "optional", "tuple"}
	// schemaKeys open the description of a field in a JSON or OpenAPI schema.
	schemaKeys  = []string{"description", "title", "properties", "items", "additionalProperties", "ref", "anyOf", "oneOf", "allOf", "nullable", "default"}
	schemaTypes = []string{"object", "array", "string", "boolean"}
	// labelSelectorKeys open a selector that picks nodes for some other purpose than to run a pod, such as a BGP peering.
	labelSelectorKeys = []string{"matchLabels", "matchExpressions"}

	taintEffect = lazy.Regexp(`(?i)no.?(schedule|execute)`)
	// decoration is an anchor, a tag or the header of a block scalar, none of which is the value.
	decoration = lazy.Regexp(`^([&!]\S*\s*)*([|>][-+\d]*\s*)?`)
)

// value reads what follows a key's separator, in whichever syntax it turns out to have.
func (s *scanner) value(k key, from int) (setting, bool) {
	from = skip(s.text[:s.lineEnd], from, isSpace)
	if from < s.lineEnd && strings.IndexByte("&!|>", s.text[from]) >= 0 && s.syntax == yaml {
		from += len(decoration().FindString(s.text[from:min(s.lineEnd, from+maxLookAround)]))
	}
	head := s.text[from:min(s.lineEnd, from+maxLookAround)]
	var found setting
	switch {
	case head == "" || head[0] == '#' || s.syntax == hcl && strings.HasPrefix(head, "<<"):
		indent := skip(s.text, s.lineStart, func(c byte) bool { return isSpace(c) || c == '-' }) - s.lineStart
		found.end = blockEnd(s.text[:s.documentEnd], s.lineEnd, indent, true)
		from = s.lineEnd
	case head[0] == '*':
		return setting{end: from + len(head), indirect: true, alias: firstWord(head)}, !s.anchors[firstWord(head)].isEmpty
	case isReference(head):
		return setting{end: from + len(head), indirect: true}, true
	case head[0] == '{' || head[0] == '[' || s.syntax != yaml && !isQuote(head[0]):
		if word, rest := cutWord(head); slices.Contains(typeCalls, word) && strings.HasPrefix(rest, "(") && isAlphanumeric(head[0]) {
			return setting{}, false
		}
		found.end = s.expressionEnd(from)
	default:
		return scalar(k.form, head, from)
	}
	s.resume = found.end // a schema or an empty value holds no further site either
	return s.judgeCollection(k, s.text[from:found.end], found)
}

// isReference reports whether a value starts with a variable or a template's action.
func isReference(value string) bool {
	value = strings.TrimLeft(value, `"'`)
	return value != "" && (value[0] == '$' || isAction(value))
}

func isAction(text string) bool {
	switch text[:min(len(text), 2)] {
	case "{{", "{%", "%{", "<%", "${":
		return true
	}
	return false
}

// scalar accepts "pool=db", a single word, or JSON or YAML in quotes. It refuses a sentence.
func scalar(f form, head string, from int) (setting, bool) {
	if strings.HasPrefix(head, `\n`) { // a block, in a string whose line breaks are escaped
		lines := strings.SplitN(head, `\n`, 3)
		return setting{end: from}, strings.HasPrefix(lines[1], " ") || strings.HasPrefix(lines[1], "- ")
	}
	value, _, _ := strings.Cut(head, " #")
	if open := skip(head, 0, isQuote); open > 0 {
		value, _, _ = strings.Cut(head[min(open, 2):], head[:min(open, 2)])
		if head[0] != '\\' {
			value, _, _ = strings.Cut(strings.ReplaceAll(head[1:], `\"`, "  "), head[:1])
		}
	} else if end := strings.IndexAny(value, ",}"); end >= 0 {
		value = value[:end]
	}
	first, _, several := strings.Cut(strings.TrimSpace(value), " ")
	switch {
	case slices.Contains(blankValues, strings.ToLower(firstWord(value))) && !strings.ContainsAny(value, "=:"):
		return setting{}, false
	case f == taints:
		return setting{end: from + len(value)}, taintEffect().MatchString(value) || strings.Contains(first, "$")
	default:
		return setting{end: from + len(value)}, !several || strings.ContainsAny(first, "=:{[") || first == "-"
	}
}

// judgeCollection looks at the first words of a list, a mapping or an expression.
func (s *scanner) judgeCollection(k key, value string, found setting) (setting, bool) {
	literal, hasActions := firstLiteral(value)
	word, rest := cutWord(literal)
	switch {
	case word == "" && hasActions:
		found.indirect = true
	case word == "", slices.Contains(blankValues, word) && firstWord(rest) == "":
		return found, false
	case s.syntax == yaml && (slices.Contains(schemaKeys, word) && k.form != taints || strings.HasPrefix(word, "x-kubernetes-")),
		word == "description", word == "type" && slices.Contains(schemaTypes, firstWord(rest)):
		return found, false
	case endsLike(s.text[k.start:k.end], "preset"): // Bitnami's charts list its fields even where it is unused
		return found, strings.Contains(value, "hard") || strings.Contains(value, "soft")
	case k.form == nodeSelector && slices.Contains(labelSelectorKeys, word):
		found.doubtful = true
	case s.syntax != yaml:
		found.indirect = !strings.ContainsAny(value, `"'`) && !strings.HasPrefix(value, "\n")
	}
	return found, true
}

// firstLiteral gives a value from its first line that has a word and is neither a comment nor a template's action.
func firstLiteral(value string) (literal string, hasActions bool) {
	for rest := value; rest != ""; {
		line, next, _ := strings.Cut(rest, "\n")
		line, _, _ = strings.Cut(strings.TrimSpace(line[:min(len(line), maxLookAround)]), " #")
		switch {
		case strings.HasPrefix(line, "#"):
		case isAction(line):
			hasActions = true
		case firstWord(line) != "" && !strings.HasPrefix(line, "//"):
			return rest, hasActions
		}
		rest = next
	}
	return "", hasActions
}

// blockEnd gives the end of the last line that is indented further than a key, starting from the end of the key's line.
// With items set, the "- " items at the key's own indentation belong to it too.
func blockEnd(text string, lineEnd, indent int, items bool) int {
	end, offset := lineEnd, lineEnd+1
	for offset < len(text) {
		line, _, _ := strings.Cut(text[offset:], "\n")
		depth := skip(line, 0, isSpace)
		switch content := line[depth:]; {
		case content == "" || content[0] == '#':
		case depth > indent, isAction(content), items && depth == indent && (content == "-" || strings.HasPrefix(content, "- ")):
			end = offset + len(line)
		default:
			return end
		}
		offset += len(line) + 1
	}
	return end
}

// expressionEnd gives the end of a value whose brackets may span lines. If they never close, it ends with its line.
func (s *scanner) expressionEnd(from int) int {
	depth, limit := 0, s.documentEnd
	if s.unbalanced {
		limit = s.lineEnd
	}
	for i := from; i < limit; i++ {
		switch s.text[i] {
		case '{', '[', '(':
			depth++
		case '}', ']', ')':
			if depth--; depth < 0 {
				return i
			} else if depth == 0 && s.syntax == yaml {
				return i + 1
			}
		case ',', '\n':
			if depth == 0 {
				return i
			}
		}
	}
	if depth == 0 {
		return limit
	}
	s.unbalanced = true
	return s.lineEnd
}
