package placement

import (
	"github.com/placelint/placelint/internal/model"
)

// A column holds the domains that one label has on the shapes of a cluster. Many shapes have the same, so a requirement
// needs testing only a few times.
type column struct {
	domains []model.Domain
	// of has an index into domains for each shape, in the order of the groups.
	of []int32
}

// columnKey is all that domainOf reads of a requirement.
type columnKey struct {
	label              string
	isField, isDefault bool
}

// maxColumns bounds the memory where each workload names a label of its own.
const maxColumns = 256

func (c *Cluster) columnFor(r *model.Requirement) *column {
	key := columnKey{r.Key, r.Field, r.Default}
	if known, ok := c.columns.Load(key); ok {
		return known.(*column)
	}
	made := c.newColumn(r)
	if c.columnCount.Add(1) <= maxColumns {
		c.columns.Store(key, made)
	}
	return made
}

func (c *Cluster) newColumn(r *model.Requirement) *column {
	type plainDomain struct {
		value                    string
		hasValue, absent, unsure bool
	}
	made, indexOf := &column{of: make([]int32, 0, c.shapeCount)}, map[plainDomain]int32{}
	for _, group := range c.Groups {
		for _, shape := range group.Shapes {
			domain := domainOf(shape, r)
			plain := plainDomain{hasValue: len(domain.Values) > 0, absent: domain.Absent, unsure: domain.Unsure}
			if plain.hasValue {
				plain.value = domain.Values[0]
			}
			isPlain := !domain.Open && len(domain.Values) <= 1
			index, known := indexOf[plain]
			if !isPlain || !known {
				index, made.domains = int32(len(made.domains)), append(made.domains, domain)
			}
			if made.of = append(made.of, index); isPlain && !known {
				indexOf[plain] = index
			}
		}
	}
	return made
}

// matchLabels gives, for each shape in the order of the groups, what selector.matches would give if it left out instance
// types and spread keys. Those can only lower a verdict.
func (c *Cluster) matchLabels(s *selector) []model.Verdict {
	verdicts := make([]model.Verdict, 3*c.shapeCount)
	best, all, byDomain := verdicts[:c.shapeCount], verdicts[c.shapeCount:2*c.shapeCount], verdicts[2*c.shapeCount:]
	fill(best, model.No)
	for _, alternative := range s.alternatives {
		fill(all, s.limit)
		for _, requirements := range alternative {
			column := c.columnFor(&requirements[0])
			for i := range column.domains {
				byDomain[i] = satisfiable(requirements, column.domains[i])
			}
			for shape, i := range column.of {
				all[shape] = min(all[shape], byDomain[i])
			}
		}
		for shape, verdict := range all {
			best[shape] = max(best[shape], verdict)
		}
	}
	return best
}

// isSettledBy reports whether what matchLabels gave for a shape is all that selector.matches can give.
func (s *selector) isSettledBy(byLabels model.Verdict, shape *model.Shape) bool {
	return byLabels == model.No || shape.Machines == nil && len(s.spreadKeys) == 0
}

func fill(verdicts []model.Verdict, verdict model.Verdict) {
	for i := range verdicts {
		verdicts[i] = verdict
	}
}
