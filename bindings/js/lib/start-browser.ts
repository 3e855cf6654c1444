// The module is packed into the script, so a bundler needs no plug-in, and a page needs no second file.

import start from "./glue.js";
import packed from "./packed.js";

const binary = atob(packed);
const bytes = new Uint8Array(binary.length);
// `Uint8Array.from` would make a string of each byte while the page waits.
for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
await start({ module_or_path: await new Response(unpacked).arrayBuffer() });
