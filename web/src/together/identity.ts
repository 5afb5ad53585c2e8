const STORAGE_KEY = "playhouse.device";

/** `crypto.randomUUID` is missing on plain HTTP, which is usual at home. */
export function randomUuid(): string {
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => {
    const [byte = 0] = crypto.getRandomValues(new Uint8Array(1));
    return (byte % 16).toString(16);
  });
}

/** This browser, in all of its tabs. */
export const thisDeviceId = localStorage.getItem(STORAGE_KEY) ?? randomUuid();
localStorage.setItem(STORAGE_KEY, thisDeviceId);

// The first match counts: Edge also claims to be Chrome, and Android to be Linux.
const BROWSERS = {
  Edge: /Edg/,
  Opera: /OPR/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  Android: /Android/,
  iPhone: /iPhone/,
  iPad: /iPad/,
  Windows: /Windows/,
  Mac: /Mac OS/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
};

/** Such as "Firefox on Linux". */
export function nameDevice(userAgent: string): string {
  const pick = (names: Record<string, RegExp>) =>
    Object.entries(names).find(([, pattern]) => pattern.test(userAgent))?.[0];
  return [pick(BROWSERS) ?? "Browser", pick(SYSTEMS)].filter(Boolean).join(" on ");
}
