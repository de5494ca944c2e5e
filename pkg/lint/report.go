package lint

import "kubectl-bridge/pkg/finding"

// BuiltIn is the value of Report.CRDs if Options.CRDs is empty.
const BuiltIn = "built-in"

// Report is the result of Run.
type Report struct {
	// OK is true if no finding is a failure or, with Options.Strict, if there is no finding.
	OK bool
	// CRDs is Options.CRDs or BuiltIn.
	CRDs string
	// FilesByRelease maps the name of each built-in release that was used to the files validated with it.
	FilesByRelease map[string][]string
	// ValidatedCount is the number of instances and add-ons in the input.
	ValidatedCount int
	Skipped        Skipped
	// Findings are failures and warnings, in the order of the input. Only a warning has a Code. Path is relative to
	// the manifest, and is empty if the finding is about a whole manifest or document.
	Findings []finding.Finding
}

// Skipped describes the input that was not validated and is not an error.
type Skipped struct {
	// DocumentCount counts templates, encrypted documents and manifests of other kinds.
	DocumentCount int
	// FileCount counts the directory entries that were not opened.
	FileCount int
	// Unreadable has the files, among those counted, that may contain manifests.
	Unreadable []UnreadableFile
}

// UnreadableFile is a file that was found in a directory and whose content is unknown.
type UnreadableFile struct {
	File string
	// Reason is a predicate such as "is encrypted".
	Reason string
}

// CountFindings returns the number of findings that have the given result.
func (r *Report) CountFindings(result finding.Result) int {
	count := 0
	for _, f := range r.Findings {
		if f.Result == result {
			count++
		}
	}
	return count
}

func groupFilesByRelease(objects []*object) map[string][]string {
	filesByRelease := map[string][]string{}
	for _, o := range objects {
		// The objects of a file are adjacent, so only the last entry can be a duplicate.
		files := filesByRelease[o.release.Name]
		if len(files) == 0 || files[len(files)-1] != o.document.file {
			filesByRelease[o.release.Name] = append(files, o.document.file)
		}
	}
	return filesByRelease
}
