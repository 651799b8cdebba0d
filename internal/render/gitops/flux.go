package gitops

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/render/kustomize"
	"github.com/placelint/placelint/internal/render/release"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
)

// bootstrap names the source that `flux bootstrap` makes for the repository that it is run on, and its namespace.
const bootstrap = "flux-system"

// filesPerBuild splits a large folder of plain files into builds that run side by side.
const filesPerBuild = 32

var patchFields = []string{"patchesStrategicMerge", "patches", "patchesJson6902"}

func (r *Reader) helmRelease(d source.Document) {
	spec := d.Root.Get("spec")
	switch {
	case !spec.Get("kubeConfig").Absent():
		r.skip(d, "it is installed in another cluster")
		return
	case spec.Get("chart").Absent() && spec.Get("chartRef").Absent():
		r.skip(d, "it names no chart, so it is taken for a patch")
		return
	}
	rel := newRelease(d)
	rel.Name, rel.Namespace = d.Name(), d.Namespace()
	if target := spec.Get("targetNamespace").Text(); target != "" {
		rel.Name, rel.Namespace = target+"-"+rel.Name, target
	}
	rel.Name = cmp.Or(spec.Get("releaseName").Text(), rel.Name)
	rel.ValuesHome = homeIn(spec, "values")
	r.fluxChart(d, rel)
	r.fluxValues(d, rel)

	delivery := Delivery{
		Release: rel, Via: routeOf(model.Flux, d), CommonMetadata: pick(spec.Get("commonMetadata"), "labels", "annotations"),
		SparesHooks: spec.Get("postRenderStrategy").Text() == "nohooks",
	}
	if test := spec.Get("test", "enable"); !test.True() && !test.Unsettled() {
		delivery.Hooks = WithoutTests
	}
	for _, renderer := range spec.Get("postRenderers").Items() {
		if changes := pick(renderer.Get("kustomize"), patchFields...); changes != nil {
			delivery.PostRenderers = append(delivery.PostRenderers, changes)
		}
	}
	r.Deliveries = append(r.Deliveries, delivery)
	if rel.ChartName == "flux-instance" { // it makes a FluxInstance of these values
		r.sync(d, rel.Merged().Get("instance", "sync"))
	}
}

func (r *Reader) fluxChart(d source.Document, rel *release.Release) {
	chart := d.Root.Get("spec", "chart", "spec")
	if ref := d.Root.Get("spec", "chartRef"); !ref.Absent() {
		chart = r.fluxSource(d, ref).Get("spec")
		rel.ChartName = path.Base(cmp.Or(chart.Get("url").Text(), ref.Get("name").Text()))
		if relative, known := r.sourcePath(d, ref, ""); known && relative != "" && vfs.IsChart(r.Files, r.find(d.Root.At.File, relative)) {
			rel.Chart = r.find(d.Root.At.File, relative)
		}
	}
	written := chart.Get("chart").Text()
	if written != "" {
		rel.ChartName = path.Base(written)
	}
	ref := chart.Get("sourceRef")
	local := r.localChart(d.Root.At.File, written)
	root := local.root
	if local.path != "" && ref.Get("kind").Text() != "HelmRepository" && !r.foreign(d, ref) {
		rel.Chart = local.path
	}
	if rel.Chart == "" {
		root = r.fluxRemoteChart(d, rel, chart)
	}
	optional := chart.Get("ignoreMissingValuesFiles").True()
	for _, file := range append(slices.Clone(chart.Get("valuesFiles").Items()), pick(chart, "valuesFile")...) {
		if rel.Chart == "" {
			rel.UnknownValues = true
			return
		}
		if rel.ReplaceDefaults = true; rel.Source.Kind == model.RemoteChart {
			r.chartValuesFile(d, rel, file.Text(), optional)
		} else {
			r.valuesFile(d, rel, path.Join(root, file.Text()), optional)
		}
	}
}

func (r *Reader) fluxSource(d source.Document, ref *source.Node) *source.Node {
	return r.Lookup(ref.Get("kind").Text(), cmp.Or(ref.Get("namespace").Text(), d.Namespace()), ref.Get("name").Text())
}

// foreign reports whether a source is known to be another Git repository than the one that Flux was set up from.
func (r *Reader) foreign(d source.Document, ref *source.Node) bool {
	if ref.Get("kind").Text() != "GitRepository" {
		return false
	}
	own := repositoryName(r.Lookup("GitRepository", bootstrap, bootstrap).Get("spec", "url"))
	other := repositoryName(r.fluxSource(d, ref).Get("spec", "url"))
	return own != "" && other != "" && own != other
}

// repositoryName gives the part of a URL that is the same over SSH, over HTTPS and in a mirror.
func repositoryName(url *source.Node) string {
	if url.Text() == "" || url.Unsettled() {
		return ""
	}
	return strings.ToLower(strings.TrimSuffix(path.Base(url.Text()), ".git"))
}

func (r *Reader) fluxValues(d source.Document, rel *release.Release) {
	references := d.Root.Get("spec", "valuesFrom").Items()
	for _, ref := range references {
		if ref.Get("targetPath").Text() != "" {
			continue
		}
		if text := r.referencedValue(d, ref); text != nil {
			r.embeddedValues(d, rel, text)
		} else if ref.Get("kind").Text() == "Secret" {
			r.secretValues(d, rel, ref.Get("name").Text())
		} else {
			r.unknown(d, rel, "the values in %s %s are not read", ref.Get("kind").Text(), ref.Get("name").Text())
		}
	}
	r.addValues(d, rel, d.Root.Get("spec", "values"))
	for _, ref := range references {
		if target := ref.Get("targetPath").Text(); target != "" {
			value := r.referencedValue(d, ref)
			if value == nil {
				value = &source.Node{Kind: source.Unknown, At: ref.At}
			}
			r.set(d, rel, target, value, ref.Get("literal").True())
		}
	}
}

