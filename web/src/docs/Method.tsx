const methodVariants: Record<string, string> = { GET: 'info', POST: 'good', PUT: 'warn', DELETE: 'bad' };

export function Method({ method }: { method: string }) {
  return <span className={`method ${methodVariants[method] ?? 'neutral'}`}>{method}</span>;
}
