// Package podspec reads the scheduling fields of one pod spec, and validates them as the API server does.
package podspec

import (
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
)

// Strictness says how much is known of the schema of a mapping that holds scheduling fields, and so which of its
// oddities are faults.
type Strictness uint8

// The levels of strictness.
const (
	Flat     Strictness = iota // a custom resource's own type, with those fields in their usual shapes
	Embedded                   // a pod spec inside a custom resource
	Native                     // the pod spec of a built-in kind
	Foreign                    // its schema is not known: a field of another shape is unknown, not wrong
	Values                     // a chart's values, which a template may turn into anything
)

// A Pod fills in a workload from one pod spec. Set Workload and Strictness, call Read, and end with Finish.
type Pod struct {
	*model.Workload
	Strictness Strictness
	Cache      *RequestCache // may be nil
	// doubted is set when values hold something that would be a fault in a pod spec.
	doubted bool
}

// Finish gives the workload once all of it has been read.
func (p *Pod) Finish() *model.Workload {
	if p.SpecAt.IsZero() {
		p.SpecAt = p.At
	}
	slices.SortStableFunc(p.Problems, func(a, b model.Finding) int { return a.Location.Compare(b.Location) })
	return p.Workload
}

// Read takes the scheduling fields of a pod spec, or of a mapping like one.
func (p *Pod) Read(spec *source.Node) {
	p.SpecAt = spec.Location()
	hidden := func(field *source.Node) bool {
		return !isPlainField(field.Key) && !isScheduling(field) && source.HasPlaceholder(field.Key)
	}
	if spec.Unsettled() || slices.ContainsFunc(spec.Fields(), hidden) {
		p.UnknownSelector, p.UnknownTolerations = true, true
	}
	if !spec.Is(source.Map) {
		return
	}
	p.CheckDuplicates(spec)
	if p.Strictness == Native {
		p.checkPodFields(spec)
	}
	if !p.understands(spec.Get("tolerations"), source.List, p.readTolerations) {
		p.Tolerations, p.UnknownTolerations = nil, true
	}
	if !p.understands(spec.Get("nodeSelector"), source.Map, p.readNodeSelector) {
		p.Selector, p.UnknownSelector = nil, true
	}
	if !p.understands(spec.Get("affinity"), source.Map, p.readAffinity) {
		p.Affinities, p.Preferred, p.UnknownSelector = nil, nil, true
	}
	p.understands(spec.Get("topologySpreadConstraints"), source.List, p.readConstraints)
	p.readNames(spec)
	p.readRequests(spec)
	if claims := spec.Get("resourceClaims"); !claims.Empty() {
		p.DeviceClaim = claims.At
	}
	p.HasPodAffinity = source.First(spec.Get("affinity", "podAffinity"), spec.Get("affinity", "podAntiAffinity")) != nil
	p.HostNetwork = spec.Get("hostNetwork").True()
	p.readHostPorts(spec)
	for _, volume := range spec.Get("volumes").Items() {
		if name := volume.Get("persistentVolumeClaim", "claimName"); name.Text() != "" {
			p.Claims = append(p.Claims, model.Mount{Claim: strings.Clone(name.Text()), At: name.At})
		}
	}
}

// understands reads one field, and reports whether the result can be trusted.
func (p *Pod) understands(n *source.Node, kind source.Kind, read func(*source.Node)) bool {
	switch {
	case n.Absent():
		return true
	case n.Unsettled():
		return false
	case p.Strictness >= Foreign && n.Kind != kind:
		return n.Empty()
	}
	p.doubted = false
	read(n)
	return !p.doubted
}

// readNames reads the fields that name a node, a class or an operating system.
func (p *Pod) readNames(spec *source.Node) {
	nodeName, class := spec.Get("nodeName"), spec.Get("runtimeClassName")
	switch name, s := p.optional(nodeName, "nodeName", objectName); s {
	case good:
		p.NodeName, p.NodeNameAt = name, nodeName.At
	case unsettled: // a named node needs no toleration
		p.UnknownSelector, p.UnknownTolerations = true, true
	}
	if p.Strictness == Native || !class.Empty() { // operators and templates leave an empty one out
		switch name, s := p.text(class, "runtimeClassName", objectName); s {
		case good:
			p.RuntimeClass, p.RuntimeClassAt = name, class.At
		case unsettled:
			p.UnknownSelector, p.UnknownTolerations = true, true
		}
	}
	if p.Strictness != Native && p.Strictness != Embedded {
		return
	}
	p.optional(spec.Get("priorityClassName"), "priorityClassName", objectName)
	p.text(spec.Get("schedulerName"), "schedulerName", anyText)
	p.readGates(spec.Get("schedulingGates"))
	os := spec.Get("os")
	if of := p.structure(os, "os", "name"); of.readable() {
		switch name, s := p.choice(os.Get("name"), "os.name", "linux", "windows"); s {
		case good:
			p.OS = name
		case absent:
			p.lacks(of, missing(os, "name", "linux or windows"))
		}
	}
}

// readGates only validates: a gate delays scheduling, and does not steer it.
func (p *Pod) readGates(gates *source.Node) {
	if p.expect(gates, source.List, "schedulingGates") != good {
		return
	}
	seen := map[string]bool{}
	for _, gate := range gates.Items() {
		of := p.item(gate, "a scheduling gate", "name")
		if !of.readable() {
			continue
		}
		name, s := p.text(gate.Get("name"), "a scheduling gate's name", labelKey)
		if s == absent {
			p.lacks(of, missing(gate, "name", "the gate's name"))
		} else if s == good && seen[name] {
			p.invalid(Fault{At: gate.At, Says: "has the scheduling gate " + name + " twice", Label: "a repeat", Fix: "remove one"})
		}
		seen[name] = true
	}
	if p.NodeName != "" && len(gates.Items()) > 0 {
		p.invalid(Fault{
			At: p.NodeNameAt, Says: "sets both nodeName and schedulingGates", Label: "not allowed on a gated pod",
			Fix: "remove one of them", Related: []model.Related{{Location: gates.At, Message: "the gates"}},
		})
	}
}

// ReadClaimTemplates reads the volumeClaimTemplates of a StatefulSet's spec.
func (p *Pod) ReadClaimTemplates(spec *source.Node) {
	for _, claim := range spec.Get("volumeClaimTemplates").Items() {
		p.ClaimTemplates = append(p.ClaimTemplates, ClaimOf(claim))
		p.FirstOrdinal, _ = spec.Get("ordinals", "start").Int()
	}
}