func (r *Reader) referencedValue(d source.Document, ref *source.Node) *source.Node {
	return r.configData(d, ref).Get(cmp.Or(ref.Get("valuesKey").Text(), "values.yaml"))
}

// configData gives the data of a ConfigMap. A Secret's is never read, as a finding would print it.
func (r *Reader) configData(d source.Document, ref *source.Node) *source.Node {
	if ref.Get("kind").Text() != "ConfigMap" {
		return nil
	}
	return r.Lookup("ConfigMap", d.Namespace(), ref.Get("name").Text()).Get("data")
}

func (r *Reader) kustomization(d source.Document) {
	spec := d.Root.Get("spec")
	ref, written := spec.Get("sourceRef"), spec.Get("path").Text()
	relative, known := r.sourcePath(d, ref, written)
	dir := r.find(d.Root.At.File, relative)
	// Every repository has a root, so its being here proves nothing.
	anyRoot := path.Clean("./"+relative) == "." && ref.Get("name").Text() != bootstrap && kustomize.FileIn(r.Files, dir) == ""
	switch {
	case ref.Absent():
		r.skip(d, "it names no source, so it is taken for a patch")
	case !spec.Get("kubeConfig").Absent():
		r.skip(d, "it is applied to another cluster")
	case !known || dir == "" || !vfs.IsDir(r.Files, dir) || anyRoot || r.foreign(d, ref):
		if folder := r.fluxGitFolder(d, ref, written); !r.deliverFrom(folder, spec.Get("path"), d, func() { r.fluxFolder(d, folder.root, folder.dir) }) {
			r.outOfSight(d, routeOf(model.Flux, d), "the path %q of %s %s is not in this checkout", written, ref.Get("kind").Text(), ref.Get("name").Text())
		}
	case !r.Excluded(dir):
		root, _ := r.rootFor(d.Root.At.File, relative)
		r.fluxFolder(d, root, dir)
	}
}

// fluxFolder delivers a Kustomization's folder, which lies in the repository with some root.
func (r *Reader) fluxFolder(d source.Document, root, dir string) {
	spec := d.Root.Get("spec")
	changes := pick(spec, append([]string{"components", "namePrefix", "nameSuffix"}, patchFields...)...)
	if target := spec.Get("targetNamespace"); target.Text() != "" {
		changes = append(changes, &source.Node{Kind: source.String, Key: "namespace", Value: target.Text(), At: target.At})
	}
	variables, common := r.variables(d), pick(spec.Get("commonMetadata"), "labels", "annotations")
	ignored := vfs.SourceIgnore(r.Files, root, r.fluxSource(d, spec.Get("sourceRef")).Get("spec", "ignore").Text())
	via := routeOf(model.Flux, d)
	via.Root, via.At = dir, cmp.Or(spec.Get("path").Location(), via.At)
	via.Bootstrap = d.Name() == bootstrap
	for _, target := range r.fluxTargets(dir, changes, ignored) {
		r.Deliveries = append(r.Deliveries, Delivery{Build: &target, Variables: variables, CommonMetadata: common, Via: via})
	}
}

func (r *Reader) fluxInstance(d source.Document) { r.sync(d, d.Root.Get("spec", "sync")) }

// sync follows the path from which the Flux Operator fills a cluster. It does so by a Kustomization like that of `flux bootstrap`.
func (r *Reader) sync(d source.Document, sync *source.Node) {
	folder := sync.Get("path")
	if dir := r.find(d.Root.At.File, folder.Text()); folder.Text() == "" || dir == "" || !vfs.IsDir(r.Files, dir) || r.Excluded(dir) {
		return
	}
	name := source.Text("name", bootstrap)
	d.Root = &source.Node{Kind: source.Map, At: d.Root.At, Children: []*source.Node{
		source.Wrap("metadata", name), source.Wrap("spec", folder).With(source.Wrap("sourceRef", name)),
	}}
	d.Kind, d.DefaultNamespace = "Kustomization", bootstrap
	r.kustomization(d)
}

// fluxTargets gives the builds of a folder. If it has no kustomization file, Flux takes every manifest and overlay below
// it. Unless the Kustomization changes them, these are built apart, so that one that fails leaves the others checked.
func (r *Reader) fluxTargets(dir string, changes []*source.Node, ignored func(name string) bool) []kustomize.Target {
	if kustomize.FileIn(r.Files, dir) != "" {
		return []kustomize.Target{{Dir: dir, Changes: changes}}
	}
	var overlays []string
	files := r.manifests(dir, func(sub string) bool {
		file := kustomize.FileIn(r.Files, sub)
		if file == "" || ignored(file) {
			return true
		}
		overlays = append(overlays, file)
		return false
	})
	files = slices.DeleteFunc(files, func(name string) bool { return path.Ext(name) == ".json" || ignored(name) })
	overlays = r.Builder.Roots(overlays)
	for i, file := range overlays {
		overlays[i] = path.Dir(file)
	}
	if changes != nil {
		return []kustomize.Target{{Dir: dir, Entries: append(append([]string{}, files...), overlays...), Changes: changes}}
	}
	var targets []kustomize.Target
	for _, overlay := range overlays {
		targets = append(targets, kustomize.Target{Dir: overlay})
	}
	for some := range slices.Chunk(files, filesPerBuild) {
		targets = append(targets, kustomize.Target{Dir: dir, Entries: some})
	}
	return targets
}
