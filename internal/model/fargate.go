package model

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// FargateSelector is one selector of an EKS Fargate profile. In all of its texts, * stands for any text and ? for one character.
type FargateSelector struct {
	Namespace string
	Labels    map[string]string // a pod must have them all
	// Unsure is set if it asks for further labels that are not known.
	Unsure bool
}

// String describes the pods that it takes: "namespace shop, runtime=serverless".
func (s FargateSelector) String() string {
	parts := []string{"namespace " + s.Namespace}
	for _, key := range slices.Sorted(maps.Keys(s.Labels)) {
		parts = append(parts, key+"="+s.Labels[key])
	}
	if s.Unsure {
		parts = append(parts, "labels that are not known")
	}
	return strings.Join(parts, ", ")
}

// Matches says whether the selector takes a workload's pods.
func (s FargateSelector) Matches(w *Workload) Verdict {
	verdict := Yes
	if s.Unsure {
		verdict = Unknown
	}
	verdict = min(verdict, matchesWildcards(s.Namespace, w.Namespace))
	for key, value := range s.Labels {
		found := No
		if w.FromValues { // the chart adds labels of its own
			found = Unknown
		}
		for podKey, podValue := range w.PodLabels.All() {
			found = max(found, min(matchesWildcards(key, podKey), matchesWildcards(value, podValue)))
		}
		verdict = min(verdict, found)
	}
	return verdict
}

// matchesWildcards is Unknown for a text with a placeholder: no name or label has any of those characters.
func matchesWildcards(pattern, text string) Verdict {
	if strings.ContainsAny(text, "${<") {
		return Unknown
	}
	// In a label's key, a wildcard matches the slash too.
	matched, _ := path.Match(strings.ReplaceAll(pattern, "/", " "), strings.ReplaceAll(text, "/", " "))
	return VerdictOf(matched)
}
