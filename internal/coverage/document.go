package coverage

import (
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/lazy"
	"github.com/placelint/placelint/internal/vfs"
)

// level is a key or a list item that encloses the current line.
type level struct {
	// depth is twice the indentation. An item's is one more, because YAML lets it stand directly below its key.
	depth int
	key   string
	line  int32
	// firstSite is the index of the first site inside it.
	firstSite   int
	switchedOff bool
	siteless    bool // isSiteless holds for its key, or for one above
	anchor      string
}

// anchor is a value that aliases can refer to.
type anchor struct {
	extent  span
	isEmpty bool
}

// isSiteless reports whether a key holds a schema, a check, a test, prose, a report, or a copy that the API server keeps.
func isSiteless(key string) bool {
	switch key {
	case "openAPIV3Schema", "validate", "validations", "asserts", "description", "findings", "managedFields",
		"kubectl.kubernetes.io/last-applied-configuration":
		return true
	}
	return false
}

var (
	sitelessKinds = []string{"CustomResourceDefinition", "CompositeResourceDefinition", "ConstraintTemplate", "ValidatingAdmissionPolicy"}
	podKinds      = []string{"Pod", "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Job", "CronJob"}
	// baseLists are the keys of a kustomization whose items can be URLs.
	baseLists = []string{"resources", "bases", "components"}

	remoteAddress = lazy.Regexp(`^\[?["']?(\w+://|git@|git::|github\.com[/:])`)
	flowName      = lazy.Regexp(`[{,]\s*"?name"?:\s*["']?([\w.-]+)`)
)

// outline follows the indentation of a YAML, JSON or Jsonnet document. That works on templates and on broken files too.
type outline struct {
	*scanner
	object *object
	// levels starts with one for the document itself.
	levels []level
	// inString is set while the last level is the key of a block scalar.
	inString bool
	kindLine int32
	// isSuite is set for a test of helm-unittest, whose values reach no cluster.
	isSuite bool
}

// scanDocument finds the sites from the current line to the end of the document.
func (s *scanner) scanDocument() {
	first := len(s.sites)
	o := outline{scanner: s, levels: append(s.room.levels[:0], level{depth: -1, firstSite: first})}
	o.object = &object{isArray: s.syntax == yaml && !strings.HasSuffix(s.name, ".toml") && mayHoldArray(s.text[s.lineEnd+1:s.documentEnd])}
	o.object.extent.from.line = s.line + 1
	for line, more := s.nextLine(); more; line, more = s.nextLine() {
		if o.read(line); o.isDone() {
			s.skipDocument()
		}
	}
	o.close(-1)
	o.object.extent.to = position{s.line, endOfLine}
	switch declared := declaredBy(o.object.Kind); {
	case o.isSuite || slices.Contains(sitelessKinds, o.object.Kind):
		s.sites = s.sites[:first]
	case declared != noForm:
		s.addDeclaration(declared, o.kindLine, o.object)
	case len(s.sites) == first && (o.object.isArray || vfs.IsTemplate(s.name)) && slices.Contains(podKinds, o.object.Kind):
		s.addDeclaration(workload, o.kindLine, o.object)
	}
}

// isDone reports whether the rest of the document cannot matter. That spares most lines of a plain workload.
func (o *outline) isDone() bool {
	return (len(o.keys) == 0 || o.keys[0].start >= o.documentEnd) && o.object.name != "" && o.anchors == nil &&
		!o.object.isArray && slices.Contains(podKinds, o.object.Kind)
}

func (o *outline) read(line string) {
	indent := o.indent
	if indent == len(line) || line[indent] == '#' {
		return
	}
	top := &o.levels[len(o.levels)-1]
	if o.inString = o.inString && (2*indent > top.depth || isAction(line[indent:])); o.inString {
		if !top.siteless {
			o.addSettings(Site{object: o.object, holder: top.line})
		}
		return
	}
	for strings.HasPrefix(line[indent:], "- ") {
		o.open(2*indent+1, "")
		indent = skip(line, indent+1, isSpace)
	}
	name, value := cutKey(line[indent:])
	if name != "" {
		o.open(2*indent, name)
		o.readField(name, value)
	} else {
		value = line[indent:]
	}
	value = o.readAnchor(value)
	o.inString = value != "" && (value[0] == '|' || value[0] == '>')
	if o.listsSources {
		o.readSource(name, value)
	}
	if len(o.keys) > 0 && o.keys[0].start <= o.lineEnd && !o.levels[len(o.levels)-1].siteless {
		o.addSettings(o.context(name, value))
	}
}

