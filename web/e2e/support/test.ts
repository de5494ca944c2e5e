import { test as base, expect } from '@playwright/test';
import { randomUUID } from 'node:crypto';
import { Bridge } from './bridge';
import { Cluster } from './cluster';
import { Namespace } from './namespace';
import { Ui } from './ui';

interface Fixtures {
  /** A namespace created for this test. It is the default namespace of `bridge`. */
  namespace: Namespace;
  bridge: Bridge;
  ui: Ui;
  /** Any console error fails the test. The browser logs each failed request as one; this allows `statuses`. */
  allowRequestErrors: (...statuses: (number | 'net::')[]) => void;
}

interface Options {
  namespaceName: string;
  /** HTTP statuses allowed in every test. A GET can race with a deletion or request a disabled add-on. */
  defaultAllowedStatuses: number[];
}

export const test = base.extend<Fixtures & Options, { cluster: Cluster; clusterFlags: string[] }>({
  clusterFlags: [[], { scope: 'worker', option: true }],
  namespaceName: ['', { option: true }],
  defaultAllowedStatuses: [[404], { option: true }],

  cluster: [
    async ({ clusterFlags }, use) => {
      const cluster = await Cluster.start(clusterFlags);
      await use(cluster);
      await cluster.stop();
    },
    // The first start may have to build Kubernetes.
    { scope: 'worker', timeout: 20 * 60_000 },
  ],

  async namespace({ cluster, namespaceName }, use) {
    const namespace = await Namespace.create(cluster, namespaceName || `team-${randomUUID().slice(0, 6)}`);
    await use(namespace);
    await namespace.deleteAllObjects();
  },

  async bridge({ cluster, namespace }, use) {
    const bridge = new Bridge(cluster.access, { namespace: namespace.name });
    await bridge.start();
    await use(bridge);
    await bridge.stop();
  },

  async allowRequestErrors({ context }, use) {
    const errors: string[] = [];
    const allowedPatterns: string[] = [];
    context.on('weberror', (error) => errors.push(String(error.error())));
    context.on('console', (message) => {
      if (message.type() === 'error') errors.push(`${message.text()} at ${message.location().url}`);
    });
    await use((...statuses) =>
      allowedPatterns.push(...statuses.map((status) => (status === 'net::' ? status : `status of ${status}`))),
    );
    const isExpected = (error: string) =>
      error.startsWith('Failed to load resource') && allowedPatterns.some((text) => error.includes(text));
    expect(errors.filter((error) => !isExpected(error))).toEqual([]);
  },

  async ui({ page, bridge, namespace, allowRequestErrors, defaultAllowedStatuses }, use) {
    allowRequestErrors(...defaultAllowedStatuses);
    page.on('dialog', (dialog) => void dialog.accept());
    await use(new Ui(page, bridge, namespace.name));
    // Close the tabs before Bridge stops; otherwise they log connection errors.
    for (const tab of page.context().pages()) await tab.close();
  },
});

export { expect };
