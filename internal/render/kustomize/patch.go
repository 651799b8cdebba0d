package kustomize

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/render/release"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
	"github.com/placelint/placelint/internal/workspace"
)

// pathlessTransformers are the built-in transformers whose configuration names no file.
var pathlessTransformers = []string{
	"AnnotationsTransformer", "ImageTagTransformer", "LabelTransformer", "NamespaceTransformer",
	"PrefixSuffixTransformer", "PrefixTransformer", "ReplicaCountTransformer", "SuffixTransformer",
}

// Reschedules reports whether some patches, or the targets of a replacement, mention a scheduling field.
func Reschedules(patches *source.Node) (found bool) {
	patches.Walk(func(n *source.Node) {
		found = found || slices.ContainsFunc(release.SchedulingKeys, func(word string) bool { return strings.Contains(n.Key, word) || strings.Contains(n.Value, word) })
	})
	return found
}

// patch is one strategic merge patch or one list of JSON operations.
type patch struct {
	name            string
	merge           source.Document // zero for JSON operations
	operations      *source.Node
	layers          []int // its own, or those of the values that its operations write
	target, options *source.Node
	folder          *folder
	isLate          bool // it is among the folder's transformers
}

// selector gives the patch's target, or nil. Kustomize refuses a merge patch whose object is not in the build.
// So where the object may rightly be absent (loose is set, or builds leave its kind out), it is named by a target instead.
func (p *patch) selector(loose bool) any {
	target := p.target.Data()
	if target == nil && p.merge.Root != nil && (loose || isInert(p.merge.Type) || isDefinition(p.merge.Type)) {
		target = object{ // unlike a name, a target may match nothing
			"group": p.merge.Group(), "kind": p.merge.Kind, "name": regexp.QuoteMeta(p.merge.Name()),
			"namespace": regexp.QuoteMeta(p.merge.Namespace()) + "|" + resid.TotallyNotANamespace,
		}
	}
	return target
}

// config gives the patch's entry for a kustomization.
func (p *patch) config(loose bool) object {
	return object{"path": p.name, "target": p.selector(loose), "options": p.options.Data()}
}

// patchText gives a patch for the library, with the markers of its layers.
func (s *stage) patchText(p *patch) string {
	if p.merge.Root != nil {
		return encode(s.marked(p.layers[0]))
	}
	operations, _ := p.operations.Data().([]any)
	for _, layer := range p.layers {
		operations = append(operations, object{"op": "add", "path": "/" + marker(layer), "value": "set"})
	}
	return encode(operations)
}

// transformers stages all that changes a folder's objects, in the order in which Kustomize applies it.
func (s *stage) transformers(f *folder, k kustomization) {
	for _, entry := range k.entries("patchesStrategicMerge", "patches") {
		f.patches = append(f.patches, s.patches(f, entry)...)
	}
	for _, entry := range k.entries("patchesJson6902") {
		s.latePatches(f, entry)
	}
	for _, replacement := range s.replacements(f.dir, k.root, false) {
		f.add("replacements", replacement)
	}
	s.putOffLastFields(f)
	for _, entry := range k.entries("transformers") {
		configs, problem := s.pluginConfigs(f.dir, entry)
		if problem != "" {
			s.fail(entry.At, "the transformer %s", problem)
		}
		for _, config := range configs {
			s.transformer(f, config)
		}
	}
	for _, entry := range k.entries("validators") {
		s.pluginConfigs(f.dir, entry) // they change nothing
	}
}

// lastFields are those that Kustomize applies after patchesJson6902 (api/internal/target, configureBuiltinTransformers).
var lastFields = []string{"replicas", "images", "replacements"}

// putOffLastFields makes a folder's lastFields apply after the transformers that are staged so far, which the library
// would run after them. All else moves into a new folder, and the given one becomes an overlay of that.
func (s *stage) putOffLastFields(f *folder) {
	if f.spec["transformers"] == nil || !slices.ContainsFunc(lastFields, func(key string) bool { return f.spec[key] != nil }) {
		return
	}
	inner := *f
	inner.name, inner.endLayer = s.name(f.dir), len(s.layers)
	s.folders = append(s.folders, &inner)
	*f = folder{name: f.name, dir: f.dir, firstLayer: f.firstLayer, spec: object{}, texts: map[string]string{}}
	for _, key := range lastFields {
		if value := inner.spec[key]; value != nil {
			f.spec[key] = value
			delete(inner.spec, key)
		}
	}
	if kind := inner.spec["kind"]; kind != nil {
		f.spec["kind"], f.components = kind, []*folder{&inner}
	} else {
		f.resources = []resource{{folder: &inner}}
	}
}

