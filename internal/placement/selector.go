package placement

import (
	"slices"

	"github.com/placelint/placelint/internal/model"
)

// maxAlternatives bounds the product of a pod's terms and its volumes' terms.
const maxAlternatives = 1024

// selector is a pod's selector, required affinities and nodeName as alternatives, of which a node must meet one.
type selector struct {
	alternatives []conjunction
	limit        model.Verdict // Unknown if the pod may have more conditions
	spreadKeys   []model.Requirement
}

// conjunction holds requirements that one node must meet together, grouped by what they test.
type conjunction [][]model.Requirement

// newSelection gathers a workload's conditions, with or without those that are added on the way.
func newSelection(w *model.Workload, withAdded bool) *selector {
	s := &selector{limit: model.Yes}
	if w.UnknownSelector {
		s.limit = model.Unknown
	}
	if withAdded && w.NodeName == "" { // only the scheduler looks at them
		s.spreadKeys = w.SpreadKeys
	}
	var common []model.Requirement
	for _, requirement := range w.Selector {
		if withAdded || !requirement.AddedToPod() {
			common = append(common, requirement)
		}
	}
	if w.NodeName != "" {
		common = append(common, nodeNameRequirement(w))
	}
	alternatives := [][]model.Requirement{common}
	for _, affinity := range w.Affinities {
		switch {
		case !withAdded && affinity.AddedToPod():
		case len(alternatives) > 1 && len(alternatives)*len(affinity.Terms) > maxAlternatives:
			s.limit = model.Unknown
		default:
			alternatives = withTerms(alternatives, affinity.Terms)
		}
	}
	for _, requirements := range alternatives {
		s.alternatives = append(s.alternatives, newConjunction(requirements))
	}
	return s
}

func nodeNameRequirement(w *model.Workload) model.Requirement {
	return model.Requirement{
		Key: "metadata.name", Field: true, Operator: model.In, Values: []string{w.NodeName}, Origin: model.Origin{At: w.NodeNameAt},
	}
}

func withTerms(alternatives [][]model.Requirement, terms []model.Term) (product [][]model.Requirement) {
	for _, requirements := range alternatives {
		for _, term := range terms {
			if len(term.Requirements) > 0 {
				product = append(product, slices.Concat(requirements, term.Requirements))
			}
		}
	}
	return product
}

// newConjunction keeps the slice.
func newConjunction(requirements []model.Requirement) conjunction {
	c := make(conjunction, 0, len(requirements))
	for i, r := range requirements {
		if j := slices.IndexFunc(c, func(group []model.Requirement) bool { return group[0].Key == r.Key && group[0].Field == r.Field }); j >= 0 {
			c[j] = append(c[j], r)
		} else {
			c = append(c, requirements[i:i+1:i+1])
		}
	}
	return c
}

func (s *selector) matches(shape *model.Shape) model.Verdict {
	best := model.No
	for _, alternative := range s.alternatives {
		if best = max(best, alternative.matches(shape)); best == model.Yes {
			break
		}
	}
	for i := 0; i < len(s.spreadKeys) && best != model.No; i++ {
		best = min(best, HasSpreadKey(shape, s.spreadKeys[i]))
	}
	return min(best, s.limit)
}

func (c conjunction) matches(shape *model.Shape) model.Verdict {
	verdict := model.Yes
	for _, requirements := range c {
		if verdict = min(verdict, satisfiable(requirements, domainOf(shape, &requirements[0]))); verdict == model.No {
			return model.No
		}
	}
	if shape.Machines != nil {
		return min(verdict, c.onMachines(shape, nil))
	}
	return verdict
}

// Meets tells whether some node of the shape meets all of the requirements.
func Meets(shape *model.Shape, requirements ...model.Requirement) model.Verdict {
	if len(requirements) == 1 && shape.Machines == nil {
		return satisfiable(requirements, domainOf(shape, &requirements[0]))
	}
	return newConjunction(slices.Clone(requirements)).matches(shape) // a copy, so that the caller's can stay on its stack
}

// LabelsMeet reports whether a pod's labels surely meet all of the requirements.
func LabelsMeet(labels model.Labels, requirements []model.Requirement) bool {
	return !slices.ContainsFunc(requirements, func(r model.Requirement) bool {
		value, present := labels.Lookup(r.Key)
		return holds(&r, value, present) != model.Yes
	})
}

// MatchesTerm is Meets for a term, which matches nothing if it is empty.
func MatchesTerm(shape *model.Shape, term model.Term) model.Verdict {
	if len(term.Requirements) == 0 {
		return model.No
	}
	return Meets(shape, term.Requirements...)
}

func domainOf(shape *model.Shape, r *model.Requirement) model.Domain {
	switch {
	case r.Default && r.Key == nvidiaPresent:
		return nvidiaDomain(shape)
	case !r.Field:
		return shape.Domain(r.Key)
	case shape.NodeName != "":
		return model.OneOf(shape.NodeName)
	default:
		return model.UnknownValue()
	}
}

// nvidiaPresent is the label that NVIDIA's GPU operator puts on each node with one of its devices.
const nvidiaPresent = "nvidia.com/gpu.present"

// nvidiaDomain gives that label's values as the operator's own pods see them. For other pods it is unknown, because
// nothing shows that the operator runs.
func nvidiaDomain(shape *model.Shape) model.Domain {
	switch {
	case shape.GPU == model.No, shape.Allocatable[model.AMDGPU] > 0:
		return model.Domain{Absent: true}
	case shape.GPU == model.Yes && (shape.Machines == nil || !slices.ContainsFunc(shape.Machines.Types, lacksNvidia)):
		return model.OneOf("true")
	default:
		return model.UnknownLabel()
	}
}

func lacksNvidia(machine model.Machine) bool {
	amount, known := machine.Offer(model.NvidiaGPU)
	return known && amount == 0
}
