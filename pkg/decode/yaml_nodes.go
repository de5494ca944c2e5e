package decode

import (
	"math"
	"strings"

	yamlnode "go.yaml.in/yaml/v3"
)

// nodeChecker checks YAML nodes against the limits in one pass.
type nodeChecker struct {
	limits limits
	// anchorSizes has the size of each anchored node that has been checked, so that aliases need not be expanded.
	anchorSizes map[*yamlnode.Node]size
}

// checkNode validates node and returns its size. parentCount is the number of collections that contain node.
func (c *nodeChecker) checkNode(node *yamlnode.Node, parentCount int) (size, error) {
	var nodeSize size
	var err error
	switch node.Kind {
	case yamlnode.ScalarNode:
		nodeSize = size{bytes: len(node.Value) + 1, nodes: 1, lines: strings.Count(node.Value, "\n")}
		err = checkScalar(node)
	case yamlnode.AliasNode:
		nodeSize, err = c.checkAlias(node)
	default:
		nodeSize, err = c.checkCollection(node, parentCount)
	}
	if err != nil {
		return size{}, err
	}
	if parentCount+nodeSize.depth > MaxDepth {
		return size{}, newNodeError(node, tooDeepMessage)
	}
	if node.Anchor != "" {
		c.anchorSizes[node] = nodeSize
	}
	return nodeSize, nil
}

func (c *nodeChecker) checkAlias(node *yamlnode.Node) (size, error) {
	anchorSize, isChecked := c.anchorSizes[node.Alias]
	if !isChecked {
		return size{}, newNodeError(node, "this alias is inside its own anchor")
	}
	return anchorSize, nil
}

func (c *nodeChecker) checkCollection(node *yamlnode.Node, parentCount int) (size, error) {
	if parentCount >= MaxDepth {
		return size{}, newNodeError(node, tooDeepMessage)
	}
	totalSize := size{bytes: 1, nodes: 1, depth: 1}
	for _, child := range node.Content {
		childSize, err := c.checkNode(child, parentCount+1)
		if err != nil {
			return size{}, err
		}
		if err := totalSize.addChild(childSize, c.limits); err != nil {
			return size{}, err
		}
	}
	if node.Kind == yamlnode.MappingNode {
		return totalSize, checkKeys(node)
	}
	return totalSize, nil
}

func checkScalar(node *yamlnode.Node) error {
	if hasMisplacedNoBreakSpace(node) {
		return newNodeError(node, noBreakSpaceMessage)
	}
	hasExplicitTag := node.Style&yamlnode.TaggedStyle != 0
	if !hasExplicitTag && node.Tag != "!!float" {
		return nil
	}
	var value any
	if err := node.Decode(&value); err != nil {
		return newNodeError(node, "this value does not have the type that its tag specifies")
	}
	number, _ := value.(float64)
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return newNodeError(node, "JSON cannot represent infinity or NaN. "+quoteHint)
	}
	return nil
}

// hasMisplacedNoBreakSpace reports whether a no-break space in the indentation or after a key has become part of an
// unquoted scalar, which is not a syntax error.
func hasMisplacedNoBreakSpace(node *yamlnode.Node) bool {
	return isPlainStyle(node) &&
		strings.Contains(node.Value, noBreakSpace) &&
		noBreakSpacePattern.MatchString(node.Value)
}

// isPlainStyle reports whether a scalar has no quotes, block indicator or explicit tag.
func isPlainStyle(node *yamlnode.Node) bool {
	return node.Style == 0
}
