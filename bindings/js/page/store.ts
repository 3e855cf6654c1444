/** What the browser remembers between visits, if it may. */

export function recallText(name: string): string | null {
  try {
    return localStorage.getItem(`make24.${name}`);
  } catch {
    return null;
  }
}

export function rememberText(name: string, text: string): void {
  try {
    localStorage.setItem(`make24.${name}`, text);
  } catch {
    // Some browsers give a file no storage. Things then last until the page is closed.
  }
}

/** Another version of the page may have written it, so `isUsable` has the last word, and may throw. */
export function recall<Value>(name: string, isUsable: (value: Value) => boolean): Value | undefined {
  try {
    const value = JSON.parse(recallText(name) ?? "") as Value;
    return isUsable(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: unknown): void {
  rememberText(name, JSON.stringify(value));
}
