package upgrade

import (
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/gitlab/condition"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
)

type infoOption = func(*model.Info)

// buildInstance returns an instance that is ready at 10.2.0, with two patches and a minor release available.
func buildInstance(options ...infoOption) *model.Object {
	instance := &model.Object{Kind: kind.Instance, Namespace: "team", Name: "main", UID: "uid", Generation: 1}
	instance.Info.Health.State = health.Ready
	instance.Info.Version = &version.Info{
		Running: "10.2.0", Requested: "10.2.0", Chart: "10.2.0", Digest: "before",
		Available: []string{"10.2.9", "10.2.10", "10.3.0"},
	}
	for _, applyOption := range options {
		applyOption(&instance.Info)
	}
	return instance
}

func buildFailedAddons() []*model.Object {
	addon := &model.Object{Kind: kind.Siphon, Namespace: "team", Name: "feed"}
	addon.Info.Health.State = health.Failed
	return []*model.Object{addon}
}

func withHealth(state health.State, target string) infoOption {
	return func(info *model.Info) { info.Health = health.Result{State: state, Target: target} }
}

func withAvailable(versions ...string) infoOption {
	return func(info *model.Info) { info.Version.Available = versions }
}

func withRunning(running string) infoOption {
	return func(info *model.Info) { info.Version.Running = running }
}

func withFlux(info *model.Info)            { info.ManagedBy = "Flux" }
func withRecentUpgrade(info *model.Info)   { info.Version.IsUnchangedSinceUpgrade = true }
func withUnconfirmedPods(info *model.Info) { info.Health.Reason = condition.ReasonUpgradeComplete }
func withListFailure(info *model.Info)     { info.Version.ListError = "no response" }
func withDeletion(info *model.Info)        { info.DeletingSince = "2020-01-01T00:00:00Z" }

func withChannel(info *model.Info) {
	info.Version.Requested = ""
	info.Version.Source = "the Patch channel"
}

func withPinnedImage(info *model.Info) {
	info.Version.PinnedImages = []chart.PinnedImage{{Path: chart.ValuesPath.Join("global", "gitlabVersion")}}
}
