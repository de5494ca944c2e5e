package decode

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"

	yamlnode "go.yaml.in/yaml/v3"
	kubeyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/problem"
)

var (
	// versionDirectivePattern matches a leading %YAML 1.1, which YAMLReader returns as a separate document.
	versionDirectivePattern = regexp.MustCompile(`^(?:#.*\n|\s)*%YAML 1\.1\s*$`)

	// These patterns locate the errors for which the libraries report no line.
	contentAfterSeparatorPattern = regexp.MustCompile(`(?m)^---[ \t]*[^\s#]`)
	unsupportedSyntaxPattern     = regexp.MustCompile(`(?m)^%|!!|<<:|\*\w`)
)

// decodeYAML checks the limits on the parser's nodes, which have line numbers and unexpanded aliases. It then converts
// text with the library that kubectl uses, which checks no limits.
func decodeYAML(text []byte, options parseOptions) (Document, error) {
	// The parser allocates all nodes before they can be counted, so text that may have far too many is not parsed.
	if countSeparators(text) > maxSeparatorsPerNode*options.limits.nodes {
		return Document{}, options.limits.errTooManySeparators
	}
	ambiguities, err := checkYAML(text, options)
	if err != nil {
		return Document{}, err
	}
	documents, err := convertYAML(text)
	return Document{Value: documents, Ambiguities: ambiguities}, err
}

// checkYAML checks the syntax and the limits of all documents in text, and returns their ambiguities.
func checkYAML(text []byte, options parseOptions) ([]finding.Finding, error) {
	parser := yamlnode.NewDecoder(bytes.NewReader(text))
	checker := nodeChecker{limits: options.limits, anchorSizes: map[*yamlnode.Node]size{}}
	collector := ambiguityCollector{maxCount: problem.MaxFieldErrors * options.limits.nodes / MaxNodes}
	var totalSize size
	documentCount := 0
	for {
		var document yamlnode.Node
		err := parser.Decode(&document)
		if errors.Is(err, io.EOF) {
			return collector.findings, nil
		}
		if err != nil {
			return nil, convertYAMLError(text, err)
		}
		root := document.Content[0]
		if root.ShortTag() == "!!null" {
			continue
		}
		documentCount++
		if documentCount > 1 && !options.allowsMultipleDocuments {
			return nil, newNodeError(root, secondDocumentMessage)
		}
		documentSize, err := checker.checkNode(root, 0)
		if err != nil {
			return nil, err
		}
		if err := totalSize.addChild(documentSize, options.limits); err != nil {
			return nil, err
		}
		collector.visitNode(root, make(jsonvalue.Path, 0, 16))
	}
}

// convertYAML returns the non-empty documents in text as the JSON values that kubectl would send.
func convertYAML(text []byte) ([]any, error) {
	documents := []any{}
	reader := kubeyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(text)))
	for {
		yamlText, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err != nil {
			return nil, newPatternError(text, contentAfterSeparatorPattern,
				"kubectl allows nothing else on the line of a ---. Start the document on the next line")
		}
		if versionDirectivePattern.Match(yamlText) {
			continue
		}
		jsonText, err := yaml.YAMLToJSON(yamlText)
		if err != nil {
			return nil, newPatternError(text, unsupportedSyntaxPattern, "kubectl cannot read a directive (%), "+
				"tag (!!), merge (<<) or alias (*) at or after this position. Replace it with literal values")
		}
		document, err := jsonvalue.Decode(jsonText)
		if err != nil {
			return nil, err
		}
		if document != nil {
			documents = append(documents, document)
		}
	}
}
