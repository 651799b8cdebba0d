package kustomize

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/filters/imagetag"
	"sigs.k8s.io/kustomize/api/filters/replacement"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/placelint/placelint/internal/source"
)

// errNeedsLibrary hands a build over to the library: it does something rare, or it fails and needs the library's message.
var errNeedsLibrary = errors.New("the library must build this")

// direct builds a staged tree without running the library over all of it, which reads every file anew for each overlay
// and takes time with the square of the objects. An object stays the node that was parsed, and a change copies only the
// path to it, so overlays share what they leave of a base. What is hard to do alike, such as merging containers by name,
// is left to the library's filters, one object at a time.
//
// The library defines the result. A seeded test holds the two together.
type direct struct {
	*stage
	patterns  map[string]*regexp.Regexp
	generated map[int]bool // the layers of generators
}

// directFields are the staged fields of a kustomization that a direct build can apply.
var directFields = []string{"kind", "namespace", "labels", "commonAnnotations", "replicas", "images", "replacements"}

func (s *stage) buildDirectly() ([]source.Document, error) {
	if s.renames.any() { // whatever refers to a renamed object changes too
		return nil, errNeedsLibrary
	}
	d := &direct{stage: s, patterns: map[string]*regexp.Regexp{}, generated: map[int]bool{}}
	items, err := d.folder(s.folders[0], nil)
	if err != nil {
		return nil, err
	}
	var documents []source.Document
	seen := map[id]bool{}
	for _, it := range items {
		if seen[it.id] {
			return nil, errNeedsLibrary
		}
		seen[it.id] = true
		if document := source.NewDocument(it.root, ""); !isInert(document.Type) && !isLocalConfig(document) {
			documents = append(documents, source.NewDocument(d.finish(it), ""))
		}
	}
	return documents, nil
}

func isLocalConfig(d source.Document) bool {
	local := d.Root.Get("metadata", "annotations", "config.kubernetes.io/local-config")
	return local != nil && !local.False()
}

// finish gives an object as the library would, each field with its place.
func (d *direct) finish(it *item) *source.Node {
	root, annotations := it.root, it.root.Get("metadata", "annotations")
	if annotations != nil && annotations.Empty() {
		root = root.With(root.Get("metadata").Without("annotations"))
	}
	if !it.changed { // every node is still in its place
		return root
	}
	root = plainCopy(root)
	var layers []candidate
	for _, layer := range it.layers {
		layers = append(layers, candidate{d.layers[layer], layer})
	}
	return placeAll(root, layers)
}

// plainCopy copies a value without its places and its overwritten keys.
func plainCopy(n *source.Node) *source.Node {
	copied := &source.Node{Kind: n.Kind, Key: n.Key, Value: n.Value}
	children := n.Children
	if n.Is(source.Map) {
		children = n.Fields()
	} else if n.Is(source.Unknown) {
		copied.Kind, copied.Value = source.String, source.Placeholder
	}
	if len(children) > 0 {
		copied.Children = make([]*source.Node, len(children))
	}
	for i, child := range children {
		copied.Children[i] = plainCopy(child)
	}
	return copied
}

// folder gives the objects of a kustomization. A component is given those of the kustomization that uses it.
func (d *direct) folder(f *folder, items []*item) ([]*item, error) {
	if err := context.Cause(d.ctx); err != nil {
		return nil, err
	}
	for key := range f.spec {
		if !slices.Contains(directFields, key) {
			return nil, errNeedsLibrary
		}
	}
	items, err := d.accumulate(f, items)
	for _, layer := range slices.Sorted(maps.Keys(f.generators)) {
		if err == nil {
			items, err = d.generate(items, layer, f.generators[layer])
		}
	}
	for _, component := range f.components {
		if err == nil && component.spec["kind"] == nil {
			err = errNeedsLibrary
		} else if err == nil {
			items, err = d.folder(component, items)
		}
	}
	for _, p := range f.patches {
		if err == nil {
			items, err = d.patch(items, p)
		}
	}
	if err != nil {
		return nil, err
	}
	return items, d.transform(f, items)
}

func (d *direct) accumulate(f *folder, items []*item) ([]*item, error) {
	for _, r := range f.resources {
		if r.folder != nil {
			base, err := d.folder(r.folder, nil)
			if err != nil || r.folder.spec["kind"] != nil {
				return nil, cmp.Or(err, errNeedsLibrary)
			}
			items = append(items, base...)
		}
		for _, layer := range r.layers {
			if root := d.layers[layer]; d.crossReads || !isInert(source.NewDocument(root, "").Type) {
				it := &item{layers: []int{layer}}
				if err := it.set(root); err != nil {
					return nil, err
				}
				items = append(items, it)
			}
		}
	}
	return items, nil
}

