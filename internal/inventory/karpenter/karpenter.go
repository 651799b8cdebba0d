// Package karpenter reads the pools of Karpenter, and of EKS Auto Mode, which is built on it.
// Such a pool stands for every node that it can launch.
package karpenter

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/catalog"
	"github.com/placelint/placelint/internal/inventory/builder"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
)

const (
	nodePoolLabel     = "karpenter.sh/nodepool"
	capacityTypeLabel = "karpenter.sh/capacity-type"
	// launchedHostname is no valid label value: a pod that selects a hostname never causes a launch.
	launchedHostname = "(chosen at launch)"
)

// Format reads NodePools and Provisioners, with their node classes.
var Format = builder.Format{Wants: wantsKarpenter, Read: readKarpenter, Membership: membership}

func wantsKarpenter(t source.Type) bool {
	if t.Group() == "karpenter.sh" {
		return t.Kind == "NodePool" || t.Kind == "Provisioner"
	}
	return t.Group() != "" && t.Kind != "" && cloudOfClass(t.Group(), t.Kind) != nil
}

func membership(doc source.Document) model.Membership {
	return model.Membership{HasPools: doc.Group() == "karpenter.sh"}
}

// classesByName holds the node classes. A repository may repeat a name for each cluster.
type classesByName map[string][]source.Document

func readKarpenter(r *builder.Inventory, docs []source.Document) {
	classes := classesByName{}
	for _, doc := range docs {
		if doc.Group() != "karpenter.sh" {
			classes[doc.Name()] = append(classes[doc.Name()], doc)
		}
	}
	for _, doc := range docs {
		switch doc.Kind {
		case "NodePool":
			nodePool(r, doc, classes)
		case "Provisioner":
			provisioner(r, doc, classes)
		}
	}
}

func nodePool(r *builder.Inventory, doc source.Document, classes classesByName) {
	spec := doc.Root.Get("spec")
	node := spec.Get("template", "spec")
	ref := node.Get("nodeClassRef")
	cloud, class := nodeClass(doc, classes, ref, node.Get("requirements"))
	b := r.NewObjectPool(doc, "Karpenter NodePool", cloud.Platform)
	if cloud.Group == autoModeGroup {
		b.Format = "EKS Auto Mode NodePool"
	}
	karpenterTemplate(b, spec.Get("template", "metadata", "labels"), node)
	b.ImplyFrom(nodePoolLabel, doc.Root.Get("metadata", "name"))
	if group, kind := ref.Get("group").Text(), ref.Get("kind").Text(); group != "" && kind != "" {
		b.ImplyFrom(group+"/"+strings.ToLower(kind), ref.Get("name"))
	}
	if cloud == otherCloud {
		b.Shape.UnknownKeys = append(b.Shape.UnknownKeys, cmp.Or(refGroup(ref), "karpenter.k8s."), "karpenter.azure.com/")
	}
	if replicas := spec.Get("replicas"); !replicas.Absent() {
		b.SetSize(replicas, source.First(spec.Get("limits", "nodes"), replicas))
	}
	if slices.ContainsFunc([]string{"cpu", "memory", "nodes"}, func(resource string) bool { return spec.Get("limits", resource).Text() == "0" }) {
		b.Min, b.Max = new(0), new(0) // the usual way to switch a pool off
	}
	addKarpenter(b, cloud, class)
}

func provisioner(r *builder.Inventory, doc source.Document, classes classesByName) {
	spec := doc.Root.Get("spec")
	cloud, class := nodeClass(doc, classes, spec.Get("providerRef"), spec.Get("requirements"))
	if cloud == otherCloud { // v1alpha5 was released for AWS alone
		cloud = cloudOfClass(awsGroup, "")
	}
	b := r.NewObjectPool(doc, "Karpenter Provisioner", cloud.Platform)
	karpenterTemplate(b, spec.Get("labels"), spec)
	b.ImplyFrom("karpenter.sh/provisioner-name", doc.Root.Get("metadata", "name"))
	if cloud.Group == awsGroup && !b.LabelsUnknown() {
		provisionerDefaults(b)
	}
	addKarpenter(b, cloud, source.First(class, spec.Get("provider")))
}

// provisionerDefaults adds what the webhook of v1alpha5 does for keys that a Provisioner leaves open.
func provisionerDefaults(b *builder.Pool) {
	const instance = "karpenter.k8s.aws/instance-"
	b.ImplyValue(builder.OSLabel, "linux", b.At)
	b.ImplyValue(builder.ArchLabel, builder.AMD64, b.At)
	b.ImplyValue(capacityTypeLabel, "on-demand", b.At)
	if !slices.ContainsFunc([]string{builder.InstanceTypeLabel, instance + "family", instance + "category", instance + "generation"}, b.HasLabel) {
		generalPurposeTypes(b, instance, 3, b.At)
	}
}

