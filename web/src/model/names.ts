/** Whether `text` is a DNS label. The server rejects a whole request that has an invalid namespace. */
export const isNamespaceName = (text: string) => /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(text);
