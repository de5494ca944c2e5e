package advice

// instanceRules are the rules that need the instance's spec, in the order in which their findings are reported.
// The code of each finding must also be listed in docs/advice.md and in the OpenAPI document's fixed.yaml.
var instanceRules = []func(*evaluator){
	checkName,
	checkEditDuringUpgrade,
	checkDesiredVersion,
	checkDatabases,
	checkSiphonPrerequisites,
	checkOrbitPrerequisites,

	// Rules on chart.values.
	checkOverriddenFields,
	checkForcedOffValues,
	checkPinnedImages,
	checkMisspelledKeys,
	checkExtraEnv,
}