// cutKey splits a line's content after its key. It gives no name if the line does not start with a plain or quoted key.
func cutKey(content string) (name, value string) {
	start := skip(content, 0, isQuote)
	end := skip(content, start, isPathByte)
	colon := skip(content, end, isQuote)
	if colon == len(content) || content[colon] != ':' || start == 0 && colon+1 < len(content) && !isSpace(content[colon+1]) {
		return "", ""
	}
	return content[start:end], content[skip(content, colon+1, isSpace):]
}

func (o *outline) open(depth int, name string) {
	o.close(depth)
	parent := &o.levels[len(o.levels)-1]
	// Deeper than at the top of an object, "status" is some component's name.
	siteless := parent.siteless || isSiteless(name) || name == "status" && (parent.key == "" || parent.key == "items")
	o.levels = append(o.levels, level{depth: depth, key: name, line: o.line, firstSite: len(o.sites), siteless: siteless})
}

// close ends the levels from a depth on.
func (o *outline) close(depth int) {
	for len(o.levels) > 0 && o.levels[len(o.levels)-1].depth >= depth {
		last := &o.levels[len(o.levels)-1]
		if last.anchor != "" {
			known := o.anchors[last.anchor]
			known.extent = lines(last.line, max(last.line, o.line-1))
			o.anchors[last.anchor] = known
		}
		for i := last.firstSite; last.switchedOff && i < len(o.sites); i++ {
			o.sites[i].switchedOff = true
		}
		o.levels = o.levels[:len(o.levels)-1]
	}
}

// readAnchor takes note of an anchor at the start of a value, and gives the value without it.
func (o *outline) readAnchor(value string) string {
	if !strings.HasPrefix(value, "&") || firstWord(value) == "" {
		return value
	}
	if o.anchors == nil {
		o.anchors = map[string]anchor{}
	}
	name, rest := cutWord(value)
	rest = strings.TrimSpace(rest)
	o.levels[len(o.levels)-1].anchor = name
	o.anchors[name] = anchor{extent: lines(o.line, o.line), isEmpty: strings.HasPrefix(rest, "[]") || strings.HasPrefix(rest, "{}")}
	return rest
}

// readField takes note of the fields that say what the document is, and of `enabled: false`.
func (o *outline) readField(name, value string) {
	parent := &o.levels[len(o.levels)-2]
	atTop := len(o.levels) == 2 || o.object.isArray && len(o.levels) == 3 && parent.key == ""
	switch {
	case name == "enabled":
		parent.switchedOff = strings.HasPrefix(value, "false")
	case name == "it":
		o.isSuite = o.isSuite || o.levels[1].key == "tests"
	case name == "kind" && atTop && !slices.Contains(podKinds, o.object.Kind):
		o.object.Kind, o.kindLine = plainValue(value), o.line
	case name == "apiVersion" && atTop:
		o.object.APIVersion = plainValue(value)
	case name == "name" && len(o.levels) == 3 && parent.key == "metadata":
		o.object.name = plainValue(value)
	case name == "metadata" && atTop && len(value) > 1:
		if match := flowName().FindStringSubmatch(value[:min(len(value), maxLookAround)]); match != nil {
			o.object.name = strings.Clone(match[1])
		}
	}
}

// plainValue copies a name without its quotes. It gives "" for an expression.
func plainValue(value string) string {
	start := skip(value, 0, isQuote)
	return strings.Clone(value[start:skip(value, start, isPathByte)])
}

// readSource adds a site for a remote base of a kustomization, and for a release of a helmfile.
func (o *outline) readSource(name, value string) {
	switch top := o.levels[min(1, len(o.levels)-1)].key; {
	case slices.Contains(baseLists, top) && vfs.IsKustomization(o.name) && remoteAddress().MatchString(value):
		o.addDeclaration(remoteBase, o.line, o.object)
	case top == "releases" && name == "chart" && vfs.IsHelmfile(o.name):
		o.addDeclaration(release, o.line, o.object)
	}
}

// context describes the surroundings of the settings on a line.
func (o *outline) context(name, value string) Site {
	site := Site{object: o.object}
	around := o.levels
	switch {
	case formOf(name) != noForm || name == "affinity":
		around = around[:len(around)-1]
	case value != "" && isQuote(value[0]) && name != "path" && name != "name":
		site.holder = o.line
		return site
	}
	if last := len(around) - 1; around[last].key == "affinity" {
		around = around[:last]
	}
	site.parent = around[len(around)-1].line
	return site
}
