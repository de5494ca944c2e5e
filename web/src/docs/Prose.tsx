/** Renders a description. Code spans are the only Markdown that the OpenAPI document uses. */
export function Prose({ text }: { text?: string }) {
  return (
    text && (
      <p className="prose">{text.split('`').map((segment, i) => (i % 2 ? <code key={i}>{segment}</code> : segment))}</p>
    )
  );
}
