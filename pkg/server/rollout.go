package server

import (
	"context"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/rollout"
	"kubectl-bridge/pkg/store"
	"kubectl-bridge/pkg/upgrade"
)

func (s *Server) upgradeInstance(ctx context.Context, req *request) (any, error) {
	upgradeRequest, err := api.ParseUpgradeRequest(req.body)
	if err != nil {
		return nil, err
	}
	key := kind.ObjectKey{Namespace: req.namespace, Name: req.name}
	options := upgrade.Options{DryRun: req.dryRun}
	return req.buildSaveResponse(s.Upgrades.UpgradeInstance(ctx, key, upgradeRequest, options))
}

func (s *Server) planRollout(ctx context.Context, req *request) (any, error) {
	planRequest, err := api.ParseRolloutPlanRequest(req.body)
	if err != nil {
		return nil, err
	}
	return s.Upgrades.BuildPlan(ctx, planRequest, store.Scope{})
}

func (s *Server) runRollout(ctx context.Context, req *request) (any, error) {
	rolloutRequest, err := api.ParseRolloutRequest(req.body)
	if err != nil {
		return nil, err
	}
	// A rollout can take hours, so it releases its share of the decode budget, for which other requests may be waiting.
	req.body = nil
	req.releaseBudget()
	return s.serveEvents(ctx, req, func(ctx context.Context, events *eventWriter) error {
		var outcome rollout.Outcome
		err := parallel.CatchPanic(func() error {
			outcome = s.Rollouts.RunRollout(ctx, rolloutRequest, rolloutReporter{events: events})
			return nil
		})
		if err != nil {
			outcome.Message = problem.FromError(err).Error()
		}
		events.writeEvent("end", jsonvalue.Encode(outcome))
		return err
	})
}

// rolloutReporter is a rollout.Reporter that writes server-sent events.
type rolloutReporter struct{ events *eventWriter }

func (r rolloutReporter) ReportProgress(progress rollout.Progress) {
	r.events.writeEvent("progress", jsonvalue.Encode(progress))
}

func (r rolloutReporter) ReportOutage(outage *problem.Problem) {
	data := jsonvalue.Map{}
	if outage != nil {
		data["problem"] = outage
	}
	r.events.writeEvent("problem", jsonvalue.Encode(data))
}
