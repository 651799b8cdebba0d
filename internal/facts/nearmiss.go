package facts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/placement"
	"github.com/placelint/placelint/internal/spell"
)

// nearKey reports whether two different keys are likely meant as one.
func nearKey(a, b string) bool {
	return a != b && (config.Successor(a) == config.Successor(b) || spell.Slip(a, b))
}

// nearValue reports whether two different values are likely meant as one.
func nearValue(a, b string) bool {
	return a == "" && strings.EqualFold(b, "true") || b == "" && strings.EqualFold(a, "true") || spell.Slip(a, b)
}

// difference says how a toleration just misses a taint, and is empty if it is far from it.
func difference(t *model.Toleration, taint *model.Taint) string {
	var differences []string
	if t.Key != taint.Key {
		if !nearKey(t.Key, taint.Key) {
			return ""
		}
		differences = append(differences, fmt.Sprintf("key %q is not %q", t.Key, taint.Key))
	}
	if t.Operator != model.Exists && t.Value != taint.Value {
		if t.Operator != model.Equal || taint.UnknownValue || !nearValue(t.Value, taint.Value) {
			return ""
		}
		differences = append(differences, fmt.Sprintf("value %q is not %q", t.Value, taint.Value))
	}
	if t.Effect != "" && t.Effect != taint.Effect {
		differences = append(differences, fmt.Sprintf("effect %s is not %s", t.Effect, taint.Effect))
	}
	return strings.Join(differences, ", ")
}

// idleTolerations finds the pod's own tolerations that open no pool, though they seem meant to.
func (s *Subject) idleTolerations() (misses []*NearMiss, halves []*HalfTolerated) {
	for i := range s.w.Tolerations {
		t := &s.w.Tolerations[i]
		if t.Key == "" || t.Via != "" || t.Default || t.UnknownKey || t.UnknownValue || t.UnknownEffect || s.w.UnknownTolerations {
			continue
		}
		if !slices.Contains(s.taintKeys, t.Key) && !slices.ContainsFunc(s.taintKeys, func(key string) bool { return nearKey(t.Key, key) }) {
			continue
		}
		matched, half := s.halfTolerated(t)
		if halves = append(halves, half...); !matched {
			misses = append(misses, s.nearMisses(t)...)
		}
	}
	return misses, halves
}

// halfTolerated reports whether the toleration matches any taint, and lists its pools if a second taint closes each.
func (s *Subject) halfTolerated(t *model.Toleration) (matched bool, halves []*HalfTolerated) {
	for _, o := range s.outcomes {
		for i := range o.Taints {
			taint := &o.Taints[i]
			if taint.Key != t.Key || placement.Tolerates(t, taint) == model.No {
				continue
			}
			if matched = true; o.Tolerated != model.No {
				return true, nil
			}
			if taint.Hard() && !taint.Unsure {
				halves = append(halves, &HalfTolerated{
					Toleration: s.tolerations[t], Pool: s.pools[o.Group], Taint: s.taints[taint], Others: s.closing(o), RuledOut: o.Selected == model.No,
				})
			}
		}
	}
	return matched, halves
}

func (s *Subject) nearMisses(t *model.Toleration) (misses []*NearMiss) {
	farKey := "" // pools mostly share a key, so it is enough to remember the last
	for _, o := range s.outcomes {
		for i := range o.Taints {
			taint := &o.Taints[i]
			if taint.Key == farKey || taint.Key != t.Key && !nearKey(t.Key, taint.Key) {
				farKey = taint.Key
				continue
			}
			text := difference(t, taint)
			if text != "" && !taint.Unsure && s.nodes.MatchTaints(s.w, o.Group)[i].By == nil {
				misses = append(misses, &NearMiss{
					Toleration: s.tolerations[t], Pool: s.pools[o.Group], Taint: s.taints[taint], Difference: text,
					Selected: o.Fits == model.Yes, RuledOut: o.Selected == model.No,
				})
			}
		}
	}
	return misses
}

// missedLabel finds a label of the pool that a requirement names but for a near miss, and the requirement as it was meant.
func (s *Subject) missedLabel(r *model.Requirement, group *placement.Group) *NearestLabel {
	labels := s.pools[group].Labels
	key := r.Key
	if _, has := labels[key]; !has {
		key = ""
		for other := range labels {
			if nearKey(r.Key, other) && (key == "" || other < key) {
				key = other
			}
		}
	}
	for _, value := range labels[key] {
		i := slices.IndexFunc(r.Values, func(wanted string) bool { return nearValue(wanted, value) })
		if i < 0 && key != r.Key && (len(r.Values) == 0 || slices.Contains(r.Values, value)) {
			return s.labelOf(group, key, value, r.Values)
		}
		if i >= 0 && !slices.Contains(r.Values, value) {
			return s.labelOf(group, key, value, slices.Replace(slices.Clone(r.Values), i, i+1, value))
		}
	}
	return nil
}

// missedResource finds a resource of the shape whose name a request just misses.
func (s *Subject) missedResource(shape *model.Shape) string {
	for _, offered := range slices.Sorted(maps.Keys(shape.Allocatable)) {
		for name, amount := range s.w.Requests {
			if _, has := shape.Allocatable[name]; !has && amount > 0 && placement.IsScarce(name) && spell.Slip(name, offered) {
				return offered
			}
		}
	}
	return ""
}

// labelOf describes a pool's label. With the corrected values, which can be empty, it is a near miss.
func (s *Subject) labelOf(group *placement.Group, key, value string, corrected []string) *NearestLabel {
	fact := &NearestLabel{Pool: s.pools[group], Text: key + "=" + cmp.Or(value, `""`), At: group.Pool.At, NearMiss: true, Key: key, Values: corrected}
	for _, shape := range group.Shapes {
		if label := shape.Labels[key]; slices.Contains(label.Values, value) && !label.At.IsZero() {
			fact.At = label.At
			break
		}
	}
	return fact
}
