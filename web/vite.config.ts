import react from '@vitejs/plugin-react';
import { gzipSync } from 'fflate';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';
import type { Schema } from './src/api/schema';

/** Replaces each built file by NAME.gz. Node's zlib gives different bytes on different processors; fflate does not. */
function gzipOnly(): Plugin {
  return {
    name: 'gzip-only',
    writeBundle({ dir = 'dist' }) {
      for (const entry of readdirSync(dir, { recursive: true, withFileTypes: true })) {
        if (!entry.isFile()) continue;
        const file = join(entry.parentPath, entry.name);
        writeFileSync(`${file}.gz`, gzipSync(readFileSync(file), { level: 9, mem: 12, mtime: 0 }));
        rmSync(file);
      }
    },
  };
}

/** The fields that Bridge adds to each kind's spec, by the name of the kind's schema in the OpenAPI document. */
function envelopeFields(): Record<string, string[]> {
  const text = readFileSync(join(import.meta.dirname, '../schema/openapi.json'), 'utf8');
  const { components } = JSON.parse(text) as { components: { schemas: Record<string, Schema> } };
  const entries = Object.entries(components.schemas).map(([name, { properties = {} }]) => {
    return [name, Object.keys(properties).filter((key) => properties[key]?.['x-bridge-envelope'])] as const;
  });
  return Object.fromEntries(entries.filter(([, fields]) => fields.length > 0));
}

export default defineConfig({
  define: { ENVELOPE_FIELDS: envelopeFields() },
  plugins: [react(), gzipOnly()],
  build: {
    // The first releases with light-dark(), on which the palette rests.
    target: ['chrome123', 'firefox120', 'safari17.5'],
    modulePreload: { polyfill: false },
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: ['index.html', 'docs.html'],
      // The screens that load on demand would otherwise split the first load into a dozen files, which compress badly.
      output: {
        codeSplitting: {
          groups: [
            {
              name: 'base',
              tags: ['$initial'],
              test: /node_modules|src\/(json|api|model|ui|store)\b|preload-helper/,
              priority: 1,
            },
            { name: 'app', tags: ['$initial'], test: /src\/(?!docs|main|styles)/ },
          ],
        },
      },
    },
  },
  test: { include: ['src/**/*.test.ts'] },
});
