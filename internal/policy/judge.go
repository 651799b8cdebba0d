package policy

import (
	"context"
	"slices"
	"sync"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/facts"
	"github.com/placelint/placelint/internal/lists"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/parallel"
)

// Judge fills in a cluster's verdicts and runs the rules on it.
// Clusters with equal pools and settings share the work, if one Engine judges them.
func (e *Engine) Judge(ctx context.Context, cluster *model.Cluster, settings config.Cluster) ([]model.Finding, error) {
	setup := facts.SetupOf(cluster, settings)
	j := &judging{Engine: e}
	j.shared, j.moves = e.judgementsFor(cluster.Name, setup)
	j.survey = j.shared.Survey(cluster.Workloads)
	if j.exact, j.exactSurvey = j.shared.inputs, j.survey; j.moves != nil && len(e.own.rules) > 0 {
		j.exact = newInputs(cluster.Name, setup)
		j.exactSurvey = j.exact.Survey(cluster.Workloads)
	}
	batches, batchOf := j.shared.batch(cluster.Workloads, j.survey)
	if err := parallel.Each(ctx, len(batches), func(i int) error { return j.judgeBatch(ctx, batches[i]) }); err != nil {
		return nil, err
	}
	nodes := sync.OnceValue(setup.Nodes)
	cluster.Explain = func(w *model.Workload, pool *model.Pool) []model.Reason { return nodes().Explain(w, pool) }
	cluster.Verdicts = lists.Map(batchOf, func(b *batch) []model.Verdict { return b.verdicts })

	aboutPools := make([][]model.Finding, len(j.shared.Pools()))
	usages := usagesOf(len(aboutPools), batches)
	err := parallel.Each(ctx, len(aboutPools), func(i int) (err error) {
		aboutPools[i], err = j.judgePool(ctx, i, &usages[i])
		return err
	})
	return slices.Concat(append(aboutPools, lists.Map(batches, func(b *batch) []model.Finding { return b.findings })...)...), err
}

// judging is the work on one cluster.
type judging struct {
	*Engine
	// shared may have been made for an earlier cluster. moves then leads from that one's files to this one's.
	shared *judgements
	moves  facts.Moves
	survey facts.Survey
	// exact is for users' rules, which may read the cluster's name and the names of its files.
	exact       *inputs
	exactSurvey facts.Survey
}

// batch is a cluster's workloads of one signature.
type batch struct {
	signature string
	workloads []*model.Workload
	*judgement
	findings []model.Finding
}

var signatureBuffers = sync.Pool{New: func() any { return new(facts.Signature) }}

// batch groups workloads by their signature. It also gives the batch of each workload.
func (in *inputs) batch(workloads []*model.Workload, survey facts.Survey) (batches, batchOf []*batch) {
	bySignature := map[string]*batch{}
	batchOf = make([]*batch, len(workloads))
	signatures := parallel.Map(workloads, func(w *model.Workload) string {
		buffer, _ := signatureBuffers.Get().(*facts.Signature)
		defer signatureBuffers.Put(buffer)
		*buffer = in.Sign((*buffer)[:0], w, survey)
		return string(*buffer)
	})
	for i, w := range workloads {
		b := bySignature[signatures[i]]
		if b == nil {
			b = &batch{signature: signatures[i]}
			bySignature[b.signature], batches = b, append(batches, b)
		}
		b.workloads, batchOf[i] = append(b.workloads, w), b
	}
	return batches, batchOf
}

// usagesOf sums up who can reach each pool.
func usagesOf(pools int, batches []*batch) []facts.Usage {
	usages := make([]facts.Usage, pools)
	for _, b := range batches {
		for i, use := range b.uses {
			usages[i].Add(use, b.workloads)
		}
	}
	return usages
}

// judgeBatch runs the built-in rules once, as they read nothing but the signature, and users' rules on each workload.
func (j *judging) judgeBatch(ctx context.Context, b *batch) (err error) {
	if b.judgement, err = j.shared.ofWorkload(ctx, b.signature, b.workloads[0], j.survey); err != nil {
		return err
	}
	builtIn := moved(b.found, j.moves)
	var in *facts.Input
	if j.own.has(aboutWorkload) {
		in = forOwnRules(j.exact.Subject(b.workloads[0], j.exactSurvey).Input())
	}
	for _, w := range b.workloads {
		found := builtIn
		if in != nil {
			in.Workload = in.Workload.IdentifiedAs(w)
			own, err := j.own.evaluate(ctx, aboutWorkload, j.exact.terms.of(in))
			if err != nil {
				return err
			}
			found = slices.Concat(builtIn, own)
		}
		for _, problem := range w.Problems {
			// It stands for the finding that a tenant has no pool, and is as hard to silence.
			problem.Breach = b.strandedTenant
			pointAtOwnLine(&problem, w)
			markGuess(&problem, w.Assumptions)
			b.findings = append(b.findings, problem)
		}
		for i, raw := range found {
			finding, err := raw.forWorkload(w)
			if err != nil {
				return err
			}
			finding.Secondary = b.secondary && i < len(builtIn)
			b.findings = append(b.findings, finding)
		}
	}
	return nil
}

// forOwnRules leaves out the placement in a cluster with no known pools, which silences the rules that read it.
func forOwnRules(in *facts.Input) *facts.Input {
	if len(in.Cluster.Pools) == 0 {
		in.Placement = nil
	}
	return in
}

func (j *judging) judgePool(ctx context.Context, index int, usage *facts.Usage) (findings []model.Finding, err error) {
	found, err := j.shared.ofPool(ctx, index, usage)
	if err != nil {
		return nil, err
	}
	found = moved(found, j.moves)
	if j.own.has(aboutPool) {
		own, err := j.own.evaluate(ctx, aboutPool, j.exact.terms.of(j.exact.PoolInput(index, usage)))
		if err != nil {
			return nil, err
		}
		found = slices.Concat(found, own)
	}
	pool := j.shared.Pools()[index]
	for _, raw := range found {
		finding, err := raw.forPool(pool.Name, j.moves.Of(pool.At))
		if err != nil {
			return nil, err
		}
		findings = append(findings, finding)
	}
	return findings, nil
}
