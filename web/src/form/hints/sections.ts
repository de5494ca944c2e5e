export const sections = [
  {
    id: 'basics',
    title: 'Basics',
    description: 'What the instance is called, where it is served, and which GitLab it runs.',
  },
  {
    id: 'dependencies',
    title: 'Dependencies',
    description: 'The services that GitLab keeps its data in. A Secret that you name may be created later.',
  },
  { id: 'networking', title: 'Networking', description: 'How traffic reaches GitLab.' },
  {
    id: 'certificates',
    title: 'Trusted CAs',
    description: 'For services whose certificates no public authority has signed.',
  },
  { id: 'components', title: 'Components', description: 'Which parts of GitLab run.' },
  { id: 'siphon', title: 'Siphon', description: 'Copies changes from PostgreSQL, through NATS, into ClickHouse.' },
  {
    id: 'orbit',
    title: 'Orbit',
    description: 'GitLab’s knowledge graph, built from Siphon’s data. It needs Premium or Ultimate.',
  },
  { id: 'values', title: 'Chart values', description: 'Settings of the Helm chart that have no field of their own.' },
  { id: 'other', title: 'Other settings', description: 'Fields that belong to none of the other sections.' },
] as const;

export type SectionId = (typeof sections)[number]['id'];
