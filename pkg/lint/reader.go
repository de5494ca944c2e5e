package lint

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"kubectl-bridge/pkg/decode"
	"kubectl-bridge/pkg/parallel"
)

// documentReader splits files into documents, and decodes those that may be relevant on all cores.
type documentReader struct {
	stdin io.Reader
	// isCandidate selects the documents to decode, by their text. The others are only counted.
	isCandidate func(text []byte) bool
	// visitDocument is called concurrently with each decoded document. A document that then has no object and no
	// finding is discarded, so that skipped documents use no memory.
	visitDocument func(*document)

	workers        parallel.Group
	candidateCount int
	skippedCount   int

	// mutex guards the fields below, which the workers write.
	mutex            sync.Mutex
	documentsByIndex map[int]*document
	skipped          Skipped
}

// readDocuments returns the retained documents in the order of the input, and a summary of the skipped input.
func (r *documentReader) readDocuments(ctx context.Context, paths []string) ([]*document, Skipped, error) {
	files, err := findFiles(paths, &r.skipped)
	if err != nil {
		return nil, Skipped{}, err
	}
	r.documentsByIndex = map[int]*document{}
	r.workers.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, file := range files {
		err = r.splitFile(ctx, file)
		if err != nil {
			break
		}
	}
	if err := errors.Join(err, r.workers.Wait()); err != nil {
		return nil, Skipped{}, err
	}
	var documents []*document
	for _, index := range slices.Sorted(maps.Keys(r.documentsByIndex)) {
		documents = append(documents, r.documentsByIndex[index])
	}
	r.skipped.DocumentCount += r.skippedCount
	slices.SortFunc(r.skipped.Unreadable, func(a, b UnreadableFile) int { return strings.Compare(a.File, b.File) })
	r.skipped.Unreadable = slices.Compact(r.skipped.Unreadable)
	return documents, r.skipped, nil
}

func (r *documentReader) splitFile(ctx context.Context, file *inputFile) error {
	text, err := readFile(file.path, r.stdin)
	if err != nil {
		return err
	}
	if encryptedHeaderPattern.Match(text) {
		r.startWorker(file, func(d *document) { d.reportEncrypted(nil) })
		return nil
	}
	isEmpty := true
	for section := range decode.SplitSections(text) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if section.IsEmpty() {
			continue
		}
		isEmpty = false
		if !r.isCandidate(section.Text) {
			r.skippedCount++
			continue
		}
		r.startWorker(file, func(d *document) {
			if d.decodeSection(section) {
				r.visitDocument(d)
			}
		})
	}
	// Empty input is typically the output of a failed `kustomize build` or `helm template`.
	if isEmpty && file.isExplicit {
		return fmt.Errorf("there is nothing to validate in %s: it is empty, or has only comments", getDisplayName(file.path))
	}
	return ctx.Err()
}

// startWorker calls processDocument with a new document of file in another goroutine, and stores the result.
func (r *documentReader) startWorker(file *inputFile, processDocument func(*document)) {
	index := r.candidateCount
	r.candidateCount++
	r.workers.Go(func() error {
		d := &document{file: getDisplayName(file.path), isExplicit: file.isExplicit}
		processDocument(d)

		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.skipped.DocumentCount += d.skippedCount
		if d.hasSkippedEncrypted {
			r.skipped.Unreadable = append(r.skipped.Unreadable, UnreadableFile{File: d.file, Reason: "is encrypted"})
		}
		if len(d.objects)+len(d.findings) > 0 {
			r.documentsByIndex[index] = d
		}
		return nil
	})
}
