// Starts a real control plane (hack/webcluster) and sends requests directly to its API server, bypassing Bridge.
import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { resolve } from 'node:path';
import { env } from 'node:process';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { text } from 'node:stream/consumers';
import { parseJson, toJson } from '../../src/json/text';
import type { Json, JsonObject } from '../../src/json/value';

export const repositoryRoot = resolve(import.meta.dirname, '../../..');

/** The JSON that hack/webcluster prints at startup. `distant` is the URL of its high-latency proxy. */
export type ClusterAccess = Record<'server' | 'distant' | 'dir' | 'ca' | 'cert' | 'key', string>;

export class Cluster {
  private readonly agent: Agent;

  private constructor(
    private readonly process: ChildProcessByStdio<Writable, Readable, null>,
    private readonly outputLines: AsyncIterator<string, undefined>,
    readonly access: ClusterAccess,
  ) {
    this.agent = new Agent({ ca: access.ca, cert: access.cert, key: access.key, keepAlive: true });
  }

  static async start(flags: string[]): Promise<Cluster> {
    const [program, ...args] = env.BRIDGE_WEBCLUSTER ? [env.BRIDGE_WEBCLUSTER] : ['go', 'run', './hack/webcluster'];
    const process = spawn(program, [...args, ...flags], {
      cwd: repositoryRoot,
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const outputLines: AsyncIterator<string, undefined> = createInterface(process.stdout)[Symbol.asyncIterator]();
    const { value } = await outputLines.next();
    if (!value) throw new Error('hack/webcluster exited before the control plane was ready.');
    return new Cluster(process, outputLines, JSON.parse(value) as ClusterAccess);
  }

  async stop(): Promise<void> {
    this.agent.destroy();
    this.process.stdin.end();
    await once(this.process, 'exit');
  }

  async sendCommand(command: 'kill' | 'start' | `crds ${string}`): Promise<void> {
    this.process.stdin.write(`${command}\n`);
    const { value } = await this.outputLines.next();
    if (value !== 'ok')
      throw new Error(`hack/webcluster command "${command}" returned ${value ?? 'no output'}, expected ok`);
  }

  /** Sends a request as the cluster administrator. A PATCH is a merge patch, or a JSON patch if `body` is an array. */
  async sendRequest(method: string, path: string, body?: Json): Promise<JsonObject> {
    const patchType = Array.isArray(body) ? 'json-patch+json' : 'merge-patch+json';
    const headers = { 'Content-Type': `application/${method === 'PATCH' ? patchType : 'json'}` };
    const clientRequest = request(this.access.server + path, { method, headers, agent: this.agent });
    clientRequest.end(body === undefined ? undefined : toJson(body));
    const [response] = (await once(clientRequest, 'response')) as [IncomingMessage];
    const responseBody = await text(response);
    // The API server returns 429 while it rebuilds its watch cache after a CRD change.
    if (response.statusCode === 429) return setTimeout(100).then(() => this.sendRequest(method, path, body));
    if ((response.statusCode ?? 500) >= 300)
      throw new Error(`${method} ${path} failed with status ${response.statusCode}: ${responseBody}`);
    return parseJson(responseBody) as JsonObject;
  }
}
