package podspec

import (
	"math"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
)

// LabelsOf copies a mapping of labels.
func LabelsOf(n *source.Node) model.Labels { return pairsOf(n, math.MaxInt) }

// ReadAnnotations keeps the annotations of an object and of its pods, by which a cluster's policies can pick them.
func (p *Pod) ReadAnnotations(metadata, podMetadata *source.Node) {
	const longest = 256 // leaves out such values as kubectl's copy of the whole object
	p.Annotations, p.PodAnnotations = pairsOf(metadata.Get("annotations"), longest), pairsOf(podMetadata.Get("annotations"), longest)
}

// pairsOf copies a mapping of strings, with a placeholder for each value above some length.
func pairsOf(n *source.Node, longest int) model.Labels {
	if n.Empty() {
		return model.Labels{}
	}
	pairs := make([]model.Pair, 0, 8)
	for _, field := range n.Fields() {
		value := field.Text()
		if len(value) > longest {
			value = source.Placeholder
		}
		pairs = append(pairs, model.Pair{Key: field.Key, Value: value})
	}
	return model.NewLabels(pairs...)
}
