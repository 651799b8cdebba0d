package facts

import (
	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/model"
)

// matchKey is the plain name or namespace that a match asks for. It is zero for a match that asks for neither.
type matchKey struct{ namespace, name string }

func keyOfMatch(match config.Match) (key matchKey) {
	if config.IsLiteral(match.Name) {
		key.name = match.Name
	} else if config.IsLiteral(match.Namespace) {
		key.namespace = match.Namespace
	}
	return key
}

// keysOfWorkload gives the keys of all matches that may pick a workload.
func keysOfWorkload(w *model.Workload) [3]matchKey {
	return [...]matchKey{{}, {namespace: w.Namespace}, {name: w.Name}}
}
