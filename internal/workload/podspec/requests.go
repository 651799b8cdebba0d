package podspec

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
)

// amount is a quantity of one resource, in thousandths.
type amount struct {
	name    string
	milli   int64
	unknown bool
}

// amounts is a small set of amounts, for which a slice is cheaper than a map.
type amounts []amount

// maxResources bounds the resources of one pod, as each is searched for among the others.
const maxResources = 100

func (s amounts) index(name string) int {
	return slices.IndexFunc(s, func(a amount) bool { return a.name == name })
}

// join takes in the others. It combines two amounts of one resource with op.
func (s amounts) join(others amounts, op func(a, b int64) int64) amounts {
	for _, other := range others {
		if i := s.index(other.name); i >= 0 {
			s[i].milli, s[i].unknown = op(s[i].milli, other.milli), s[i].unknown || other.unknown
		} else if len(s) < maxResources {
			s = append(s, other)
		}
	}
	return s
}

func sum(a, b int64) int64    { return min(a, math.MaxInt64-b) + b }
func larger(a, b int64) int64 { return max(a, b) }

// readRequests counts the pod's requests as the scheduler does (PodRequests in k8s.io/component-helpers).
func (p *Pod) readRequests(spec *source.Node) {
	var totalSpace, ownSpace [4]amount
	var sidecars, peak amounts
	total := amounts(totalSpace[:0])
	for _, container := range spec.Get("containers").Items() {
		total = total.join(p.requested(ownSpace[:0], container.Get("resources")), sum)
	}
	for _, container := range spec.Get("initContainers").Items() {
		own := p.requested(ownSpace[:0], container.Get("resources"))
		if container.Get("restartPolicy").Text() == "Always" {
			total, sidecars = total.join(own, sum), sidecars.join(own, sum)
		} else {
			peak = peak.join(own.join(sidecars, sum), larger)
		}
	}
	total = total.join(peak, larger)
	if p.Strictness == Native || p.Strictness == Embedded {
		total = p.withPodLevel(total, spec.Get("resources"))
		if overhead := spec.Get("overhead"); !overhead.Empty() {
			own := p.quantities(nil, overhead)
			total = total.join(own, sum)
			p.Overhead, p.OverheadAt = own.resources(), overhead.At
		}
	}
	p.Requests = p.Cache.resources(total)
}

// withPodLevel lets spec.resources take the place of the containers' sum. Its limit
// stands in for its request only where no container asks for that resource.
func (p *Pod) withPodLevel(total amounts, n *source.Node) amounts {
	for _, a := range p.requested(nil, n) {
		hugePages := strings.HasPrefix(a.name, "hugepages-")
		if a.name != "cpu" && a.name != "memory" && !hugePages {
			continue
		}
		if i := total.index(a.name); i < 0 {
			total = append(total, a)
		} else if hugePages || n.Get("requests", a.name) != nil {
			total[i] = a
		}
	}
	return total
}

// requested appends the requests of one `resources` mapping. A limit stands in for a missing request.
func (p *Pod) requested(requests amounts, n *source.Node) amounts {
	if !n.Is(source.Map) {
		return requests
	}
	var space [4]amount
	requests = p.quantities(requests, n.Get("requests"))
	limits := p.quantities(space[:0], n.Get("limits"))
	if p.Strictness == Native {
		p.checkResources(n, requests, limits)
	}
	// Operators and charts have default requests, which a limit leaves in place.
	defaults := p.Strictness != Native && p.Strictness != Embedded || n.Get("requests").Unsettled()
	for _, limit := range limits {
		if requests.index(limit.name) < 0 && (!defaults || model.IsExtended(limit.name)) {
			requests = append(requests, limit)
		}
	}
	// An extended resource decides more than any other.
	extended := slices.ContainsFunc(requests, func(a amount) bool { return model.IsExtended(a.name) })
	if len(requests) > 0 && (p.RequestsAt.IsZero() || extended) {
		p.RequestsAt = n.At
	}
	return requests
}

func (p *Pod) quantities(all amounts, n *source.Node) amounts {
	for _, field := range n.Fields() {
		if source.HasPlaceholder(field.Key) || len(all) >= maxResources || field.Absent() && p.Strictness != Native {
			continue
		}
		milli, ok := Quantity(field)
		if !ok && !field.Unsettled() && p.Strictness == Native {
			p.invalid(Fault{
				At: field.At, Says: fmt.Sprintf("has %q for %s, which is not a valid quantity", field.Text(), field.Key),
				Label: "not a quantity", Fix: "write a number of 0 or more, with a suffix such as m, Mi or Gi",
			})
		}
		// A null is 0 to `kubectl create`, and nothing to `kubectl apply`.
		all = append(all, amount{name: field.Key, milli: milli, unknown: !ok || field.Absent()})
	}
	return all
}

