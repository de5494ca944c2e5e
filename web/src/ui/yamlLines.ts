// Finds the line number of a field in YAML text. It shares the editor's parser, and is in the same lazy chunk.
import { yamlLanguage } from '@codemirror/lang-yaml';
import type { Path } from '../json/value';

type Node = ReturnType<typeof yamlLanguage.parser.parse>['topNode'];

const collections = ['BlockMapping', 'FlowMapping', 'BlockSequence', 'FlowSequence'];

/** Lists the pairs or items of the collection in `node`, unwrapping anchors and tags. */
function listEntries(node: Node): Node[] {
  for (let childNode = node.firstChild; childNode; childNode = childNode.nextSibling) {
    if (collections.includes(childNode.name))
      return [...childNode.getChildren('Pair'), ...childNode.getChildren('Item')];
    if (childNode.name === 'Anchored' || childNode.name === 'Tagged') return listEntries(childNode);
  }
  return [];
}

/** Returns a function that finds the line of a path in `text`, or of its closest existing ancestor. */
export function createLineFinder(text: string): (path: Path, kind?: string) => number | undefined {
  const documents = yamlLanguage.parser.parse(text).topNode.getChildren('Document');
  const getNodeText = (node: Node | null | undefined) =>
    node && text.slice(node.from, node.to).replace(/^["']|["']$/g, '');
  const findEntry = (node: Node, key: string) =>
    listEntries(node).find(
      (findEntry, i) => (findEntry.name === 'Item' ? String(i) : getNodeText(findEntry.getChild('Key'))) === key,
    );

  function findDeepestNode(node: Node, [key, ...rest]: Path): Node | undefined {
    const found = key === undefined ? undefined : findEntry(node, key);
    return found && (findDeepestNode(found, rest) ?? found);
  }
  return (path, kind) => {
    const document = documents.find((node) =>
      kind ? getNodeText(findEntry(node, 'kind')?.lastChild) === kind : listEntries(node).length,
    );
    const found = document && findDeepestNode(document, path);
    return found && text.slice(0, found.from).split('\n').length;
  };
}
