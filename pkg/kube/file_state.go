package kube

import "os"

// fileStates maps a path to the state of its file when it was last read, to detect renewed credentials.
type fileStates map[string]fileState

// fileState is the zero value for a file that does not exist.
type fileState struct{ modificationTime, size int64 }

func getFileState(path string) fileState {
	info, err := os.Stat(path)
	if err != nil {
		return fileState{}
	}
	return fileState{modificationTime: info.ModTime().UnixNano(), size: info.Size()}
}

func (f fileStates) recordPaths(paths ...string) {
	for _, path := range paths {
		if path != "" {
			f[path] = getFileState(path)
		}
	}
}

func (f fileStates) hasChanged() bool {
	for path, state := range f {
		if getFileState(path) != state {
			return true
		}
	}
	return false
}
