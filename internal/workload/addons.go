package workload

import (
	"cmp"
	"strings"

	"github.com/placelint/placelint/internal/catalog"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/render/release"
	"github.com/placelint/placelint/internal/source"
)

// An EKS managed add-on is a chart that AWS installs. It is read as a release of this kind, with its settings as values.
const addonKind = "EKSAddon"

// AddonResource is the Terraform resource that installs one add-on.
const AddonResource = "aws_eks_addon"

// An addon is one entry of a declaration.
type addon struct {
	name     string
	at       model.Location
	settings *source.Node // a mapping, or its text
}

func addonsOf(d source.Document) (addons []addon) {
	switch {
	case d.Kind == AddonResource:
		addons = append(addons, addon{d.Root.Get("addon_name").Text(), d.Root.At, d.Root.Get("configuration_values")})
	case strings.HasPrefix(d.Kind, "module:terraform-aws-modules/eks/aws"):
		for _, entry := range source.First(d.Root.Get("addons"), d.Root.Get("cluster_addons")).Fields() {
			addons = append(addons, addon{cmp.Or(entry.Get("name").Text(), entry.Key), entry.At, entry.Get("configuration_values")})
		}
	case d.GroupKind() == source.GroupKind{Group: "eksctl.io", Kind: "ClusterConfig"}:
		for _, entry := range d.Root.Get("addons").Items() {
			addons = append(addons, addon{entry.Get("name").Text(), entry.At, entry.Get("configurationValues")})
		}
	}
	return addons
}

// NoteAddons keeps a declaration of a cluster for Resolve, if it also installs add-ons.
func (o *Objects) NoteAddons(d source.Document) {
	if len(addonsOf(d)) > 0 {
		o.postpone(d)
	}
}

func (r *resolver) readAddons(d source.Document) {
	for _, a := range addonsOf(d) {
		if a.name == "" || source.HasPlaceholder(a.name) {
			continue
		}
		rel := release.Release{ChartName: a.name, Kind: addonKind, Namespace: "kube-system", At: a.at, Origin: d.Origin, Routes: d.Routes}
		if settings := r.texts.value(a.settings, catalog.YAML); settings.Is(source.Map) {
			rel.Values = []*source.Node{settings}
		} else {
			rel.UnknownValues = !settings.Absent()
		}
		r.readRelease(rel, rel.Merged())
	}
}
