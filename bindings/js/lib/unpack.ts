// The module is packed into the script, so a bundler needs no plug-in, and a page needs no second file.

import packed from "./packed.js";

/** The module, still gzipped. */
export function gzipped(): Uint8Array<ArrayBuffer> {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  // `Uint8Array.from` would make a string of each byte while the page waits.
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
