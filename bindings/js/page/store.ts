/**
 * What the browser remembers between visits. Every tab shares it, so no tab keeps a copy to write back later:
 * each change is made to what is stored at that moment.
 */

/** Some browsers give a file no storage. Things then last here, until the page is closed. */
const unstored = new Map<string, string>();

export function recall(name: string): string | null {
  try {
    return unstored.get(name) ?? localStorage.getItem(`make24.${name}`);
  } catch {
    return null;
  }
}

export function remember(name: string, text: string): void {
  try {
    localStorage.setItem(`make24.${name}`, text);
    unstored.delete(name);
  } catch {
    unstored.set(name, text);
  }
}

/** An object that is stored as JSON. */
export class Stored<Value> {
  private last?: { text: string | null; value: Value };

  /** Another version of the page may have written it, so `mend` keeps what it can use and fills in the rest. */
  constructor(
    private name: string,
    private mend: (found: Partial<Value>) => Value,
  ) {}

  /** It is the same object each time, until another tab changes it. */
  read(): Readonly<Value> {
    const text = recall(this.name);
    if (this.last?.text !== text) this.last = { text, value: this.parse(text) };
    return this.last.value;
  }

  change(edit: (value: Value) => void): void {
    const value = this.read();
    edit(value);
    const text = JSON.stringify(value);
    this.last = { text, value };
    remember(this.name, text);
  }

  private parse(text: string | null): Value {
    try {
      return this.mend(JSON.parse(text ?? "{}") as Partial<Value>);
    } catch {
      return this.mend({});
    }
  }
}

/** Calls `redraw` when another tab may have changed something. It must only read, since more changes may be on their way. */
export function onChangeElsewhere(redraw: () => void): void {
  addEventListener("storage", redraw);
  // A page that Back brings out of the browser's cache has heard of nothing since it was left.
  addEventListener("pageshow", (event) => event.persisted && redraw());
}
