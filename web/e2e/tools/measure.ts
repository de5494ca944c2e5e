// Prints the web UI's metrics: bundle size, list render time and input latency.
// VALUES=FILE reads the chart values from a file instead of generating them; SIZES=10,1000 sets the instance counts.
import type { Browser, Locator, Page } from '@playwright/test';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { connect, createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { parseJson } from '../../src/json/text';
import { getAtPath, type JsonObject } from '../../src/json/value';
import { repositoryRoot } from '../support/cluster';
import { minimalSpec } from '../support/specs';
import { expect, test } from '../support/test';

const runCount = 5;
const instanceCounts = (process.env.SIZES ?? '10,1000,10000').split(',').map(Number);

// The fake Operator watches an unused namespace, because 10,000 status updates would saturate the CPU.
test.use({ clusterFlags: ['-namespace', 'nowhere'] });
test.setTimeout(30 * 60_000);

function computeQuantile(samples: number[], fraction: number): number {
  return Math.round(samples.toSorted((a, b) => a - b)[Math.floor((samples.length - 1) * fraction)] ?? NaN);
}

/** Generates chart values with `settingCount` settings of about 50 bytes each. */
function generateValues(settingCount: number, seed = 0): JsonObject {
  const buildGroupEntries = (groupIndex: number) =>
    Array.from({ length: 10 }, (_, i) => [`setting${i}`, `value-${seed}-${groupIndex}-${i}.some.example.com/path`]);
  return Object.fromEntries(
    Array.from({ length: settingCount / 10 }, (_, groupIndex) => [
      `group${groupIndex}`,
      Object.fromEntries(buildGroupEntries(groupIndex)),
    ]),
  );
}

test('script', async ({ ui, page }) => {
  const loadedFiles = new Set<string>();
  page.on('request', (request) => loadedFiles.add(request.url().split('/').at(-1) ?? ''));
  await ui.openPath('/');
  await expect(ui.getButton('New instance')).toBeVisible();

  const assetDirectory = join(repositoryRoot, 'web/dist/assets');
  const formatKilobytes = (isIncluded: (name: string) => boolean) => {
    const files = readdirSync(assetDirectory).filter(
      (file) => file.endsWith('.js.gz') && isIncluded(file.slice(0, -3)),
    );
    return (files.reduce((sum, file) => sum + statSync(join(assetDirectory, file)).size, 0) / 1000).toFixed(1);
  };
  // The page emits no request event for the SharedWorker's script, which is part of the initial load.
  console.log(
    `First load: ${formatKilobytes((name) => loadedFiles.has(name) || name.startsWith('worker'))} kB of gzipped script`,
  );
  console.log(`The editor, on demand: ${formatKilobytes((name) => name.startsWith('CodeMirror'))} kB`);
});

/** Types `text` with delays that let debounced requests run. Returns the keydown-to-paint latency statistics. */
async function measureTyping(page: Page, target: Locator, text: string): Promise<string> {
  await target.click();
  const samples = await page.evaluateHandle(() => {
    const samples: number[] = [];
    addEventListener(
      'keydown',
      ({ timeStamp }) => requestAnimationFrame(() => setTimeout(() => samples.push(performance.now() - timeStamp))),
      true,
    );
    return samples;
  });
  for (const [i, key] of text.split('').entries()) {
    await page.keyboard.press(key);
    await page.waitForTimeout(i % 10 === 9 ? 300 + 4 * i : 80);
  }
  const latenciesMs = await samples.jsonValue();
  const [median, p95, max] = [0.5, 0.95, 1].map((fraction) => computeQuantile(latenciesMs, fraction));
  return `median ${median} ms, 95th percentile ${p95} ms, worst ${max} ms, of ${latenciesMs.length} keys`;
}

test('typing', async ({ ui, page, bridge, namespace, request, allowRequestErrors }) => {
  allowRequestErrors(400);
  const text = process.env.VALUES
    ? readFileSync(process.env.VALUES, 'utf8')
    : JSON.stringify(generateValues(1000), null, 1);
  const parsed = await request.post(`${bridge.url}/api/v1/yaml/parse`, {
    data: text,
    headers: { 'Content-Type': 'application/yaml' },
  });
  await namespace.createObject('gitlab', 'gitlab', {
    ...minimalSpec,
    chart: { values: getAtPath(parseJson(await parsed.text()), ['documents', '0']) },
  });
  const keys = 'abcdefghij'.repeat(10);

  await ui.openInstance('gitlab', '/edit');
  const fieldLatency = await measureTyping(page, ui.getInput('/gitlab/domain'), keys);
  console.log(`Typing in a field, with ${text.length} bytes of values: ${fieldLatency}`);
  await ui.getSectionButton('Chart values').click();
  await ui.replaceEditorText(`${text}\n# `);
  console.log(`Typing in the values: ${await measureTyping(page, ui.editor.locator('.cm-line').last(), keys)}`);
});

/**
 * Opens the list with an empty cache and measures the time to the first painted row, from navigation and from
 * the last byte of instance data. A TCP proxy records the latter, since the page cannot observe its worker.
 */
async function measureListRender(browser: Browser, url: string) {
  let lastByteTime = NaN;
  const proxy = createServer((client) => {
    const server = connect(Number(new URL(url).port), '127.0.0.1');
    server.on('data', (chunk: Buffer) => {
      if (chunk.includes('"gitlab-')) lastByteTime = Date.now();
    });
    pipeline(client, server, client, () => undefined);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');

  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${(proxy.address() as AddressInfo).port}`, { waitUntil: 'commit' });
  const [total, paintTime] = await page.evaluate(async () => {
    while (!document.querySelector('.row-link')) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return [performance.now(), Date.now()] as const;
  });
  const afterData = paintTime - lastByteTime;
  await page.close();
  proxy.close();
  return { total, afterData };
}

test('list', async ({ ui, page, browser, bridge, namespace }) => {
  let createdCount = 0;
  for (const instanceCount of instanceCounts) {
    const createInstances = async () => {
      while (createdCount < instanceCount)
        await namespace.createObject('gitlab', `gitlab-${createdCount++}`, {
          ...minimalSpec,
          chart: { values: generateValues(60, createdCount) },
        });
    };
    await Promise.all(Array.from({ length: 8 }, createInstances));

    const samples = [];
    while (samples.length < runCount) samples.push(await measureListRender(browser, bridge.url));
    const afterData = computeQuantile(
      samples.map((sample) => sample.afterData),
      0.5,
    );
    const total = computeQuantile(
      samples.map((sample) => sample.total),
      0.5,
    );
    console.log(
      `${instanceCount} instances: rows ${afterData} ms after their data, ` +
        `${total} ms after navigation (medians of ${runCount})`,
    );
    await ui.openPath('/');
    await page.locator('.row-link').first().waitFor({ timeout: 120_000 });
    console.log(
      `  typing in its search: ${await measureTyping(page, page.getByLabel('Search instances'), 'gitlab-1')}`,
    );
    await page.goto('about:blank');
  }
});
