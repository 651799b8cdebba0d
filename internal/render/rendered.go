package render

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/lazy"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/render/gitops"
	"github.com/placelint/placelint/internal/render/helm"
	"github.com/placelint/placelint/internal/render/kustomize"
	"github.com/placelint/placelint/internal/render/release"
	"github.com/placelint/placelint/internal/render/sandbox"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
	"github.com/placelint/placelint/internal/workspace"
)

// rendered is what a delivery gives. Clusters and snapshots share it, so it is never changed.
type rendered struct {
	documents    []source.Document // the wanted ones
	declarations []source.Document
	referable    []source.Document // ConfigMaps and Flux sources
	helmCharts   []kustomize.Chart
	remote       []release.Release
	charts       []release.Release // those that were rendered, each with its share of the values
	files        []string
	unused       []model.Finding // the values that its chart does not read, though another may
	partial      bool            // some of its objects could not be made
	// failed is set for an overlay that cannot be built. Its declarations are then those of its resources, as they stand.
	// What they deliver is withheld: the overlay may have changed it.
	failed bool
	model.Remarks

	identities lazy.Value[[]identity] // of the documents, worked out at first use
}

// renderKey holds every setting that a render depends on.
type renderKey struct {
	delivery deliveryKey
	want     string
	// dependencies are the charts that the release's chart takes in. They can differ between clusters, each of which
	// looks for them among its own charts.
	dependencies string
	named        bool
}

// keep holds on to a document that leads to further deliveries or that a declaration may refer to, and reports whether it is one.
func (p *rendered) keep(d source.Document) bool {
	switch {
	case gitops.Declares(d.Type):
		p.declarations = append(p.declarations, d)
	case gitops.IsSource(d.Type) || isConfigMap(d.Type):
		p.referable = append(p.referable, gitops.Referable(d)...)
	default:
		return false
	}
	return true
}

// add takes in an object of a delivery, unless the tool never creates it.
func (p *rendered) add(delivery gitops.Delivery, d source.Document) {
	if !delivery.Hooks.Create(d) {
		return
	}
	if d.Upstream = d.Upstream.Inside(delivery.Upstream); delivery.Release != nil {
		d.Assumptions = delivery.Release.Assumptions
	}
	if d = delivery.Finish(d); delivery.Opaque != "" {
		d = markAllUnknown(d, delivery.Opaque)
	}
	if !p.keep(d) || isConfigMap(d.Type) { // a program may make pods from a ConfigMap
		p.documents = append(p.documents, d)
	}
}

// render gives a unit's objects, from the workspace if the files that they come from are unchanged.
func (e *expansion) render(ctx context.Context, u *unit) *rendered {
	key := renderKey{delivery: u.key, want: e.wantKey, named: u.named}
	if rel := u.delivery.Release; rel != nil && rel.Chart != "" {
		key.dependencies = strings.Join(e.charts.Dependencies(rel.Chart), "\n")
	}
	return workspace.Memo(ctx, e.files, key, func(files *workspace.Snapshot) *rendered {
		switch r, delivery := e.on(files), u.delivery; {
		case delivery.Release != nil:
			return r.release(ctx, e.charts.On(files), delivery, u.named)
		case delivery.Build != nil:
			return r.build(ctx, delivery)
		case delivery.Objects != nil:
			return &rendered{documents: slices.DeleteFunc(slices.Clone(delivery.Objects), func(d source.Document) bool { return !r.wants(d) })}
		default:
			return r.plain(delivery)
		}
	})
}

func (r *Renderer) build(ctx context.Context, delivery gitops.Delivery) *rendered {
	built := r.buildWanted(ctx, *delivery.Build)
	p := &rendered{files: built.Files, helmCharts: built.Charts, partial: built.Partial, failed: built.Failed}
	p.Add(built.Remarks)
	for _, d := range built.Unbuilt {
		if gitops.Declares(d.Type) {
			p.declarations = append(p.declarations, delivery.Variables.Apply(d))
		}
	}
	for _, d := range built.Documents {
		d = delivery.Variables.Apply(d)
		d.DefaultNamespace = delivery.Namespace
		p.add(delivery, d)
	}
	return p
}

type buildKey struct {
	target deliveryKey
	want   string
}

// buildWanted builds a target and keeps the objects that are needed. Clusters that differ only in their variables share it.
func (r *Renderer) buildWanted(ctx context.Context, target kustomize.Target) kustomize.Result {
	return workspace.Memo(ctx, r.files, buildKey{keyOf(gitops.Delivery{Build: &target}), r.wantKey}, func(files *workspace.Snapshot) kustomize.Result {
		built := r.on(files).builder().Build(ctx, target)
		built.Documents = slices.DeleteFunc(built.Documents, func(d source.Document) bool {
			return !r.needs(d.Type, "") && !isConfigMap(d.Type) && !r.wants(d)
		})
		return built
	})
}

