package lint

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	stdinPath        = "-"
	stdinDisplayName = "<stdin>"
	// maxFileBytes limits the memory used for an unbounded stream. The limits of pkg/decode apply to each object.
	maxFileBytes = 256 << 20
)

var manifestExtensions = []string{".yaml", ".yml", ".json"}

// inputFile is a file to read, or standard input if path is stdinPath.
type inputFile struct {
	path string
	// isExplicit is true if the user passed the file's own path, and false if it was found in a directory.
	isExplicit bool
}

// fileFinder holds the state of findFiles.
type fileFinder struct {
	files             []*inputFile
	filesByPath       map[string]*inputFile
	skipReasonsByPath map[string]string
}

// findFiles returns each of paths that is not a directory, and each directory's manifest files at any depth, without
// duplicates. It adds the directories' other entries to skipped.
func findFiles(paths []string, skipped *Skipped) ([]*inputFile, error) {
	finder := fileFinder{filesByPath: map[string]*inputFile{}, skipReasonsByPath: map[string]string{}}
	for _, path := range paths {
		if !isDirectory(path) {
			finder.addFile(path).isExplicit = true
			continue
		}
		// The trailing separator makes WalkDir follow a symbolic link to a directory.
		if err := filepath.WalkDir(path+string(filepath.Separator), finder.visitEntry); err != nil {
			return nil, err
		}
	}
	for path, reason := range finder.skipReasonsByPath {
		if finder.filesByPath[path] != nil {
			continue // The path was also passed explicitly.
		}
		skipped.FileCount++
		if reason != "" {
			skipped.Unreadable = append(skipped.Unreadable, UnreadableFile{File: path, Reason: reason})
		}
	}
	return finder.files, nil
}

// isDirectory is false if path cannot be accessed, so that readFile reports the error.
func isDirectory(path string) bool {
	if path == stdinPath {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// addFile returns the inputFile for path, and creates it if there is none.
func (f *fileFinder) addFile(path string) *inputFile {
	path = filepath.Clean(path)
	if f.filesByPath[path] == nil {
		f.filesByPath[path] = &inputFile{path: path}
		f.files = append(f.files, f.filesByPath[path])
	}
	return f.filesByPath[path]
}

func (f *fileFinder) visitEntry(path string, entry fs.DirEntry, err error) error {
	if err != nil {
		return err
	}
	if entry.IsDir() {
		if entry.Name() == ".git" {
			return filepath.SkipDir
		}
		return nil
	}
	if reason, isSkipped := getSkipReason(path, entry); isSkipped {
		f.skipReasonsByPath[path] = reason
		return nil
	}
	f.addFile(path)
	return nil
}

// getSkipReason decides whether a directory entry is skipped. reason is empty if the extension is not one of
// manifestExtensions. Only regular files are read, because opening a FIFO blocks.
func getSkipReason(path string, entry fs.DirEntry) (reason string, isSkipped bool) {
	mode, err := resolveFileMode(path, entry)
	switch {
	case mode.IsDir():
		return "is a symbolic link to a directory, which is followed only if it is passed with -f", true
	case !slices.Contains(manifestExtensions, strings.ToLower(filepath.Ext(path))):
		return "", true
	case err != nil:
		return "is a symbolic link that cannot be resolved: " + errors.Unwrap(err).Error(), true
	case !mode.IsRegular():
		return "is not a regular file", true
	}
	return "", false
}

// resolveFileMode returns the file type of entry or, if entry is a symbolic link, of its target.
func resolveFileMode(path string, entry fs.DirEntry) (fs.FileMode, error) {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.Type(), nil
	}
	target, err := os.Stat(path)
	if err != nil {
		return entry.Type(), err
	}
	return target.Mode(), nil
}

func readFile(path string, stdin io.Reader) ([]byte, error) {
	source := stdin
	if path != stdinPath {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	if getFileSize(source) > maxFileBytes {
		return nil, newFileSizeError(path)
	}
	// A pipe has no size, so the limit is checked again after reading.
	text, err := io.ReadAll(io.LimitReader(source, maxFileBytes+1))
	if len(text) > maxFileBytes {
		return nil, newFileSizeError(path)
	}
	return text, err
}

// getFileSize returns the size of source in bytes, or 0 if it is unknown.
func getFileSize(source io.Reader) int64 {
	file, isFile := source.(fs.File)
	if !isFile {
		return 0
	}
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

func newFileSizeError(path string) error {
	return fmt.Errorf("%s is over %d MiB", getDisplayName(path), maxFileBytes>>20)
}

func getDisplayName(path string) string {
	if path == stdinPath {
		return stdinDisplayName
	}
	return path
}
