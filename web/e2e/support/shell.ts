import { execFile } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { env } from 'node:process';
import { promisify } from 'node:util';
import type { Bridge } from './bridge';
import { repositoryRoot } from './cluster';

const execute = promisify(execFile);

/** Runs `script` in sh, with the real kubectl and the kubeconfig of `bridge`. It throws if the script fails. */
export async function runShell(bridge: Bridge, script: string): Promise<void> {
  const binaryDirectory = (await execute(join(repositoryRoot, 'hack/binaries.sh'))).stdout.trim();
  const PATH = [binaryDirectory, env.PATH].join(delimiter);
  await execute('sh', ['-c', script], { env: { ...env, PATH, KUBECONFIG: bridge.kubeconfig } });
}
