export function capitalizeFirstWord(text: string): string {
  return text.replace(/^[a-z](?=[a-z]*(\s|$))/, (letter) => letter.toUpperCase());
}

/** Formats a message such as "is required" as a sentence: "Required." */
export function formatSentence(message: string): string {
  return capitalizeFirstWord(message.replace(/^is /, '')).replace(/(?<=[a-z]["”]?)$/, '.');
}

export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Joins the first `maxItems` of `items`, followed by the count of the others. */
export function formatTruncatedList(items: string[], maxItems = 3): string {
  return items.slice(0, maxItems).join(', ') + (items.length > maxItems ? ` and ${items.length - maxItems} more` : '');
}
