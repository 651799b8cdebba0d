package helm

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"k8s.io/utils/lru"
)

// idleCharts keeps the parsed charts that wait for a release, for the sets of templates that were rendered last. Each
// holds a goroutine, so there is one such cache in a process and not one in each workspace.
type idleCharts struct {
	mutex   sync.Mutex
	entries *lru.Cache // a templatesKey -> *[]*parsedChart
}

var idle = newIdleCharts()

func newIdleCharts() *idleCharts {
	return &idleCharts{entries: lru.NewWithEvictionFunc(2*cacheSize(), func(_ lru.Key, waiting any) { // a probe has templates of its own
		for _, c := range *waiting.(*[]*parsedChart) {
			c.stop()
		}
	})}
}

// render parses some templates for good only when they come a second time, because most charts have one release.
func (i *idleCharts) render(ctx context.Context, key string, t *trace, p prepared) (map[string]string, error) {
	var parsed *parsedChart
	if !hasNamesakes(p.chart) {
		parsed = i.take(key)
	}
	if parsed == nil {
		return renderOnce(ctx, t, p)
	}
	texts, runs, err := parsed.render(t, p)
	if runs {
		i.put(key, parsed)
	}
	return texts, err
}

// take gives nil for a key that is new.
func (i *idleCharts) take(key string) *parsedChart {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	found, _ := i.entries.Get(key)
	switch waiting, known := found.(*[]*parsedChart); {
	case !known:
		i.entries.Add(key, new([]*parsedChart))
		return nil
	case len(*waiting) == 0:
		return &parsedChart{}
	default:
		first := (*waiting)[0]
		*waiting = (*waiting)[1:]
		return first
	}
}

func (i *idleCharts) put(key string, c *parsedChart) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	found, _ := i.entries.Get(key)
	if waiting, known := found.(*[]*parsedChart); known {
		*waiting = append(*waiting, c)
	} else {
		c.stop()
	}
}

// templatesKey is equal for installations that, once prepared, give the engine the same templates and files under the same names.
func (in *installation) templatesKey() string {
	var key strings.Builder
	for _, p := range in.present() {
		fmt.Fprintf(&key, "%d%q", p.id, p.keys)
		for i, s := range p.templates {
			if in.leavesOut(s) {
				fmt.Fprintf(&key, "-%d ", i)
			}
		}
	}
	return key.String()
}
