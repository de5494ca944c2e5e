import { isInteger, parse, stringify } from 'lossless-json';
import type { Json } from './value';

const longNumberPattern = /(^|[:,[])\s*-?\d{16}/;

export function parseNumber(text: string): number | bigint {
  const number = Number(text);
  return isInteger(text) && !Number.isSafeInteger(number) ? BigInt(text) : number;
}

/** Parses JSON without losing integer precision. The faster native parser is used if no number has 16 digits. */
export function parseJson(text: string): Json {
  return (longNumberPattern.test(text) ? parse(text, null, parseNumber) : JSON.parse(text)) as Json;
}

export function toJson(value: unknown, indent?: number): string {
  return stringify(value, null, indent) ?? 'null';
}

/** Formats `value` for display. A string is quoted only if it could be read as another type. */
export function formatDisplayValue(value: Json): string {
  if (typeof value !== 'string') return toJson(value, 2);
  const isVersion = /^\d+\.\d+\.\d+$/.test(value);
  const isAmbiguous = /^$|^[\s"[{]|\s$|^(true|false|null|[-+.\de]+)$/.test(value);
  return isAmbiguous && !isVersion ? toJson(value, 2) : value;
}
