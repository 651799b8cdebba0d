package kustomize

import (
	"regexp"
	"slices"
	"strings"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/kustomize/api/filters/patchstrategicmerge"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/placelint/placelint/internal/source"
)

// patch applies a patch to the objects that it is for.
func (d *direct) patch(items []*item, p *patch) ([]*item, error) {
	isMerge := p.merge.Root != nil
	if !p.options.Empty() || isMerge && !isPlain(p.merge.Root) || !isMerge && len(p.operations.Items()) == 0 {
		return nil, errNeedsLibrary
	}
	var selected []*item
	var err error
	if target := p.selector(d.incomplete); target != nil {
		selected, err = d.selected(items, target)
	} else if selected = withID(items, idOf(p.merge.Root)); !isMerge || len(selected) != 1 {
		err = errNeedsLibrary
	}
	for _, it := range selected {
		switch directive := p.merge.Root.Get("$patch"); {
		case err != nil:
		case !isMerge:
			err = it.applyOperations(p)
		case directive.Text() == "delete":
			it.root = nil
		case directive != nil:
			err = errNeedsLibrary
		default:
			err = it.applyMerge(p)
		}
	}
	if p.merge.Root.Get("$patch") != nil {
		items = slices.DeleteFunc(items, func(it *item) bool { return it.root == nil })
	}
	return items, err
}

// selected gives the objects that a patch's target selects.
func (d *direct) selected(items []*item, target any) ([]*item, error) {
	fields, isMapping := target.(object)
	wanted := map[string]string{}
	for _, key := range []string{"group", "version", "kind", "name", "namespace", "labelSelector", "annotationSelector"} {
		if value, isText := fields[key].(string); isText {
			wanted[key] = value
		}
	}
	byLabels, badLabels := labels.Parse(wanted["labelSelector"])
	byAnnotations, badAnnotations := labels.Parse(wanted["annotationSelector"])
	invalid := func(key string) bool { return d.matcher(wanted[key]) == nil }
	if !isMapping || len(wanted) != len(fields) || badLabels != nil || badAnnotations != nil || slices.ContainsFunc([]string{"group", "version", "kind", "name", "namespace"}, invalid) {
		return nil, errNeedsLibrary
	}
	var found []*item
	kind, name, namespace := d.matcher(wanted["kind"]), d.matcher(wanted["name"]), d.matcher(wanted["namespace"])
	for _, it := range items {
		first := it.id
		if len(it.formerIDs) > 0 {
			first = it.formerIDs[0]
		}
		if !name(it.id.name) && !name(first.name) || !kind(it.id.kind) {
			continue
		}
		group, version, hasGroup := strings.Cut(it.id.apiVersion, "/")
		if !hasGroup {
			group, version = "", group
		}
		if d.matcher(wanted["group"])(group) && d.matcher(wanted["version"])(version) &&
			(namespace(it.id.namespace) || namespace(first.namespace)) &&
			byLabels.Matches(it.labelSet("labels")) && byAnnotations.Matches(it.labelSet("annotations")) {
			found = append(found, it)
		}
	}
	return found, nil
}

func (it *item) labelSet(key string) labels.Set {
	set := labels.Set{}
	for _, field := range it.root.Get("metadata", key).Fields() {
		set[field.Key] = field.Value
	}
	return set
}

func isLiteral(pattern string) bool { return !strings.ContainsAny(pattern, `\.+*?()|[]{}^$`) }

// matcher tells which values a field of a selector takes. An empty one takes all. It is nil for one that is not valid.
func (d *direct) matcher(text string) func(string) bool {
	if isLiteral(text) {
		return func(value string) bool { return text == "" || text == value }
	}
	pattern, known := d.patterns[text]
	if !known {
		pattern, _ = regexp.Compile("^(?:" + text + ")$")
		d.patterns[text] = pattern
	}
	if pattern == nil {
		return nil
	}
	return pattern.MatchString
}

func (it *item) applyOperations(p *patch) error {
	limitCopies()
	operations, err := jsonpatch.DecodePatch([]byte(encode(p.operations.Data())))
	if err != nil {
		return errNeedsLibrary
	}
	patched, err := operations.Apply([]byte(encode(it.root.Data())))
	if err != nil {
		return errNeedsLibrary
	}
	roots, err := source.Parse("", string(patched), 1)
	if err != nil || len(roots) != 1 {
		return errNeedsLibrary
	}
	return it.change(roots[0], p.layers...)
}

// applyMerge applies a strategic merge patch, which never changes what the object is called.
func (it *item) applyMerge(p *patch) error {
	metadata := it.root.Get("metadata")
	body := p.merge.Root.Without("apiVersion", "kind").With(p.merge.Root.Get("metadata").Without("name", "namespace"))
	if namespace := metadata.Get("namespace"); namespace != nil && namespace.Text() == "" {
		return errNeedsLibrary
	}
	if merged, ok := mergeMappings(it.root, body, false); ok {
		return it.change(merged, p.layers...)
	}
	node, err := yaml.Parse(encode(body.Data()))
	if err != nil {
		return errNeedsLibrary
	}
	loadSchema()
	if err := filter(patchstrategicmerge.Filter{Patch: node}, it); err != nil {
		return err
	}
	return it.change(it.root, p.layers...)
}

// atomicLists are lists of Kubernetes' own kinds that a patch replaces whole, as it does every list of a custom kind.
var atomicLists = []string{
	"tolerations", "nodeSelectorTerms", "matchExpressions", "accessModes",
	"requiredDuringSchedulingIgnoredDuringExecution", "preferredDuringSchedulingIgnoredDuringExecution",
}

// mergeMappings merges a patch into a mapping, which may be missing. It is not ok if the patch has a directive, a value
// of another type, or a list that Kubernetes' schema may merge by a key. builtIn is set inside such a kind.
func mergeMappings(base, patch *source.Node, builtIn bool) (merged *source.Node, ok bool) {
	for _, n := range []*source.Node{base, patch} {
		t := source.Type{APIVersion: n.Get("apiVersion").Text(), Kind: n.Get("kind").Text()}
		builtIn = builtIn || t.APIVersion != "" && t.Kind != "" && (!strings.Contains(t.Group(), ".") || strings.HasSuffix(t.Group(), ".k8s.io"))
	}
	merged = source.Mapping(patch.Key, slices.Clone(base.Fields())...)
	indexes := make(map[string]int, len(merged.Children))
	for i, field := range merged.Children {
		indexes[field.Key] = i
	}
	for _, field := range patch.Fields() {
		var old *source.Node
		i, exists := indexes[field.Key]
		if exists {
			old = merged.Children[i]
		}
		switch {
		case field.Key == "$patch" || field.Is(source.List) && builtIn && !slices.Contains(atomicLists, field.Key):
			return nil, false
		case field.Is(source.Null):
			field = nil
		case !old.Absent() && (old.Is(source.Map) != field.Is(source.Map) || old.Is(source.List) != field.Is(source.List)):
			return nil, false
		case field.Is(source.Map):
			if field, ok = mergeMappings(old, field, builtIn); !ok {
				return nil, false
			}
		}
		if exists {
			merged.Children[i] = field
		} else {
			merged.Children = append(merged.Children, field)
		}
	}
	merged.Children = slices.DeleteFunc(merged.Children, func(field *source.Node) bool { return field == nil })
	return merged, true
}
