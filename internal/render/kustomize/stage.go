package kustomize

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/placelint/placelint/internal/lazy"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/render/sandbox"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
)

// The bounds on a tree whose bases or files are included again and again.
const (
	maxFolders = 100_000
	maxObjects = 500_000
)

// remote matches what Kustomize would fetch.
var remote = lazy.Regexp(`(?i)^(git::|[a-z][a-z0-9+.-]*://|[a-z][\w-]*@|(github\.com|gitlab\.com|bitbucket\.org)[/:])`)

// object is a mapping on its way to the library.
type object = map[string]any

// stage is the copy of one overlay's tree that the library builds.
type stage struct {
	*Builder
	Result
	ctx context.Context

	folders []*folder
	open    []string // the kustomization files being staged, outermost first
	names   []string // what each staged name stands for
	// layers are the objects and patches in the order in which they apply. Each marks what it touches with its index.
	layers      []*source.Node
	resources   []source.Document
	writes      []write
	allPatches  []*patch
	replacing   []*copying
	altering    []int // the layers of the generators that alter another ConfigMap
	renames     renaming
	remoteBases []*remoteBase
	namespace   string // the outermost one so far
	// configMaps are the names of the staged ConfigMaps. The folder being staged sees those from firstConfigMap on.
	configMaps     []string
	firstConfigMap int

	transforms bool // the result is more than the resources as they are
	generates  bool
	merges     bool // there is a strategic merge patch
	crossReads bool // a replacement may read an inert object
	entangled  bool // a transformer needs some object to be there
	incomplete bool // some resources are missing
	failure    error

	reschedules int // the patches and replacements that mention a scheduling field
	// stopped is set once a limit is passed. From then on only kustomizations that were never entered are, to learn their files.
	stopped bool
	entered map[string]bool
}

// folder is one staged kustomization.
type folder struct {
	name, dir string
	// Its layers, and those of all that it uses, are the ones from firstLayer to before endLayer.
	firstLayer, endLayer int
	resources            []resource
	generators           map[int]object // by layer
	components           []*folder
	patches              []*patch
	// latePatches are the patches among its transformers, by the names of their files.
	latePatches map[string]*patch
	// spec holds the other fields, and texts the files that they name.
	spec  object
	texts map[string]string
}

// resource is a base, or a file of objects.
type resource struct {
	folder *folder
	name   string
	layers []int
}

func (f *folder) holds(layer int) bool { return f.firstLayer <= layer && layer < f.endLayer }

func (f *folder) add(key string, value any) {
	list, _ := f.spec[key].([]any)
	f.spec[key] = append(list, value)
}

// name makes a name for the staged copy of a file or folder.
func (s *stage) name(original string) string {
	s.names = append(s.names, original)
	return fmt.Sprintf("staged-%d", len(s.names)-1)
}

func (s *stage) layer(n *source.Node) int {
	s.layers = append(s.layers, n)
	return len(s.layers) - 1
}

// fail records why the build's result would not be true. Staging goes on, to learn which files it uses.
func (s *stage) fail(at model.Location, format string, args ...any) {
	if s.failure == nil {
		s.failure = model.Errorf(at, format, args...)
	}
}

// stop records that a limit was passed.
func (s *stage) stop(cause error) {
	if !s.stopped {
		s.stopped, s.failure = true, &sandbox.LimitError{Err: cause}
	}
}

// gap records objects that the build has to do without.
func (s *stage) gap(file, format string, args ...any) {
	s.incomplete, s.Partial = true, true
	s.Skip(file, fmt.Sprintf(format, args...))
}

var credentials = lazy.Regexp(`(//)[^/]*@|\?.*`)

// WithoutCredentials gives a URL less its user and its query, for a message.
func WithoutCredentials(url string) string { return credentials().ReplaceAllString(url, "$1") }

// locate gives the name that an entry stands for, or says what keeps it from being read.
func (s *stage) locate(dir, entry string) (name, problem string) {
	name = vfs.Shortest(s.files, path.Join(dir, entry))
	switch _, err := s.files.Stat(name); {
	case remote().MatchString(entry):
		return "", WithoutCredentials(entry) + " is remote"
	case entry == "" || path.IsAbs(entry):
		return "", fmt.Sprintf("%q is not a relative path", entry)
	case err != nil:
		return "", entry + " cannot be read: " + model.Cause(err)
	}
	s.Files = append(s.Files, name)
	return name, ""
}

// read gives the text of a file that the build cannot do without.
func (s *stage) read(dir string, entry *source.Node) (name, text string, ok bool) {
	name, problem := s.locateEntry(dir, entry)
	if problem != "" {
		s.fail(entry.Location(), "%s", problem)
		return "", "", false
	}
	text, err := vfs.ReadText(s.files, name)
	if err != nil {
		s.fail(entry.Location(), "%s cannot be read: %s", entry.Text(), model.Cause(err))
	}
	return name, text, err == nil
}