func (s *stage) transformer(f *folder, config source.Document) {
	switch {
	case config.APIVersion != "builtin":
		s.fail(config.Root.At, "the transformer %s is a plugin, which is never run", config.Kind)
	case slices.Contains(pathlessTransformers, config.Kind):
		s.addTransformer(f, config.Kind, config.Root.Data().(object))
		s.renames.add(config.Root.Get("prefix"), config.Root.Get("suffix"))
		s.renames.freely = s.renames.freely || config.Kind == "NamespaceTransformer" // it renames each Namespace
		s.entangled = s.entangled || config.Kind == "ReplicaCountTransformer"
	case config.Kind == "ReplacementTransformer":
		s.addTransformer(f, config.Kind, object{"replacements": s.replacements(f.dir, config.Root, true)})
	case config.Kind == "PatchTransformer", config.Kind == "PatchJson6902Transformer":
		s.latePatches(f, config.Root)
	case config.Kind == "PatchStrategicMergeTransformer":
		for _, entry := range append(slices.Clone(config.Root.Get("paths").Items()), config.Root.Get("patches")) {
			s.latePatches(f, entry)
		}
	default:
		s.fail(config.Root.At, "the transformer %s is not supported", config.Kind)
	}
}

// addTransformer gives the name of its file.
func (s *stage) addTransformer(f *folder, kind string, config object) string {
	name := s.name(kind)
	config["apiVersion"], config["kind"] = "builtin", kind
	if metadata, ok := config["metadata"].(object); ok && kind == "NamespaceTransformer" {
		config["metadata"] = object{"name": name, "namespace": metadata["namespace"]}
	} else {
		config["metadata"] = object{"name": name} // an annotation could ask for a function
	}
	f.texts[name] = encode(config)
	f.add("transformers", name)
	s.transforms = true
	return name
}

// latePatches stages patches that apply after the folder's namespace, prefix and labels.
func (s *stage) latePatches(f *folder, entry *source.Node) {
	for _, p := range s.patches(f, entry) {
		if f.latePatches == nil {
			f.latePatches = map[string]*patch{}
		}
		p.isLate, f.texts[p.name], f.latePatches[p.name] = true, s.patchText(p), p
		f.latePatches[s.addTransformer(f, "PatchTransformer", p.config(true))] = p
	}
}

// patches stages one entry: a file's name, a patch's text, or a mapping with either and a target.
func (s *stage) patches(f *folder, entry *source.Node) []*patch {
	origin, roots := s.patchRoots(f.dir, entry)
	target := entry.Get("target")
	if kind := target.Get("kind").Text(); kind == "Secret" || kind == "CustomResourceDefinition" {
		return nil
	}
	if strings.ContainsAny(target.Get("labelSelector").Text()+target.Get("annotationSelector").Text(), "<>") {
		s.fail(target.At, "a target that compares numbers is not supported") // the library logs each object that fails it
	}
	var patches []*patch
	for _, root := range roots {
		p := &patch{name: s.name(origin), target: target, options: entry.Get("options"), folder: f}
		s.transforms, s.renames.freely = true, s.renames.freely || p.options.Get("allowNameChange").True()
		if Reschedules(root) {
			s.reschedules++
		}
		switch root.Kind {
		case source.List:
			p.operations, p.layers = root, s.operations(root)
		case source.Map:
			p.merge, p.layers, s.merges = source.NewDocument(root, origin), []int{s.layer(root)}, true
		default:
			s.fail(root.At, "a patch must be a mapping or a list")
		}
		patches = append(patches, p)
	}
	s.allPatches = append(s.allPatches, patches...)
	return patches
}

