package helmfile

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/render/gotemplate"
	"github.com/placelint/placelint/internal/render/release"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
)

// state is one helmfile in one environment, as far as it has been read.
type state struct {
	environment string
	dir         string       // paths count from here, also those in bases
	settings    *source.Node // the top-level fields, with those of bases
	context     string       // the environment's kubeContext
	// The state values, weakest first: the helmfile's own, the environment's, and those that a parent hands down.
	defaults, values, overrides *source.Node
}

func (s *state) stateValues() *source.Node {
	return cmp.Or(merge(merge(s.defaults, s.values), s.overrides), source.Mapping(""))
}

// load reads a helmfile into a state, and gives its settings.
func (l *Loader) load(file string, s *state) *source.Node {
	s.dir = path.Dir(file)
	return l.parts(file, s, true)
}

// parts reads the parts of a helmfile or a base. Each part's templates see the values of the parts before it.
func (l *Loader) parts(file string, s *state, withBases bool) *source.Node {
	l.Used = append(l.Used, file)
	text, err := vfs.ReadText(l.Files, file)
	if err != nil {
		l.fail(file, err)
		return nil
	}
	var settings *source.Node
	line, isTemplate := 1, isTemplate(file, text)
	for part := range strings.SplitSeq(text, "\n---\n") {
		own, err := l.partOnce(file, part, line, s, isTemplate)
		if line += strings.Count(part, "\n") + 2; err != nil {
			l.fail(file, err)
		}
		if withBases {
			own = appended(l.bases(file, s, own.Get("bases")), own)
		}
		l.readValues(s, own)
		settings = overlay(settings, own)
	}
	return settings
}

// isTemplate reports whether a helmfile is evaluated before it is parsed. Since v1 only a .gotmpl file is, but earlier
// versions did so with all. What tells a v1 file is a bare .Release, which only the later evaluation of a release knows.
func isTemplate(file, text string) bool {
	escapes := strings.Contains(text, "{{`") || strings.Contains(text, "{{ `") || strings.Contains(text, `"{{" }}`) || strings.Contains(text, `"{{"}}`)
	return strings.Contains(text, "{{") && (path.Ext(file) == ".gotmpl" || escapes || !strings.Contains(text, ".Release."))
}

// partOnce is part, but reads one that has no template action only for the first environment. Such a part often lists them all.
func (l *Loader) partOnce(file, text string, line int, s *state, isTemplate bool) (*source.Node, error) {
	start := model.Location{File: file, Line: line}
	if known := l.plainParts[start]; known != nil {
		return known, nil
	}
	settings, err := l.part(file, text, line, s, isTemplate)
	if err == nil && !strings.Contains(text, "{{") { // an error may be one environment's own, such as a limit that it passed
		if l.plainParts == nil {
			l.plainParts = map[model.Location]*source.Node{}
		}
		l.plainParts[start] = settings
	}
	return settings, err
}

func (l *Loader) part(file, text string, line int, s *state, isTemplate bool) (*source.Node, error) {
	whole := func(documents []*source.Node) *source.Node {
		settings := source.Mapping("")
		for _, document := range documents {
			if document.Is(source.Map) {
				settings = appended(settings, document)
			}
		}
		return settings
	}
	if !isTemplate {
		documents, err := source.Parse(file, text, line)
		return whole(documents), err
	}
	outcomes, err := l.evaluator(s, s.dir, nil).YAML(file, text, line)
	if err != nil && path.Ext(file) != ".gotmpl" { // the braces may be a chart's, inside a string
		if documents, invalid := source.Parse(file, text, line); invalid == nil {
			return whole(documents), nil
		}
	}
	if err != nil {
		return nil, err
	}
	for i, documents := range outcomes {
		outcomes[i] = whole(documents.Items())
	}
	return gotemplate.Common(outcomes...).With(allReleases(outcomes)), nil
}

// allReleases gives each release that some outcome of a template lists, as any of them may be installed.
func allReleases(outcomes []*source.Node) *source.Node {
	all := &source.Node{Kind: source.List, Key: "releases"}
	indexes := map[string]int{}
	for _, outcome := range outcomes {
		for _, entry := range outcome.Get("releases").Items() {
			id := entry.At.String() + " " + entry.Get("name").Text()
			if i, known := indexes[id]; known && len(outcomes) > 1 {
				all.Children[i] = gotemplate.Common(all.Children[i], entry)
			} else {
				indexes[id], all.Children = len(all.Children), append(all.Children, entry)
			}
		}
	}
	return all
}

