package terraform

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/placelint/placelint/internal/catalog"
	"github.com/placelint/placelint/internal/lazy"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
)

const helmRelease = "helm_release"

var objectResources = sync.OnceValue(func() map[string]catalog.TerraformObject {
	byType := map[string]catalog.TerraformObject{}
	for _, row := range catalog.TerraformObjects() {
		byType[row.Type] = row
	}
	return byType
})

// objectResource gives the catalogue's row for a resource type, or an empty one.
func objectResource(kind string) catalog.TerraformObject {
	return objectResources()[strings.TrimSuffix(kind, "_v1")]
}

// appliesObject reports whether a resource type applies a Kubernetes object.
func appliesObject(kind string) bool { return objectResource(kind).Type != "" }

var (
	poolKind       = lazy.Regexp(`kind"?:\s*["']?(NodePool|Provisioner)\b`)
	workloadKind   = lazy.Regexp(`kind"?:\s*["']?(Deployment|StatefulSet|DaemonSet|Job|CronJob|Pod)\b`)
	kubeconfigKind = lazy.Regexp(`kind"?:\s*["']?Config\b`)
	// definitionsName matches the label of a resource that installs CustomResourceDefinitions, which are no pools.
	definitionsName = lazy.Regexp(`(?i)(^|[_-])crds?($|[_-])`)
)

// objects gives the documents in a value, which is either a mapping or YAML text. The error says why the value is
// unknown or, if it is known, why its text does not parse.
func (r *root) objects(v *value) ([]*source.Node, error) {
	r.spend(v.weight())
	if v.encoded != nil {
		v = v.encoded
	}
	if v.kind == source.Map || v.kind == source.Null {
		return []*source.Node{v.node("", v.at)}, nil
	}
	roots, err := v.parse()
	if v.unknown() && (v.linesUnknown || err != nil || len(roots) == 0 || !roots[0].Is(source.Map)) {
		return nil, model.Errorf(v.at, "%s", v.reason)
	}
	return roots, err
}

// writtenFile renders the objects in a file that a resource writes. If the file is on disk, it is checked there instead.
func (r *root) writtenFile(instance *resource) {
	row := objectResource(instance.block.Labels[0])
	written := instance.setting(row.Path)
	if name, ok := instance.resolve(written.text); ok && written.kind == source.String && vfs.IsFile(r.loader.files, name) {
		return
	}
	if extension := path.Ext(written.text); extension == "" || slices.Contains([]string{".yaml", ".yml", ".json"}, extension) {
		if text := instance.setting(row.Manifest).text; strings.Contains(text, "apiVersion") && !kubeconfigKind().MatchString(text) {
			r.manifest(instance)
		}
	}
}

// manifest renders the Kubernetes objects of a resource.
func (r *root) manifest(instance *resource) {
	v := instance.argument(instance.block.Body, objectResource(instance.block.Labels[0]).Manifest)
	if v == nil {
		return
	}
	roots, err := r.objects(v)
	if err != nil {
		r.unreadManifest(instance, v, err)
	}
	namespace := cmp.Or(instance.argument(instance.block.Body, "override_namespace"), null())
	for _, node := range roots {
		node.Walk(toPlaceholder)
		if metadata := node.Get("metadata"); metadata.Is(source.Map) && namespace.kind == source.String {
			metadata.Children = append(metadata.Children, namespace.node("namespace", node.At))
		}
		d := source.NewDocument(node, "")
		if instance.unknownCount != nil && poolKind().MatchString("kind: "+d.Kind) {
			r.out.missing(node.At, "the number of "+instance.address+" is not known: "+instance.unknownCount.reason)
		}
		if node.Is(source.Map) && d.Kind != "Secret" {
			r.emit(d, instance.providerCluster())
		}
	}
}