func generalPurposeTypes(b *builder.Pool, prefix string, generation int64, at model.Location) {
	b.Imply(prefix+"category", model.OneOf("c", "m", "r"), at)
	b.Imply(prefix+"generation", model.Domain{Open: true, Min: &generation}, at)
}

// nodeClass gives a pool's provider, and the spec of its node class if that is among the documents.
func nodeClass(pool source.Document, classes classesByName, ref, requirements *source.Node) (*catalog.KarpenterProvider, *source.Node) {
	group, kind := refGroup(ref), ref.Get("kind").Text()
	class := builder.Nearest(pool, classes[ref.Get("name").Text()], func(d source.Document) bool { return cmp.Or(kind, d.Kind) == d.Kind })
	cloud := cmp.Or(cloudOfClass(group, kind), cloudOfClass(class.Group(), class.Kind), cloudOfKeys(requirements), otherCloud)
	return cloud, class.Root.Get("spec")
}

// karpenterTemplate reads a pool's labels, taints and requirements. Its startupTaints need no toleration.
func karpenterTemplate(b *builder.Pool, labels, spec *source.Node) {
	if spec.Unsettled() {
		b.UnknownSetup(spec.At, builder.WhyUnsettled(spec))
		return
	}
	b.ReadLabels(labels)
	for _, key := range slices.Sorted(maps.Keys(b.Shape.Labels)) {
		if label, stable := b.Shape.Labels[key], builder.StableName(key); stable != key {
			delete(b.Shape.Labels, key)
			b.Narrow(stable, label)
		}
	}
	b.ReadRequirements(spec.Get("requirements"))
	b.KeepTemporary = true // Karpenter launches no node for a pod that does not tolerate all of these
	b.ReadTaints(spec.Get("taints"))
	for _, taint := range spec.Get("startupTaints").Items() {
		b.Startup = append(b.Startup, taint.Get("key").Text())
	}
}

// addKarpenter completes a pool with what Karpenter and its provider add. The class is a node class's spec, or nil.
func addKarpenter(b *builder.Pool, cloud *catalog.KarpenterProvider, class *source.Node) {
	at := b.At
	karpenterOS(b, cloud, class)
	b.NarrowByTypes()
	b.NarrowTo(builder.ArchLabel, at, builder.AMD64, builder.ARM64)
	b.NarrowTo(capacityTypeLabel, at, cloud.CapacityTypes...)
	b.ImplyValue(builder.HostnameLabel, launchedHostname, at)
	b.ImplyValue("karpenter.sh/initialized", "true", at)
	b.ImplyValue(builder.KarpenterRegistered, "true", at)
	switch cloud.Group {
	case autoModeGroup:
		b.ImplyValue("eks.amazonaws.com/compute-type", "auto", at)
		b.Shape.UnknownKeys = append(b.Shape.UnknownKeys, "eks.amazonaws.com/instance-", "eks.amazonaws.com/capacity-reservation-", "topology.ebs.csi.eks.amazonaws.com/")
	case azureGroup:
		azurePriority(b)
	}
	openWellKnown(b, cloud)
	if b.Min == nil {
		b.Min = new(0)
	}
	b.Add()
}

// karpenterOS follows the node class. Without it, a pool that allows Linux is taken to be Linux.
func karpenterOS(b *builder.Pool, cloud *catalog.KarpenterProvider, class *source.Node) {
	images := []*source.Node{class.Get("amiFamily")}
	for _, term := range class.Get("amiSelectorTerms").Items() {
		images = append(images, term.Get("alias"))
	}
	for _, image := range images {
		if cloud.Group == awsGroup && strings.HasPrefix(strings.ToLower(image.Text()), "windows") {
			b.NarrowTo(builder.OSLabel, image.At, "windows")
			return
		}
	}
	if class == nil && b.Shape.Labels[builder.OSLabel].Unsure {
		return
	}
	b.NarrowTo(builder.OSLabel, b.At, "linux")
	b.NarrowTo(builder.OSLabel, b.At, "linux", "windows")
}

// azurePriority implies the labels that repeat the capacity type in Azure's words.
func azurePriority(b *builder.Pool) {
	capacity := b.Shape.Labels[capacityTypeLabel]
	var priorities []string
	for _, value := range capacity.Values {
		priorities = append(priorities, strings.Replace(value, "on-demand", "regular", 1))
	}
	if priorities != nil {
		b.Imply("kubernetes.azure.com/priority", model.Domain{Values: priorities, Unsure: capacity.Unsure}, capacity.At)
		b.Imply("kubernetes.azure.com/scalesetpriority", model.Domain{Values: priorities, Unsure: capacity.Unsure}, capacity.At)
	}
}

// refGroup gives the API group that a reference names, in any of its spellings.
func refGroup(ref *source.Node) string {
	return cmp.Or(ref.Get("group").Text(), ref.Get("apiGroup").Text(), source.Type{APIVersion: ref.Get("apiVersion").Text()}.Group())
}
