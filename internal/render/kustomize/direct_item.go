package kustomize

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/placelint/placelint/internal/source"
)

// item is an object in a direct build.
type item struct {
	root *source.Node // shared, so never changed in place
	id   id
	// formerIDs are those that it had in other namespaces, the first first. A patch may still name it by one.
	formerIDs []id
	// layers are the object and the patches that made it. Once changed is set, its nodes' places must be traced to them.
	layers  []int
	changed bool
}

// id is what Kustomize tells objects apart by.
type id struct{ apiVersion, kind, namespace, name string }

func idOf(root *source.Node) id {
	d := source.NewDocument(root, "")
	own := id{d.APIVersion, d.Kind, cmp.Or(root.Get("metadata", "namespace").Text(), resid.DefaultNamespace), d.Name()}
	if isClusterScoped(d.Type) {
		own.namespace = resid.TotallyNotANamespace
	}
	return own
}

// withID gives the objects that have an id, or once had it.
func withID(items []*item, wanted id) []*item {
	var found []*item
	for _, it := range items {
		if it.id.name == wanted.name && it.id == wanted || slices.Contains(it.formerIDs, wanted) {
			found = append(found, it)
		}
	}
	return found
}

// set gives the object a new value. It refuses one that the library reads in some special way, or not at all.
func (it *item) set(root *source.Node) error {
	now := idOf(root)
	if !isPlain(root) || it.root != nil && (now.name != it.id.name || now.kind != it.id.kind || now.apiVersion != it.id.apiVersion) {
		return errNeedsLibrary
	}
	if it.root != nil && now != it.id {
		it.formerIDs = append(it.formerIDs, it.id)
	}
	it.root, it.id = root, now
	return nil
}

// change sets a value that some more layers had a part in.
func (it *item) change(root *source.Node, layers ...int) error {
	it.layers, it.changed = append(it.layers, layers...), true
	return it.set(root)
}

// isPlain reports whether an object or a patch has the usual head, with only text in its labels and annotations.
func isPlain(root *source.Node) bool {
	metadata, kind := root.Get("metadata"), root.Get("kind").Text()
	internal := func(n *source.Node) bool {
		return strings.Contains(n.Key, "config.k") && !strings.HasSuffix(n.Key, "/local-config")
	}
	return root.Get("apiVersion").Text() != "" && kind != "" && !strings.HasSuffix(kind, "List") &&
		metadata.Get("name").Is(source.String) && metadata.Get("name").Text() != "" && (metadata.Get("namespace") == nil || metadata.Get("namespace").Is(source.String)) &&
		holdsOnlyText(metadata.Get("labels")) && holdsOnlyText(metadata.Get("annotations")) && !slices.ContainsFunc(metadata.Get("annotations").Fields(), internal)
}

func holdsOnlyText(mapping *source.Node) bool {
	return mapping.Absent() || mapping.Is(source.Map) && !slices.ContainsFunc(mapping.Children, func(n *source.Node) bool { return !n.Is(source.String) })
}

func (it *item) setNamespace(namespace string) error {
	metadata, key := it.root.Get("metadata"), "namespace"
	switch {
	case namespace == "":
		return nil
	case it.id.kind == "APIService" || it.id.kind == "Namespace" && it.id.apiVersion != "v1":
		return errNeedsLibrary
	case it.id.kind == "Namespace": // it is renamed, though nothing that refers to it is
		key = "name"
		it.formerIDs = append(it.formerIDs, it.id)
		it.id.name = namespace
	case it.id.namespace == resid.TotallyNotANamespace:
		return nil
	}
	field := source.Text(key, namespace)
	field.At = cmp.Or(metadata.Get(key), metadata).At
	return it.set(it.root.With(metadata.With(field)))
}

// labelledKinds are those in which the library writes labels or annotations beyond metadata, such as into a selector
// (api/internal/konfig/builtinpluginconsts).
var labelledKinds = append([]string{"CronJob", "DaemonSet", "Job", "NetworkPolicy", "PodDisruptionBudget", "Service"}, scalableKinds...)

// label applies a kustomization's labels and commonAnnotations.
func label(items []*item, entries []types.Label, annotations map[string]string) error {
	deep := len(annotations) > 0 || slices.ContainsFunc(entries, func(e types.Label) bool { return e.IncludeSelectors || e.IncludeTemplates })
	if slices.ContainsFunc(entries, func(e types.Label) bool { return len(e.FieldSpecs) > 0 }) {
		return errNeedsLibrary
	}
	var forLibrary []*item
	var errs []error
	for _, it := range items {
		if deep && slices.Contains(labelledKinds, it.id.kind) {
			forLibrary = append(forLibrary, it)
			continue
		}
		for _, entry := range entries {
			errs = append(errs, it.addMetadata("labels", entry.Pairs))
		}
		errs = append(errs, it.addMetadata("annotations", annotations))
	}
	for some := range slices.Chunk(forLibrary, batchSize) {
		errs = append(errs, filter(buildWith(object{"labels": entries, "commonAnnotations": annotations}), some...))
	}
	return cmp.Or(errs...)
}

func (it *item) addMetadata(key string, pairs map[string]string) error {
	if len(pairs) == 0 {
		return nil
	}
	metadata := it.root.Get("metadata")
	field := source.Mapping(key, metadata.Get(key).Fields()...)
	for _, name := range slices.Sorted(maps.Keys(pairs)) {
		field = field.With(source.Text(name, pairs[name]))
	}
	return it.change(it.root.With(metadata.With(field)))
}

// scalableKinds are those whose replicas a kustomization can set.
var scalableKinds = []string{"Deployment", "ReplicationController", "ReplicaSet", "StatefulSet"}

func setReplicas(items []*item, replica types.Replica) error {
	err := errNeedsLibrary // it refuses a name that it does not find
	for _, it := range items {
		if spec := it.root; it.id.name == replica.Name && slices.Contains(scalableKinds, it.id.kind) {
			if spec = spec.Get("spec"); !spec.Is(source.Map) {
				return errNeedsLibrary
			}
			count := &source.Node{Kind: source.Number, Key: "replicas", Value: strconv.FormatInt(replica.Count, 10)}
			if err = it.change(it.root.With(spec.With(count))); err != nil {
				return err
			}
		}
	}
	return err
}

// mentionsImage reports whether an entry of `images` could change the object. Its name is a regular expression.
func (it *item) mentionsImage(name string) (found bool) {
	literal := !strings.ContainsAny(name, `\+*?()|[]{}^$`)
	first, _, _ := strings.Cut(name, ".")
	it.root.Walk(func(n *source.Node) {
		found = found || n.Key == "image" && (!literal || strings.HasPrefix(n.Text(), first))
	})
	return found
}

// filter runs one of the library's filters on some objects.
func filter(f kio.Filter, items ...*item) error {
	var nodes []*yaml.RNode
	for _, it := range items {
		node, err := yaml.Parse(encode(it.root.Data()))
		if err != nil {
			return errNeedsLibrary
		}
		nodes = append(nodes, node)
	}
	schemaInUse.RLock()
	nodes, err := func() ([]*yaml.RNode, error) {
		defer schemaInUse.RUnlock()
		return f.Filter(nodes)
	}()
	if err != nil || len(nodes) != len(items) {
		return errNeedsLibrary
	}
	for i, it := range items {
		if root := convert(nodes[i].YNode()); !root.Equal(it.root) {
			err = cmp.Or(err, it.change(root))
		}
	}
	return err
}
