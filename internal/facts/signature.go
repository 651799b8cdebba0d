package facts

import (
	"encoding/binary"
	"slices"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/placement"
)

// Signature is all that a workload's verdicts and built-in findings depend on,
// without its name or locations. Workloads that share one are judged once.
type Signature []byte

// Sign appends the workload's signature to sig.
func (c *Cluster) Sign(sig Signature, w *model.Workload, survey Survey) Signature {
	sig = sig.flags(w.Daemon, w.FromValues, w.Rejected, len(w.Problems) > 0, w.HostNetwork, w.DeviceClaim.IsZero(), w.UnknownSelector, w.UnknownTolerations)
	sig = sig.flags(w.Delivered(), len(w.Assumptions) > 0)
	for _, entry := range c.agents.about(w) {
		sig = append(sig, 'e').number(int64(entry))
	}
	for _, profile := range c.nodes.Profiles() {
		sig = sig.number(int64(placement.TakenByProfile(w, profile)))
	}
	sig = sig.texts(w.NodeName, w.OS, w.RuntimeClass, acceleratorOf(w))
	for _, role := range c.reservations.roles(w) {
		sig = append(sig, byte(role))
	}
	sig = sig.requirements(w.Selector)
	for _, affinity := range w.Affinities {
		sig = append(sig, 'a').texts(affinity.Via).flags(affinity.InTemplate).terms(affinity.Terms)
	}
	sig = append(sig, 'p').terms(w.Preferred)
	for _, t := range w.Tolerations {
		sig = append(sig, 't').texts(t.Key, string(t.Operator), t.Value, string(t.Effect), t.Via).flags(t.UnknownKey, t.UnknownValue, t.UnknownEffect, t.Default)
		if sig = sig.flags(t.Unsure, t.InTemplate); t.OnlyOn != nil {
			sig = sig.requirements(t.OnlyOn.Requirements)
		}
		if t.Seconds != nil {
			sig = sig.number(*t.Seconds)
		}
	}
	for _, spread := range w.Spreads {
		sig = append(sig, 's').texts(spread.TopologyKey).flags(spread.AntiAffinity, spread.HonorTaints, spread.IgnoreAffinity, spread.PerRevision)
		sig = sig.number(int64(spread.MaxSkew)).number(int64(spread.MinDomains)).number(int64(w.Replicas))
	}
	sig = append(sig, 'k').requirements(w.SpreadKeys).flags(w.Surges)
	if len(w.HostPorts) > 0 {
		sig = append(sig, 'h').texts(w.HostPorts[0].String()).number(int64(w.Replicas))
	}
	sig = survey[w].sign(sig, c.groups)
	if c.room.HasPlainly(w.Requests) {
		return sig
	}
	return signRequests(sig, w.Requests, c.room.For(w))
}

// signRequests leaves out the requests that fit everywhere: they differ between most workloads, and decide nothing.
func signRequests(sig Signature, requests, room model.Resources) Signature {
	var deciding []string
	for name, amount := range requests {
		if least, limited := room[name]; limited && amount > least || placement.IsScarce(name) {
			deciding = append(deciding, name)
		}
	}
	slices.Sort(deciding)
	for _, name := range deciding {
		sig = append(sig, 'r').texts(name).number(requests[name])
	}
	return sig
}

func (sig Signature) terms(terms []model.Term) Signature {
	for _, term := range terms {
		sig = append(sig, '|').requirements(term.Requirements)
	}
	return sig
}

func (sig Signature) requirements(requirements []model.Requirement) Signature {
	for _, r := range requirements {
		sig = append(sig, '&').texts(r.Key, string(r.Operator), r.Via).flags(r.InTemplate, r.Field, r.Unknown, r.Default).texts(r.Values...)
	}
	return sig
}

func (sig Signature) texts(texts ...string) Signature {
	for _, text := range texts {
		sig = append(sig.number(int64(len(text))), text...)
	}
	return sig
}

// number starts with a byte of its own, so that no number can be taken for the start of another part.
func (sig Signature) number(n int64) Signature { return binary.AppendVarint(append(sig, '#'), n) }

func (sig Signature) flags(flags ...bool) Signature {
	for _, flag := range flags {
		if flag {
			sig = append(sig, '+')
		} else {
			sig = append(sig, '-')
		}
	}
	return sig
}
