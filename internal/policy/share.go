package policy

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/placelint/placelint/internal/facts"
	"github.com/placelint/placelint/internal/model"
)

// judgements holds the verdicts and the built-in rules' results for all clusters that have one setup.
// Its locations are those of the first of these clusters.
type judgements struct {
	*inputs
	setup     facts.Setup
	rules     *builtInRules
	workloads sync.Map // a signature to its *judgement
	pools     sync.Map // a pool's index and usage to its []rawFinding
}

// judgement is what holds for every workload of one signature.
type judgement struct {
	verdicts       []model.Verdict
	uses           []facts.PoolUse
	strandedTenant bool
	found          []rawFinding
	// secondary is set if it has no pool and a faulty field, which is then the one finding to show.
	secondary bool
}

// maxSetups bounds the memory that a fleet of unequal clusters takes, and the comparisons for each cluster.
const maxSetups = 64

// judgementsFor gives the judgements of an equal setup and the way from its locations to this one's.
// If the setup is new, it gives empty judgements and nil.
func (e *Engine) judgementsFor(cluster string, setup facts.Setup) (*judgements, facts.Moves) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, earlier := range slices.Backward(e.judged) {
		if moves, equal := earlier.setup.MovesTo(setup); equal {
			return earlier, moves
		}
	}
	fresh := &judgements{inputs: newInputs(cluster, setup), setup: setup, rules: e.builtIn}
	e.judged = append(e.judged[max(0, len(e.judged)+1-maxSetups):], fresh)
	return fresh, nil
}

func (s *judgements) ofWorkload(ctx context.Context, signature string, w *model.Workload, survey facts.Survey) (*judgement, error) {
	if known, ok := s.workloads.Load(signature); ok {
		return known.(*judgement), nil
	}
	subject := s.Subject(w, survey)
	defer subject.Release()
	in := subject.Sketch()
	j := &judgement{verdicts: subject.Verdicts(), uses: subject.PoolUses()}
	j.strandedTenant = isStranded(j.verdicts) && in.Placement.Tenancy != nil
	if j.secondary = len(w.Problems) > 0 && isStranded(j.verdicts); j.secondary && w.Rejected {
		// If the user silences the refusal, the API server is taken to admit the pod.
		admitted := *w
		admitted.Rejected = false
		subject = s.Subject(&admitted, nil)
		in = subject.Sketch()
	}
	if (!j.secondary || isStranded(subject.Verdicts())) && !isUneventful(in) {
		var err error
		if j.found, err = s.rules.judgeWorkload(ctx, subject.Complete(in), s.terms); err != nil {
			return nil, err
		}
	}
	s.workloads.Store(signature, j)
	return j, nil
}

// isStranded is false in a cluster with no known pools.
func isStranded(verdicts []model.Verdict) bool {
	return len(verdicts) > 0 && slices.Max(verdicts) == model.No
}

func (s *judgements) ofPool(ctx context.Context, index int, usage *facts.Usage) ([]rawFinding, error) {
	key := fmt.Sprint(index, *usage)
	if known, ok := s.pools.Load(key); ok {
		return known.([]rawFinding), nil
	}
	found, err := s.rules.basic.evaluate(ctx, aboutPool, s.terms.of(s.PoolInput(index, usage)))
	if err == nil {
		s.pools.Store(key, found)
	}
	return found, err
}

// moved gives shared findings the locations of one cluster. It leaves the originals as they are.
func moved(found []rawFinding, moves facts.Moves) []rawFinding {
	if len(moves) == 0 {
		return found
	}
	found = slices.Clone(found)
	for i := range found {
		raw := &found[i]
		raw.At.location, raw.Related = moves.Of(raw.At.location), slices.Clone(raw.Related)
		for k := range raw.Related {
			raw.Related[k].At.location = moves.Of(raw.Related[k].At.location)
		}
	}
	return found
}