// bases gives the settings of a part's bases. They do not see one another's values.
func (l *Loader) bases(file string, s *state, list *source.Node) *source.Node {
	var settings *source.Node
	for _, written := range list.Items() {
		names := l.glob(s.dir, written)
		if len(names) == 0 {
			l.Partial, s.defaults, s.values = true, gotemplate.Open(), nil
			l.Skip(file, "the base on line "+lineOf(written)+" is not in this checkout")
		}
		for _, name := range names {
			own := *s
			settings = appended(settings, l.parts(name, &own, false))
		}
	}
	return settings
}

// readValues adds a part's state values to the state.
func (l *Loader) readValues(s *state, part *source.Node) {
	environment := part.Get("environments", s.environment)
	entries := environment.Get("values")
	if environment.Get("mergeStrategy").Text() == "fallback" && entries.Is(source.List) { // the first wins
		entries = &source.Node{Kind: source.List, Children: slices.Clone(entries.Children)}
		slices.Reverse(entries.Children)
	}
	values := l.layers(s, s.values, entries, environment, part)
	if values.Get(gotemplate.Unknown) != nil && s.values.Get(gotemplate.Unknown) == nil {
		s.defaults = nil // what could not be read may override them
	} else {
		s.defaults = l.layers(s, s.defaults, part.Get("values"), part)
	}
	for _, written := range environment.Get("secrets").Items() {
		values = merge(values, l.secrets(s, written))
	}
	s.values, s.context = values, cmp.Or(s.context, environment.Get("kubeContext").Text())
}

// layers lays a list of mappings and files over some values. One that cannot be read may override any value below it.
func (l *Loader) layers(s *state, values, entries *source.Node, handlers ...*source.Node) *source.Node {
	if entries.Unsettled() {
		return gotemplate.Open()
	}
	for _, entry := range entries.Items() {
		if entry.Is(source.Map) {
			values = merge(values, entry)
			continue
		}
		names := l.glob(s.dir, entry)
		if len(names) == 0 && !isOptional(entry, handlers...) {
			values = gotemplate.Open()
			l.Skip(entry.At.File, "the values file on line "+lineOf(entry)+" is not in this checkout")
		}
		for _, name := range names {
			documents, err := l.read(name, s, nil)
			if err != nil || path.Ext(name) == ".hcl" {
				values = gotemplate.Open()
				l.fail(name, cmp.Or(err, errors.New("values in HCL are not evaluated")))
			} else if len(documents) > 0 {
				values = merge(values, documents[0])
			}
		}
	}
	return values
}

// secrets gives the keys of an environment's secrets file, each with an unknown value. SOPS leaves keys readable.
func (l *Loader) secrets(s *state, written *source.Node) *source.Node {
	keys := gotemplate.Open()
	if names := l.glob(s.dir, written); len(names) == 1 {
		if documents, err := l.read(names[0], s, nil); err == nil && len(documents) > 0 && documents[0].Is(source.Map) {
			keys = documents[0].Without("sops").Clone()
		}
	}
	keys.Walk(func(n *source.Node) {
		if n.Text() != "" {
			n.Kind, n.Value = source.String, gotemplate.Unknown
		}
	})
	return keys
}

func lineOf(n *source.Node) string { return strconv.Itoa(n.At.Line) }

// merge lays one mapping of values over another, either of which may be missing.
func merge(base, over *source.Node) *source.Node {
	if !over.Is(source.Map) {
		return base
	}
	return release.Merge(base, over)
}

// overlay lays one part of a helmfile over those before it. A list replaces another, unless it is empty.
func overlay(base, over *source.Node) *source.Node {
	return combine(base, over, func(_, over []*source.Node) []*source.Node { return over })
}

// appended lays settings over those of a base or a template. Lists are joined.
func appended(base, over *source.Node) *source.Node {
	return combine(base, over, func(base, over []*source.Node) []*source.Node { return slices.Concat(base, over) })
}

func combine(base, over *source.Node, lists func(base, over []*source.Node) []*source.Node) *source.Node {
	switch {
	case base == nil:
		return over
	case over.Empty():
		return base
	case base.Is(source.List) && over.Is(source.List):
		both := *over
		both.Children = lists(base.Children, over.Children)
		return &both
	case !base.Is(source.Map) || !over.Is(source.Map):
		return over
	}
	both := *over
	both.Children = slices.DeleteFunc(slices.Clone(base.Fields()), func(field *source.Node) bool { return over.Get(field.Key) != nil })
	for _, field := range over.Fields() {
		both.Children = append(both.Children, combine(base.Get(field.Key), field, lists))
	}
	return &both
}