// generate adds a generator's ConfigMap, or lays it over the one of its name.
func (d *direct) generate(items []*item, layer int, generator object) ([]*item, error) {
	metadata := source.Mapping("metadata", source.Text("name", generator["name"].(string)))
	if namespace := generator["namespace"].(string); namespace != "" {
		metadata = metadata.With(source.Text("namespace", namespace))
	}
	root := source.Mapping("", source.Text("apiVersion", "v1"), source.Text("kind", "ConfigMap"), metadata)
	made := &item{layers: []int{layer}, changed: true}
	data := d.layers[layer].Get("data")
	if generator["options"].(object)["labels"] != nil || len(data.Children) == 0 || made.set(root.With(data)) != nil {
		return nil, errNeedsLibrary
	}
	others := withID(items, made.id)
	written := func(layer int) bool { return !d.generated[layer] } // the library drops most fields of such an object
	d.generated[layer] = true
	switch behavior := generator["behavior"]; {
	case len(others) == 0 && (behavior == "" || behavior == "create"):
		return append(items, made), nil
	case len(others) == 1 && behavior == "merge" && !slices.ContainsFunc(others[0].layers, written):
		old := others[0]
		merged, ok := mergeMappings(old.root, source.Mapping("", data), false)
		if !ok {
			return nil, errNeedsLibrary
		}
		return items, old.change(merged, layer)
	default:
		return nil, errNeedsLibrary
	}
}

// transform applies what follows a kustomization's patches, in Kustomize's order.
func (d *direct) transform(f *folder, items []*item) error {
	if len(f.spec) == 0 {
		return nil
	}
	var k struct {
		Kind, Namespace   string
		Labels            []types.Label
		CommonAnnotations map[string]string
		Replicas          []types.Replica
		Images            []types.Image
		Replacements      []types.Replacement
	}
	decoder := json.NewDecoder(strings.NewReader(encode(f.spec)))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&k) != nil {
		return errNeedsLibrary
	}
	var errs []error
	for _, it := range items {
		errs = append(errs, it.setNamespace(k.Namespace))
	}
	errs = append(errs, label(items, k.Labels, k.CommonAnnotations))
	for _, replica := range k.Replicas {
		errs = append(errs, setReplicas(items, replica))
	}
	for _, image := range k.Images {
		for _, it := range items {
			if it.mentionsImage(image.Name) {
				errs = append(errs, filter(imagetag.LegacyFilter{ImageTag: image}, it))
			}
		}
	}
	for _, r := range k.Replacements {
		errs = append(errs, d.replace(items, r))
	}
	return cmp.Or(errs...)
}

// replace hands a replacement to the library, with only the objects that it could read or write.
func (d *direct) replace(items []*item, r types.Replacement) error {
	var selectors []*types.Selector
	if r.Source != nil {
		selectors = append(selectors, &types.Selector{ResId: r.Source.ResId})
	}
	byNamespace := r.Source != nil && r.Source.Namespace != ""
	for _, target := range r.Targets {
		if target == nil || target.Select == nil || slices.Contains(target.Reject, nil) {
			return errNeedsLibrary
		}
		selectors = append(selectors, target.Select)
		byNamespace = byNamespace || target.Select.Namespace != "" || slices.ContainsFunc(target.Reject, func(s *types.Selector) bool { return s.Namespace != "" })
	}
	var takers []func(*item) bool
	for _, s := range selectors {
		kind, name := d.matcher(s.Kind), d.matcher(s.Name)
		if kind == nil || name == nil {
			return errNeedsLibrary
		}
		takers = append(takers, func(it *item) bool { return name(it.id.name) && kind(it.id.kind) })
	}
	var involved []*item
	for _, it := range items {
		if slices.ContainsFunc(takers, func(takes func(*item) bool) bool { return takes(it) }) {
			if byNamespace && len(it.formerIDs) > 0 { // the filter would also go by the namespace that it had
				return errNeedsLibrary
			}
			involved = append(involved, it)
		}
	}
	return cmp.Or(context.Cause(d.ctx), filter(replacement.Filter{Replacements: []types.Replacement{r}}, involved...))
}
