package condition

// The condition reasons that Bridge interprets.
const (
	ReasonMigrationsFailed        = "MigrationsJobFailed"
	ReasonBatchedMigrationsFailed = "BatchedMigrationsCheckFailed"
	ReasonNoUpgradePath           = "MissingIntermediateChart"
	ReasonApplyFailed             = "ApplyFailed"
	ReasonHooksFailed             = "HooksFailed"
	ReasonUpgradeComplete         = "UpgradeComplete"
)

// The reasons for which an add-on fails because of another object.
// Each remains in the status until the first reconciliation after that object is fixed.
const (
	ReasonNoInstance   = "GitLabNotFound"
	ReasonNoSiphon     = "SiphonNotFound"
	ReasonNoClickHouse = "GitLabClickHouseNotConfigured"
)
