// The module is packed into the script, so a bundler needs no plug-in, and a page needs no second file.

import start from "./glue.js";
import packed from "./packed.js";

const bytes = Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
await start({ module_or_path: await new Response(unpacked).arrayBuffer() });
