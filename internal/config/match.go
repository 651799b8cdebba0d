package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/spell"
)

// Picks reports whether a workload meets every field of the match.
func (m Match) Picks(w *model.Workload) bool {
	for key, value := range m.Labels {
		own, onObject := w.Labels.Lookup(key)
		pods, onPods := w.PodLabels.Lookup(key)
		if (!onObject || own != value) && (!onPods || pods != value) {
			return false
		}
	}
	return MatchesGlob(m.Kind, w.Kind) && MatchesGlob(m.Namespace, w.Namespace) && MatchesGlob(m.Name, w.Name)
}

// MatchesGlob reports whether a text matches a setting's glob. A glob that is left out matches every text.
func MatchesGlob(pattern, text string) bool {
	return pattern == "" || pattern == text || doublestar.MatchUnvalidated(pattern, text)
}

// IsLiteral reports whether a setting's glob matches only itself.
func IsLiteral(pattern string) bool { return pattern != "" && !strings.ContainsAny(pattern, `*?[{\`) }

// NamesPool reports whether a glob matches a pool's name, with or without the "@path" that tells namesakes apart.
func NamesPool(pattern, name string) bool {
	return MatchesGlob(pattern, name) || MatchesGlob(pattern, model.WithoutOrigin(name))
}

// NamesWorkload reports whether a glob matches a workload's id, with or without its "#part" and "@path".
func NamesWorkload(pattern, id string) bool {
	object, _, _ := strings.Cut(id, "#")
	return pattern == "*" || NamesPool(pattern, id) || NamesPool(pattern, object)
}

// CheckPoolNames refuses a `dedicated:` entry for a pool that no cluster has, as it would protect nothing.
func CheckPoolNames(settings []Cluster, clusters []*model.Cluster) error {
	names := map[string]bool{}
	for _, cluster := range clusters {
		for _, pool := range cluster.Pools {
			names[pool.Name] = true
		}
	}
	all := slices.Collect(maps.Keys(names))
	for _, cluster := range settings {
		for _, entry := range cluster.Dedicated {
			for _, name := range entry.Pools {
				if !slices.ContainsFunc(all, func(pool string) bool { return NamesPool(name.Pattern, pool) }) {
					return model.Errorf(name.At, "no pool is named %q%s", name.Pattern, spell.Hint(name.Pattern, all))
				}
			}
		}
	}
	return nil
}