func (s *stage) patchRoots(dir string, entry *source.Node) (origin string, roots []*source.Node) {
	file, inline := entry.Get("path"), entry.Get("patch")
	switch {
	case entry.Is(source.String) && strings.ContainsAny(entry.Value, "\n{"):
		inline = entry
	case entry.Is(source.String):
		file = entry
	case entry.Get("kind") != nil && entry.Get("apiVersion").Text() != "builtin": // this and the next are the forms of older Flux versions
		return entry.At.String(), prepared(entry.Clone())
	case inline.Is(source.List):
		return entry.At.String(), []*source.Node{inline}
	case inline.Absent():
		inline = entry.Get("jsonOp")
	}
	if inline.Text() != "" {
		parsed := s.parsedPatch(patchKey{at: inline.At, text: inline.Value})
		if parsed.err != nil {
			s.fail(inline.At, "the patch cannot be read: %s", model.Describe(parsed.err))
		}
		return inline.At.String(), parsed.roots
	}
	if file.Absent() {
		return "", nil
	}
	name, problem := s.locateEntry(dir, file)
	if problem != "" {
		s.fail(file.At, "%s", problem)
		return "", nil
	}
	parsed := s.parsedPatch(patchKey{at: model.Location{File: name}})
	if parsed.err != nil {
		s.fail(model.Location{File: name}, "the patch cannot be read: %s", model.Describe(parsed.err))
		if s.manifest(name).plain {
			s.Unreadable(name, parsed.err)
		}
	}
	return name, parsed.roots
}

// patchKey stands for an inline patch, or without a text for a file of patches.
type patchKey struct {
	at   model.Location
	text string
}

type parsedPatch struct {
	roots []*source.Node
	err   error
}

func (b *Builder) parsedPatch(key patchKey) parsedPatch {
	return workspace.Memo(context.Background(), b.files, key, func(files *workspace.Snapshot) parsedPatch {
		if key.text != "" {
			roots, err := source.Embedded(files, &source.Node{Kind: source.String, Value: key.text, At: key.at})
			return parsedPatch{prepared(roots...), err}
		}
		text, err := vfs.ReadText(files, key.at.File)
		if err != nil {
			return parsedPatch{err: err}
		}
		roots, err := source.Kustomize.Parse(key.at.File, text, 1)
		return parsedPatch{prepared(roots...), err}
	})
}

// prepared prepares the merge patches among some freshly parsed ones.
func prepared(roots ...*source.Node) []*source.Node {
	for _, root := range roots {
		if root.Is(source.Map) {
			prepare(root)
		}
	}
	return roots
}

// operations makes a layer of each value that a JSON patch writes.
func (s *stage) operations(list *source.Node) (layers []int) {
	for _, operation := range list.Items() {
		s.renames.freely = s.renames.freely || slices.Contains([]string{"", "/metadata", "/metadata/name"}, operation.Get("path").Text())
		value := operation.Get("value")
		if value == nil || operation.Get("op").Text() == "test" {
			continue
		}
		steps := strings.Split(operation.Get("path").Text(), "/")[1:]
		for _, step := range slices.Backward(steps) {
			value = &source.Node{Kind: source.Map, Children: []*source.Node{value.Named(source.PointerKey(step))}, At: operation.At}
		}
		layers = append(layers, s.layer(value))
	}
	return layers
}

// pluginConfigs gives the objects that an entry of `generators` or `transformers` stands for.
func (s *stage) pluginConfigs(dir string, entry *source.Node) (configs []source.Document, problem string) {
	if strings.ContainsAny(entry.Text(), "\n{") {
		roots, err := source.Embedded(s.files, entry)
		if err != nil {
			return nil, "cannot be read: " + model.Describe(err)
		}
		for _, root := range roots {
			configs = append(configs, source.NewDocument(root, entry.At.File))
		}
		return configs, ""
	}
	name, problem := s.locate(dir, entry.Text())
	if problem != "" {
		return nil, problem
	}
	if file := FileIn(s.files, name); file != "" {
		inner := &stage{Builder: s.Builder, ctx: s.ctx, entered: s.entered, open: slices.Clone(s.open), folders: s.folders[:len(s.folders):len(s.folders)]}
		inner.folder(s.kustomization(file), nil)
		s.Files = append(s.Files, inner.Files...)
		if inner.failure != nil || inner.incomplete || inner.transforms {
			return nil, entry.Text() + " is more than a list of local files"
		}
		return inner.resources, ""
	}
	m := s.manifest(name)
	if m.err != nil || len(m.broken) > 0 {
		return nil, entry.Text() + " cannot be read"
	}
	return m.objects, ""
}
