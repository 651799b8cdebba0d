package load

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/needle"
	"github.com/placelint/placelint/internal/parallel"
)

// proseExtensions are those of files that may speak of ignore comments, and hold none.
var proseExtensions = []string{".md", ".txt", ".rego", ".json", ".sh", ".py"}

var ignoreMarker = needle.Of(model.IgnoreMarker)

// addCommented adds those files that have an ignore comment. The scan has done that for plain files. The others, such as
// templates and values, are scanned apart, because the renders that used them may have come from the cache.
func (l *loader) addCommented(ctx context.Context, read []string) error {
	unscanned := map[string]bool{}
	for _, name := range read {
		if mayHoldComments(name) {
			unscanned[name] = true
		}
	}
	for _, names := range l.scanned {
		for _, name := range names {
			delete(unscanned, name)
		}
	}
	others := slices.Collect(maps.Keys(unscanned))
	for i, text := range parallel.Map(others, func(name string) string { return scanOther(ctx, l.unrecorded, name).commented }) {
		if text != "" {
			l.commented[others[i]] = text
		}
	}
	return ctx.Err()
}

func mayHoldComments(name string) bool {
	return !slices.Contains(proseExtensions, strings.ToLower(path.Ext(name)))
}

// ifCommented gives a file's text if it has an ignore comment, and else "".
func ifCommented(name, text string) string {
	if ignoreMarker.In(text) && mayHoldComments(name) {
		return text
	}
	return ""
}
