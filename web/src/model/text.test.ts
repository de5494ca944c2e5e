import { expect, test } from 'vitest';
import { humanizeIdentifier } from './identifiers';
import { formatSentence } from './text';

test.each([
  ['smtpRelayURL', 'SMTP relay URL'],
  ['advisoryLockID', 'Advisory lock ID'],
  ['customCAs', 'Custom CAs'],
  ['pullSecretRef', 'Pull Secret'],
  ['GitLabClickHouseNotConfigured', 'GitLab ClickHouse not configured'],
  ['grpcEndpoint', 'gRPC endpoint'],
  ['max_connections', 'Max connections'],
])('%s is labelled %s', (identifier, label) => {
  expect(humanizeIdentifier(identifier)).toBe(label);
});

test('a sentence does not alter the identifier that it starts with', () => {
  expect(['must be a number', 'queue.url is wrong'].map(formatSentence)).toEqual([
    'Must be a number.',
    'queue.url is wrong.',
  ]);
});
