// Measures user tasks over a high-latency connection, in round trips. SIZES=40,400 sets the instance counts.
import type { Locator, Page } from '@playwright/test';
import { Namespace } from '../support/namespace';
import { createInstanceWithAddons, createSecrets } from '../support/sample-objects';
import { buildUniqueEndpoints } from '../support/specs';
import { expect, test } from '../support/test';
import { Ui } from '../support/ui';

const roundTripMs = 100;
const runCount = 7;
const instanceCounts = (process.env.SIZES ?? '40,400').split(',').map(Number);

// The fake Operator reconciles only the namespace a-team, to limit its CPU usage.
test.use({ clusterFlags: ['-round-trip', `${roundTripMs}ms`, '-namespace', 'a-team'], namespaceName: 'a-team' });
test.setTimeout(30 * 60_000);

/** Returns the milliseconds until all `patterns` match, from a click on `target` or else from navigation. */
async function measureTimeUntilVisible(page: Page, patterns: string[], target?: Locator): Promise<number> {
  return page.evaluate(
    async ([patterns, target]) => {
      const start = target ? performance.now() : 0;
      (target as HTMLElement | undefined)?.click();
      const isVisible = (pattern: string) =>
        new RegExp(pattern).test(document.querySelector('main')?.textContent ?? '');
      while (!patterns.every(isVisible)) {
        if (performance.now() - start > 30_000)
          throw new Error(`Timed out after 30 s waiting for patterns: ${patterns.filter((p) => !isVisible(p)).join()}`);
        await new Promise(requestAnimationFrame);
      }
      return performance.now() - start;
    },
    [patterns, await target?.elementHandle()] as const,
  );
}

/** Measures each job once, with an empty browser cache and a 1500 ms delay before each click. */
async function measureJobs(ui: Ui, url: string, instanceCount: number): Promise<Record<string, number>> {
  const { page } = ui;
  const measureClick = async (target: Locator, ...patterns: string[]) => {
    await page.waitForTimeout(1500);
    return measureTimeUntilVisible(page, patterns, target);
  };
  await page.goto(url, { waitUntil: 'commit' });
  const rows = await measureTimeUntilVisible(page, ['main.example.com']);
  const row = page.getByRole('link', { name: 'main', exact: true });
  const instance = await measureClick(row, 'checks? passed', 'Measured for the benchmark', 'First sign-in');
  const form = await measureClick(ui.getButton('Edit'), 'No changes');
  await ui.fillFields({ '/gitlab/domain': 'other.example.com' });
  const dryRunResult = await measureClick(ui.getButton('Review'), 'Dry run passed');
  await page.goto(url);
  await page.getByLabel('Select all').check();
  const plan = await measureClick(ui.getButton('Plan an upgrade'), `Skipped: ${instanceCount - 1}`);
  return {
    'From opening a new tab to the rows': rows,
    'From a row to the instance, with checks, events and workloads': instance,
    'From Edit to the form': form,
    'From Review to the dry-run result': dryRunResult,
    'From Plan an upgrade to the plan of all': plan,
  };
}

test('jobs', async ({ browser, bridge, cluster, namespace }) => {
  await createSecrets(namespace);
  await createInstanceWithAddons(namespace, 'main', { domain: 'main.example.com', version: { version: '10.4.0' } });
  await expect.poll(() => namespace.getObject('orbit', 'main-orbit')).toMatchObject({ status: { phase: 'Running' } });
  await namespace.createEvent('main', 'Benchmark', 'Measured for the benchmark');
  await bridge.start({ highLatency: true });
  const otherNamespace = await Namespace.create(cluster, 'others');

  const table = new Map<string, string[]>();
  let createdCount = 1;
  for (const instanceCount of instanceCounts) {
    for (; createdCount < instanceCount; createdCount++) {
      const name = `other-${createdCount}`;
      await otherNamespace.createObject('gitlab', name, buildUniqueEndpoints(name));
    }
    const samples: Record<string, number>[] = [];
    while (samples.length < runCount) {
      const page = await browser.newPage();
      page.on('dialog', (dialog) => void dialog.accept());
      samples.push(await measureJobs(new Ui(page, bridge, namespace.name), bridge.url, instanceCount));
      await page.close();
    }
    for (const job of Object.keys(samples[0] ?? {})) {
      const median = samples.map((durations) => durations[job] ?? NaN).toSorted((a, b) => a - b)[runCount >> 1] ?? NaN;
      table.set(job, [...(table.get(job) ?? []), (Math.ceil((10 * median) / roundTripMs) / 10).toFixed(1)]);
    }
  }
  const formatRow = (...cells: string[]) => `| ${cells.join(' | ')} |`;
  const header = formatRow(
    `Time in round trips of ${roundTripMs} ms`,
    ...instanceCounts.map((instanceCount) => `${instanceCount} instances`),
  );
  const rows = [...table].map(([job, cells]) => formatRow(job, ...cells));
  console.log([header, `${'|---'.repeat(instanceCounts.length + 1)}|`, ...rows].join('\n'));
});
