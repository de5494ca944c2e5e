import { expect, test } from 'vitest';
import { createLineFinder } from './yamlLines';

const values = `# password: no
a:
  text: |
    password: no
  "b.c": &shared
    password: yes
list:
  - name: first
  - {name: second,
     password: yes}
`;

test.each([
  ['a/b.c/password', 6],
  ['list/1/password', 10],
  ['a/missing', 2],
  ['password', undefined],
])('%s is on line %s', (path, line) => {
  expect(createLineFinder(values)(path.split('/'))).toBe(line);
});

test('a manifest is found by its kind', () => {
  const findLine = createLineFinder('kind: Siphon\nspec: {}\n---\nkind: "Orbit"\nspec: {}\n');
  expect(['Siphon', 'Orbit', 'GitLabCore'].map((kind) => findLine(['spec'], kind))).toEqual([2, 5, undefined]);
});
