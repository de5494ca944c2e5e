// An ESLint rule that keeps the directories of src free of import cycles.
import { dirname, join, relative, resolve, sep } from 'node:path';

/** The layers, lowest first. A file may import from its own layer and from lower ones. */
const layers = [
  ...['store', 'json', 'api', 'routes', 'model', 'ui', 'live', 'hooks', 'rollout', 'draft', 'form/hints', 'form'],
  ...['views/notices', 'views', 'views/delete', 'views/review', 'views/editor', 'views/undo'],
  ...['views/health', 'views/upgrade', 'views/rollout', 'views/instance', 'views/list', 'views/shell'],
  ...['styles', 'docs', 'App', 'main'],
];

const source = join(import.meta.dirname, 'src');

/** Returns the layer of `file`: its directory, or its own name if it is directly in src. */
function getLayer(file) {
  const path = relative(source, file).replaceAll(sep, '/').replace(/\..*/, '');
  return layers.includes(path) || !path.includes('/') ? path : dirname(path);
}

export default {
  meta: {
    messages: {
      upward: '{{from}} may not import from {{to}}, which is above it. The order is in eslint-layers.js.',
      unlisted: 'Add {{from}} to the layers in eslint-layers.js.',
    },
  },
  create(context) {
    const from = getLayer(context.filename);
    if (!layers.includes(from)) {
      return { Program: (node) => context.report({ node, messageId: 'unlisted', data: { from } }) };
    }
    return {
      'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration'({ source: node }) {
        if (!node?.value?.startsWith('.')) return;
        const to = getLayer(resolve(dirname(context.filename), node.value.replace(/\?.*/, '')));
        if (layers.indexOf(to) > layers.indexOf(from))
          context.report({ node, messageId: 'upward', data: { from, to } });
      },
    };
  },
};