// Quantity reads an amount of a resource, in thousandths.
func Quantity(n *source.Node) (milli int64, ok bool) {
	if n.Absent() {
		return 0, true
	}
	text := strings.TrimSpace(n.Text())
	if n.Is(source.Number) {
		if whole, ok := n.Int(); ok {
			text = strconv.Itoa(whole)
		}
	}
	return model.Thousandths(text)
}

// checkResources reports what the API server refuses in requests and limits.
func (p *Pod) checkResources(n *source.Node, requests, limits amounts) {
	for _, field := range n.Children {
		if field.Key == "requests" || field.Key == "limits" || field.Empty() {
			continue
		}
		if meant := respell(field.Key, []string{"requests", "limits"}); meant != "" {
			p.Ignored(misspelt(n, field, meant))
			return
		}
	}
	for _, limit := range limits {
		p.checkAmount(n.Get("limits", limit.name), limit)
	}
	for _, request := range requests {
		field, i := n.Get("requests", request.name), limits.index(request.name)
		if i < 0 {
			p.checkAmount(field, request)
		}
		exact := model.IsExtended(request.name) || strings.HasPrefix(request.name, "hugepages-")
		f := Fault{At: field.At, Label: "the request"}
		switch {
		case request.unknown, i >= 0 && limits[i].unknown, n.Get("limits").Unsettled():
			continue
		case exact && (i < 0 || limits[i].milli != request.milli):
			f.Says, f.Fix = "requests "+request.name+" without an equal limit", "set the same amount under limits"
		case i >= 0 && request.milli > limits[i].milli:
			f.Says, f.Fix = "requests more "+request.name+" than its limit", "lower the request, or raise the limit"
		default:
			continue
		}
		if i >= 0 {
			f.Related = []model.Related{{Location: n.Get("limits", request.name).At, Message: "the limit"}}
		}
		p.invalid(f)
	}
}

func (p *Pod) checkAmount(field *source.Node, a amount) {
	switch {
	case field.Absent(), a.name == "cpu", a.name == "memory", a.name == "ephemeral-storage", strings.HasPrefix(a.name, "hugepages-"):
	case !strings.Contains(a.name, "/") || !IsLabelKey(a.name):
		p.invalid(Fault{
			At: field.At, Says: fmt.Sprintf("asks for %q, which is no resource of a container", a.name), Label: "unknown resource",
			Fix: "use cpu, memory, ephemeral-storage, hugepages-SIZE or a name with a domain, such as nvidia.com/gpu",
		})
	case model.IsExtended(a.name) && a.milli%1000 != 0:
		p.invalid(Fault{At: field.At, Says: "asks for a fraction of " + a.name, Label: "not a whole number", Fix: "write a whole number"})
	}
}

// resources gives the amounts that are known.
func (s amounts) resources() model.Resources {
	var resources model.Resources
	for _, a := range s {
		if a.unknown {
			continue
		}
		if resources == nil {
			resources = model.Resources{}
		}
		resources[strings.Clone(a.name)] = a.milli
	}
	return resources
}

// RequestCache lets the workloads that ask for the same cpu and memory, and nothing else, share one map.
type RequestCache struct {
	known sync.Map // the two amounts to their model.Resources
}

func (c *RequestCache) resources(s amounts) model.Resources {
	cpu, memory := s.index("cpu"), s.index("memory")
	if c == nil || len(s) != 2 || cpu < 0 || memory < 0 || s[0].unknown || s[1].unknown {
		return s.resources()
	}
	key := [2]int64{s[cpu].milli, s[memory].milli}
	shared, isKnown := c.known.Load(key)
	if !isKnown {
		shared, _ = c.known.LoadOrStore(key, s.resources())
	}
	return shared.(model.Resources)
}

// AddResources gives a sum, and changes neither part.
func AddResources(own, added model.Resources) model.Resources {
	if len(added) == 0 {
		return own
	}
	total := maps.Clone(added)
	for name, milli := range own {
		total[name] = sum(total[name], milli)
	}
	return total
}