// folder stages a kustomization and all that it uses. If there is a given, it adds further resources.
func (s *stage) folder(k kustomization, given func(*folder)) *folder {
	f := &folder{name: s.name(k.dir()), dir: k.dir(), firstLayer: len(s.layers), generators: map[int]object{}, spec: object{}, texts: map[string]string{}}
	if !s.enter(k) {
		return f
	}
	outer, firstChart := s.namespace, len(s.Charts)
	defer func() { s.open, s.namespace, f.endLayer = s.open[:len(s.open)-1], outer, len(s.layers) }()
	if outer == "" {
		s.namespace = k.root.Get("namespace").Text()
	}
	s.folders = append(s.folders, f)
	if k.root.Get("kind").Text() == "Component" {
		f.spec["kind"] = "Component"
	} else {
		defer func(outer int) { s.firstConfigMap = outer }(s.firstConfigMap)
		s.firstConfigMap = len(s.configMaps)
	}
	if given != nil {
		given(f)
	}
	for _, entry := range k.entries("resources", "bases") {
		s.resource(f, entry)
	}
	s.charts(k)
	s.generators(f, k)
	reschedules := s.reschedules
	for _, entry := range k.entries("components") {
		if name, problem := s.locateEntry(f.dir, entry); problem != "" {
			s.fail(entry.At, "the component %s", problem)
		} else if file := FileIn(s.files, name); file == "" {
			s.fail(entry.At, "the component %s has no kustomization file", entry.Text())
		} else {
			f.components = append(f.components, s.folder(s.kustomization(file), nil))
		}
	}
	s.settings(f, k)
	s.transformers(f, k)
	for i := firstChart; i < len(s.Charts) && s.reschedules > reschedules; i++ {
		s.Charts[i].Patched = true
	}
	return f
}

func (s *stage) enter(k kustomization) bool {
	at := model.Location{File: k.file}
	s.Files = append(s.Files, k.file)
	switch {
	case s.ctx.Err() != nil:
		s.stop(context.Cause(s.ctx))
	case slices.Contains(s.open, k.file):
		s.fail(at, "it includes itself")
		return false
	case len(s.folders) >= maxFolders:
		s.stop(fmt.Errorf("it includes more than %d folders", maxFolders))
	case k.err != nil:
		s.fail(at, "it cannot be read: %s", model.Describe(k.err))
	}
	if s.stopped && s.entered[k.file] {
		return false
	}
	s.open, s.entered[k.file] = append(s.open, k.file), true
	return true
}

func (s *stage) resource(f *folder, entry *source.Node) {
	name, problem := s.locateEntry(f.dir, entry)
	switch {
	case entry.Absent():
	case problem != "":
		s.gap(entry.At.File, "the resource %s", problem)
	case vfs.IsDir(s.files, name):
		if file := FileIn(s.files, name); file != "" {
			s.base(f, file)
		} else {
			s.gap(entry.At.File, "the resource %s has no kustomization file", entry.Text())
		}
	default:
		m := s.manifest(name)
		if m.others {
			s.gap(name, "it holds a document with no kind or no name, which Kustomize refuses")
		}
		s.file(f, name, m)
	}
}

func (s *stage) base(f *folder, file string) {
	f.resources = append(f.resources, resource{folder: s.folder(s.kustomization(file), nil)})
}

func (s *stage) file(f *folder, name string, m manifest) {
	switch {
	case m.err != nil:
		s.gap(name, "it cannot be read: %s", model.Cause(m.err))
	case m.plain:
		s.incomplete, s.Partial = true, true
		s.Unreadable(name, m.broken[0].Err)
	case len(m.broken) > 0 && m.broken[0].Template:
		s.gap(name, "it is a template")
	case len(m.broken) > 0:
		s.gap(name, "it cannot be read: %s", model.Describe(m.broken[0].Err))
	}
	s.documents(f, name, m.objects)
}

func (s *stage) documents(f *folder, origin string, documents []source.Document) {
	if len(s.layers)+len(documents) > maxObjects {
		s.stop(fmt.Errorf("it includes more than %d objects", maxObjects))
		return
	}
	r := resource{name: s.name(origin)}
	for _, d := range documents {
		r.layers = append(r.layers, s.layer(d.Root))
		if d.Kind == "ConfigMap" {
			s.configMaps = append(s.configMaps, d.Name())
		}
	}
	f.resources = append(f.resources, r)
	s.resources = append(s.resources, documents...)
}

// parse reads a file that the build cannot do without.
func (s *stage) parse(name, text string) []*source.Node {
	roots, err := source.Kustomize.Parse(name, text, 1)
	if err != nil {
		s.fail(model.Location{File: name}, "it cannot be read: %s", model.Describe(err))
	}
	return roots
}
