package coverage

import (
	"path"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
)

// syntax is the language of a file, as far as the scan must know it.
type syntax uint8

const (
	yaml syntax = iota // also JSON, TOML, and templates of those
	hcl
	jsonnet
)

func syntaxOf(name string) syntax {
	switch path.Ext(name) {
	case ".tf", ".tofu", ".tfvars", ".hcl":
		return hcl
	case ".jsonnet", ".libsonnet":
		return jsonnet
	default:
		return yaml
	}
}

// scanner goes through the lines of one file.
type scanner struct {
	name, text string
	syntax     syntax
	keys       []key // those not yet passed
	sites      []Site
	// listsSources is set for a kustomization and a helmfile.
	listsSources bool

	documentEnd        int
	line               int32
	lineStart, lineEnd int
	indent             int // of the line that nextLine gave
	// counted is an offset on the current line, and column the number of characters before it.
	counted, column int
	// resume is the end of the last value. A key before it is a part of that value.
	resume int
	// lastPath is that of the last site, if it is written as a path.
	lastPath       string
	anchors        map[string]anchor
	inBlockComment bool
	// unbalanced is set once a bracket was never closed, so that no later value searches to the end again.
	unbalanced bool

	// room is enough for most files.
	room struct {
		keys   [8]key
		levels [16]level
	}
}

var spareScanners = sync.Pool{New: func() any { return new(scanner) }}

// Scan finds the sites in a file. Its name tells the syntax.
func Scan(name, text string) []Site {
	s, _ := spareScanners.Get().(*scanner)
	defer spareScanners.Put(s)
	keys, isHCL := appendKeys(s.room.keys[:0], text), syntaxOf(name) == hcl
	listsSources := vfs.IsKustomization(name) || vfs.IsHelmfile(name)
	unreadForm := (vfs.IsTemplate(name) || mayHoldArray(text)) && strings.Contains(text, "containers")
	if !isHCL && (len(keys) == 0 && !listsSources && !unreadForm || strings.Contains(path.Base(name), ".schema.")) {
		return nil
	}
	defer func() { *s = scanner{} }()
	s.name, s.text, s.syntax, s.keys, s.listsSources = name, text, syntaxOf(name), keys, listsSources
	if isHCL {
		s.documentEnd, s.lineEnd = len(text), -1
		s.scanBlocks()
		return s.sites
	}
	for chunk := range source.Split(text) {
		s.line, s.lineEnd = int32(chunk.Line-1), s.documentEnd-1
		s.documentEnd += len(chunk.Text)
		if len(s.keys) > 0 && s.keys[0].start < s.documentEnd || listsSources || unreadForm {
			s.scanDocument()
		}
		if len(s.keys) == 0 && !listsSources && !unreadForm {
			break
		}
	}
	if path.Ext(name) == ".txt" { // notes and saved output, unless a reader finds nodes in it
		for i := range s.sites {
			s.sites[i].doubtful = true
		}
	}
	return s.sites
}

// mayHoldArray reports whether the first document of a text is a list.
func mayHoldArray(text string) bool {
	for line := range strings.Lines(text) {
		if content := strings.TrimSpace(line); content != "" && content[0] != '#' && content != "---" {
			return content[0] == '[' || strings.HasPrefix(content, "- ")
		}
	}
	return false
}

// Mentions reports whether a text may hold a site. It is much quicker than Scan.
func Mentions(text string) bool { return len(appendKeys(nil, text)) > 0 }

// nextLine goes to the document's next line, and gives it. It gives the lines of a /* comment */ as empty.
func (s *scanner) nextLine() (string, bool) {
	s.takeKeys() // those that the caller passed over
	if s.lineEnd+1 >= s.documentEnd {
		return "", false
	}
	s.line, s.lineStart = s.line+1, s.lineEnd+1
	s.counted, s.column = s.lineStart, 0
	line := s.text[s.lineStart:s.documentEnd]
	if end := strings.IndexByte(line, '\n'); end >= 0 {
		line = line[:end]
	}
	s.lineEnd, s.indent = s.lineStart+len(line), skip(line, 0, isSpace)
	if s.inBlockComment || s.opensBlockComment(line[s.indent:]) {
		s.inBlockComment, s.indent = !strings.Contains(line, "*/"), 0
		s.takeKeys()
		return "", true
	}
	return line, true
}

// skipDocument goes to the document's last line.
func (s *scanner) skipDocument() {
	if last := s.documentEnd - 1; s.lineEnd < last {
		s.line, s.lineEnd = s.line+int32(strings.Count(s.text[s.lineEnd:last], "\n")), last
	}
}

func (s *scanner) opensBlockComment(line string) bool {
	if s.syntax != yaml {
		return strings.HasPrefix(line, "/*")
	}
	return strings.HasPrefix(line, "{{") && strings.HasPrefix(strings.TrimLeft(line, "{- "), "/*")
}

// takeKeys gives the keys up to the end of the current line that have not been taken yet.
func (s *scanner) takeKeys() []key {
	count := 0
	for count < len(s.keys) && s.keys[count].start <= s.lineEnd {
		count++
	}
	taken := s.keys[:count]
	s.keys = s.keys[count:]
	return taken
}

// addSettings adds a site for each setting that starts on the current line. They all have the context of the template.
func (s *scanner) addSettings(template Site) {
	for _, k := range s.takeKeys() {
		if k.start < max(s.resume, s.lineStart) || k.form.isDeclaration() {
			continue
		}
		if found, ok := s.settingAt(k); ok {
			s.add(template, k, found)
		}
	}
}

func (s *scanner) add(site Site, k key, found setting) {
	s.column += utf8.RuneCountInString(s.text[s.counted:k.start])
	s.counted, s.resume = k.start, found.end
	site.at, site.form = position{s.line, int32(s.column + 1)}, k.form
	site.indirect, site.doubtful = found.indirect, found.doubtful
	if next := skip(s.text, skip(s.text, k.end, isQuote), isSpace); s.syntax == hcl && next < len(s.text) {
		site.isArgument = s.text[next] == '=' || s.text[next] == '{'
	}
	value := s.text[k.start:max(found.end, k.end)]
	site.extent = lines(s.line, s.line+int32(strings.Count(value, "\n")))
	// Readers give exact lines but not always exact columns, so columns count only where a line may hold many objects.
	if s.lineEnd-s.lineStart > maxLookAround && found.end <= s.lineEnd && found.path == "" {
		site.extent = span{position{s.line, site.at.column - 1}, position{s.line, site.at.column + int32(utf8.RuneCountInString(value))}}
	}
	if target, known := s.anchors[found.alias]; known { // readers give the positions at the anchor
		site.extent, site.indirect = target.extent, false
	}
	if last := len(s.sites) - 1; found.path != "" && found.path == s.lastPath && last >= 0 && s.sites[last].object == site.object &&
		s.line-s.sites[last].extent.to.line <= maxLinesBetweenParts {
		s.sites[last].extent.to = site.extent.to
		return
	}
	s.lastPath = found.path
	s.sites = append(s.sites, site)
}

// maxLinesBetweenParts spans the closing and opening lines between two `set` blocks of a helm_release.
const maxLinesBetweenParts = 4

// addDeclaration adds a site on a line, for an object that makes pods or nodes.
func (s *scanner) addDeclaration(f form, line int32, o *object) {
	s.sites = append(s.sites, Site{at: position{line, 1}, extent: lines(line, line), form: f, object: o})
}
