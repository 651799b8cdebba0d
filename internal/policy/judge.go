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

// batch groups workloads by their signature. It also gives the batch of each workload.
func (in *inputs) batch(workloads []*model.Workload, survey facts.Survey) (batches, batchOf []*batch) {
	var mutex sync.Mutex
	bySignature := map[string]*batch{}
	batchOf = make([]*batch, len(workloads))
	parallel.Shares(len(workloads), func(from, to int) {
		signature := make(facts.Signature, 0, 512)
		for i := from; i < to; i++ {
			signature = in.Sign(signature[:0], workloads[i], survey)
			mutex.Lock()
			if batchOf[i] = bySignature[string(signature)]; batchOf[i] == nil {
				batchOf[i] = &batch{signature: string(signature)}
				bySignature[batchOf[i].signature] = batchOf[i]
			}
			mutex.Unlock()
		}
	})
	for i, b := range batchOf {
		if b.workloads = append(b.workloads, workloads[i]); len(b.workloads) == 1 {
			batches = append(batches, b)
		}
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
