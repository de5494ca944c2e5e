import { spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { env } from 'node:process';
import { createInterface } from 'node:readline';
import { repositoryRoot, type ClusterAccess } from './cluster';

const binaryPath = resolve(env.BRIDGE_BINARY ?? join(repositoryRoot, 'bin/kubectl-bridge'));

export interface Identity {
  context?: string;
  namespace?: string;
  /** The bearer token. If omitted, the administrator's client certificate is used. */
  token?: string;
  /** Connects through the high-latency proxy: a 40 ms round trip, unless `-round-trip` overrides it. */
  highLatency?: boolean;
}

/** A `kubectl-bridge serve` process. It reuses its port across restarts, so that open tabs reconnect. */
export class Bridge {
  url = '';
  private process?: ChildProcess;
  readonly kubeconfig: string;

  constructor(
    private readonly access: ClusterAccess,
    private readonly defaults: Identity,
  ) {
    this.kubeconfig = join(access.dir, `${randomUUID()}.json`);
  }

  writeKubeconfig(identity: Identity): void {
    const { context = 'eu-west', namespace, token, highLatency } = { ...this.defaults, ...identity };
    const { ca, cert, key } = this.access;
    const server = highLatency ? this.access.distant : this.access.server;
    const user = token ? { token } : { 'client-certificate-data': btoa(cert), 'client-key-data': btoa(key) };
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': context,
      contexts: [{ name: context, context: { cluster: context, user: context, namespace } }],
      clusters: [{ name: context, cluster: { server, 'certificate-authority-data': btoa(ca) } }],
      users: [{ name: context, user }],
    };
    writeFileSync(this.kubeconfig, JSON.stringify(config));
  }

  /** Starts the process with a kubeconfig for `identity`, stopping any running process first. */
  async start(identity: Identity = {}): Promise<void> {
    await this.stop();
    this.writeKubeconfig(identity);
    const port = this.url ? new URL(this.url).port : '0';
    const process = spawn(binaryPath, ['serve', '--port', port, '--no-open'], {
      env: { ...env, KUBECONFIG: this.kubeconfig },
    });
    this.process = process;
    let stderr = '';
    process.stderr.on('data', (chunk: Buffer) => (stderr += chunk.toString()));
    this.url = await new Promise((resolve, reject) => {
      createInterface(process.stdout).once('line', (line) => resolve(line.slice(line.indexOf('http://'))));
      process
        .once('error', reject)
        .once('close', () => reject(new Error(`kubectl-bridge serve exited during startup: ${stderr}`)));
    });
  }

  async stop(signal: 'SIGINT' | 'SIGKILL' = 'SIGINT'): Promise<void> {
    const isSignalSent = this.process?.kill(signal);
    if (this.process && isSignalSent) await once(this.process, 'exit');
    this.process = undefined;
  }
}
