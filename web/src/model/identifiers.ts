import { capitalizeFirstWord } from './text';

const spellings = [
  ...['API', 'CA', 'CAs', 'DNS', 'GCP', 'HTTP', 'HTTPS', 'ID', 'IP', 'JWT', 'KAS', 'LDAP', 'NATS', 'SMTP', 'SSH'],
  ...['SSL', 'TLS', 'URL', 'gRPC', 'GitLab', 'PostgreSQL', 'ClickHouse', 'OpenBao', 'Secret', 'Envoy', 'Rails'],
];
const spellingByLowercase = new Map(spellings.map((word) => [word.toLowerCase(), word]));

/** Turns an identifier into a label: smtpRelayURL is "SMTP relay URL". */
export function humanizeIdentifier(identifier: string): string {
  const words = identifier.replace(/(.)Ref$/, '$1').match(/[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z\d]+|[A-Z]/g) ?? [identifier];
  const text = words.map((word) => spellingByLowercase.get(word.toLowerCase()) ?? word.toLowerCase()).join(' ');
  return capitalizeFirstWord(
    text.replace('git lab', 'GitLab').replace('click house', 'ClickHouse').replace('config map', 'ConfigMap'),
  );
}