// wants applies the filter to a built document, which has no text until the filter is seen to need one.
func (r *Renderer) wants(d source.Document) bool {
	if r.want(d.Type, "") {
		return true
	}
	text, _ := json.Marshal(d.Root.Data()) // an infinite number leaves it empty
	return r.want(d.Type, string(text))
}

// plain reads files as they are, but for their namespace. One that does not read cleanly is left a plain file, to be reported as such.
func (r *Renderer) plain(delivery gitops.Delivery) *rendered {
	p := &rendered{}
	for _, name := range delivery.Plain {
		text, err := vfs.ReadText(r.files, name)
		documents, broken := source.Documents(name, text, func(t source.Type, text string) bool { return isConfigMap(t) || r.needs(t, text) })
		if err != nil || len(broken) > 0 {
			p.Skip(name, "it cannot be read as the Application's manifest")
			continue
		}
		if len(documents) == 0 || slices.ContainsFunc(documents, func(d source.Document) bool { return d.Kind == "" }) {
			continue
		}
		p.files = append(p.files, name)
		for _, d := range documents {
			d.DefaultNamespace = delivery.Namespace
			p.add(delivery, d)
		}
	}
	return p
}

// release renders a chart. That it does not render is a finding only if the user named it.
func (r *Renderer) release(ctx context.Context, charts *helm.Renderer, delivery gitops.Delivery, named bool) *rendered {
	rel := *delivery.Release
	if rel.Chart == "" {
		return new(rendered).withRemote(delivery, rel)
	}
	installed, err := charts.Render(ctx, rel)
	p := &rendered{unused: installed.Findings, partial: err != nil, Remarks: model.Remarks{Skipped: installed.Skipped, Missing: installed.Missing}}
	p.withRemote(delivery, installed.Unrendered...)
	if delivery.Opaque == "" {
		p.charts = installed.Rendered
	}
	if err != nil && rel.Upstream { // its values can still be judged
		byValues := rel
		byValues.Chart, byValues.Upstream = "", false
		p.withRemote(delivery, byValues)
	}
	switch {
	case rel.Upstream && sandbox.IsLimit(err):
		p.Unreadable(rel.At.File, model.Errorf(rel.At, "its chart does not render: %s", err))
	case err != nil && named, sandbox.IsLimit(err), source.LosesInput(err) && !rel.Upstream:
		p.Unreadable(rel.Chart, err)
	case err != nil && rel.Kind != "":
		p.Skip(rel.At.File, rel.Kind+" "+rel.ObjectName+": its chart does not render: "+err.Error())
	case err != nil:
		p.Skip(rel.Chart, "the chart does not render: "+err.Error())
	}
	documents := installed.Documents
	for _, changes := range delivery.PostRenderers {
		documents = r.postRender(ctx, p, delivery, documents, changes)
	}
	for _, d := range documents {
		if rel.UnknownValues {
			d = markUnknown(d, rel)
		}
		p.add(delivery, d)
	}
	return p
}

// withRemote adds releases that have only their values to go by. Those prove nothing if a post-renderer moves the pods.
func (p *rendered) withRemote(delivery gitops.Delivery, releases ...release.Release) *rendered {
	moved := slices.ContainsFunc(slices.Concat(delivery.PostRenderers...), kustomize.Reschedules)
	for _, rel := range releases {
		if moved {
			p.Skip(rel.At.File, rel.Kind+" "+rel.ObjectName+": its chart is not on disk, and a post-renderer changes the scheduling fields")
		} else if delivery.Opaque == "" {
			p.remote = append(p.remote, rel)
		}
	}
	return p
}

// postRender patches a release's objects.
func (r *Renderer) postRender(ctx context.Context, p *rendered, delivery gitops.Delivery, documents []source.Document, changes []*source.Node) []source.Document {
	var spared, others []source.Document
	for _, d := range documents {
		if d.Name() == "" || delivery.SparesHooks && release.IsHook(d) {
			spared = append(spared, d)
		} else {
			others = append(others, d)
		}
	}
	if len(others) == 0 {
		return spared
	}
	built := r.builder().Build(ctx, kustomize.Target{Dir: delivery.Release.At.File, Documents: others, Changes: changes})
	p.Add(built.Remarks)
	p.partial = p.partial || built.Partial
	for _, d := range built.Documents {
		d.DefaultNamespace = others[0].DefaultNamespace
		if i := slices.IndexFunc(others, func(old source.Document) bool { return old.Kind == d.Kind && old.Name() == d.Name() }); i >= 0 {
			d.Upstream = others[i].Upstream
		}
		spared = append(spared, d)
	}
	return spared
}
