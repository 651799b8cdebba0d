package workload

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/model"
)

// MakeIDsUnique sorts workloads by id and makes the ids unique. It reuses the slice, and changes no workload.
func MakeIDsUnique(all []*model.Workload) []*model.Workload {
	slices.SortStableFunc(all, func(a, b *model.Workload) int {
		if order := strings.Compare(a.ID, b.ID); order != 0 {
			return order
		}
		return cmp.Or(a.At.Compare(b.At), strings.Compare(a.Origin, b.Origin))
	})
	kept, renamed := all[:0], false
	for start, end := 0, 0; start < len(all); start = end {
		for end < len(all) && all[end].ID == all[start].ID {
			end++
		}
		group := all[start:end]
		if len(group) > 1 {
			group = withOrigins(withoutRepeats(group))
			renamed = true
		}
		kept = append(kept, group...)
	}
	if renamed {
		slices.SortStableFunc(kept, func(a, b *model.Workload) int { return strings.Compare(a.ID, b.ID) })
	}
	return kept
}

// withoutRepeats drops the workloads that are one object reached in several ways, and keeps their routes.
func withoutRepeats(group []*model.Workload) []*model.Workload {
	var kept []*model.Workload
	alike := map[string][]int{}       // indexes into kept
	routes := map[int][]model.Route{} // of the repeats
	for _, w := range group {
		repeats := func(i int) bool {
			twin := *kept[i]
			twin.Origin, twin.Routes = w.Origin, w.Routes
			return reflect.DeepEqual(&twin, w)
		}
		key := placesOf(w)
		if j := slices.IndexFunc(alike[key], repeats); j < 0 {
			alike[key], kept = append(alike[key], len(kept)), append(kept, w)
		} else if i := alike[key][j]; len(w.Routes) > 0 {
			routes[i] = append(routes[i], w.Routes...)
		}
	}
	for i, more := range routes {
		first := *kept[i]
		first.Routes = slices.Concat(first.Routes, more)
		kept[i] = &first
	}
	return kept
}

// placesOf gives a text that is equal for equal workloads. It tells apart most releases of one chart, as each has its
// values written somewhere else.
func placesOf(w *model.Workload) string {
	places := []model.Location{w.At, w.SpecAt, w.RequestsAt}
	for _, r := range w.Selector {
		places = append(places, r.At)
	}
	for _, t := range w.Tolerations {
		places = append(places, t.At)
	}
	for _, a := range w.Affinities {
		places = append(places, a.At)
	}
	return fmt.Sprint(places, w.Assumptions)
}

// withOrigins adds @origin to each of several workloads with one id. The second
// and later ones of an origin are numbered, as a line would move.
func withOrigins(group []*model.Workload) []*model.Workload {
	if len(group) == 1 {
		return group
	}
	taken, uses := map[string]bool{}, map[string]int{}
	for i, w := range group {
		base := w.ID + "@" + w.OriginOrFile()
		id := base
		for taken[id] {
			uses[base]++
			id = fmt.Sprintf("%s~%d", base, uses[base]+1)
		}
		taken[id] = true
		group[i] = rename(w, id)
	}
	return group
}

func rename(w *model.Workload, id string) *model.Workload {
	renamed := *w
	renamed.ID, renamed.Problems = id, slices.Clone(w.Problems)
	for i, problem := range renamed.Problems {
		renamed.Problems[i].Workload, renamed.Problems[i].Message = id, id+strings.TrimPrefix(problem.Message, w.ID)
	}
	return &renamed
}