// unreadManifest reports a manifest that cannot be evaluated. One that may be a pool makes the inventory partial.
func (r *root) unreadManifest(instance *resource, v *value, err error) {
	kindUnknown := !strings.Contains(v.text, "kind") && !definitionsName().MatchString(instance.block.Labels[1])
	at, reason := placeOf(err), "the manifest of "+instance.address+" is not read: "+model.Cause(err)
	if kindUnknown || poolKind().MatchString(v.text) {
		r.out.partial(at.File)
	}
	if !v.unknown() && (poolKind().MatchString(v.text) || workloadKind().MatchString(v.text)) {
		r.out.unreadable(at.File, err)
	} else {
		r.out.skip(at, reason)
	}
}

// toPlaceholder replaces an Unknown node with source.Placeholder, which is how the readers of manifests expect unknown values.
func toPlaceholder(n *source.Node) {
	if n.Is(source.Unknown) {
		n.Kind, n.Value = source.String, source.Placeholder
	}
	if n.Is(source.String) {
		n.Children = nil
	}
}

// release renders a helm_release: name, namespace, repository, chart, version, chart_path for a chart on disk,
// values as a list of mappings, set as a list of {name, value, type}, and postrender if a program may change the result.
func (r *root) release(instance *resource) {
	argument := func(name string) *value { return cmp.Or(instance.argument(instance.block.Body, name), null()) }
	fields := map[string]*value{}
	for _, name := range []string{"name", "namespace", "repository", "chart", "version"} {
		if v := argument(name); v.kind != source.Null {
			fields[name] = v
		}
	}
	if postrender := argument("postrender"); postrender.unknown() || len(postrender.members()) > 0 {
		fields["postrender"] = boolean(true).placed(postrender.at)
	}
	if chart := r.chartPath(argument("repository"), argument("chart")); chart != "" {
		fields["chart_path"] = str(chart).placed(fields["chart"].at)
	}
	var settings []*value
	for _, name := range []string{"set", "set_list", "set_sensitive", "set_wo"} {
		for _, setting := range itemsOf(argument(name)) {
			if setting.kind == source.Map && name != "set" && name != "set_list" {
				setting = mapping(map[string]*value{"name": setting.get(str("name")), "value": unknown("the value is sensitive")}, nil).placed(setting.at)
			}
			settings = append(settings, setting)
		}
	}
	fields["set"] = list(settings, nil)
	node := r.describe(instance, mapping(fields, nil))
	files := &source.Node{Kind: source.List, Key: "values", At: node.At}
	for _, text := range itemsOf(argument("values")) {
		roots, err := r.objects(text)
		if err != nil {
			roots = []*source.Node{unknown("%s", model.Cause(err)).node("", cmp.Or(placeOf(err), node.At))}
		}
		for _, values := range roots {
			if !values.Absent() {
				files.Children = append(files.Children, values)
			}
		}
	}
	node.Children = append(node.Children, files)
	r.emit(source.Document{Type: source.Type{APIVersion: APIVersion, Kind: helmRelease}, Root: node}, instance.providerCluster())
}

// itemsOf gives a list's members. An unknown list has one, which is unknown.
func itemsOf(v *value) []*value {
	if v.unknown() {
		return []*value{v.opaque().placed(v.at)}
	}
	return v.members()
}

// chartPath gives the name of a chart that is on disk, or "".
func (r *root) chartPath(repository, chart *value) string {
	if chart.kind != source.String || repository.unknown() {
		return ""
	}
	name, ok := r.constants().resolve(path.Join(strings.TrimPrefix(repository.text, "file://"), chart.text))
	if ok && vfs.IsChart(r.loader.files, name) {
		return name
	}
	return ""
}

// makesPods reports whether a file's text plainly declares a workload or a release.
func makesPods(text string) bool {
	return slices.ContainsFunc(resourceType().FindAllStringSubmatch(text, -1), func(match []string) bool {
		row := objectResource(match[1])
		return match[1] == helmRelease || row.Object.Kind != "" || row.Manifest != "" && workloadKind().MatchString(text)
	})
}
