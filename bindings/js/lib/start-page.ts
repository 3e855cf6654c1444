// For the page alone. It can wait, and so also runs in Chrome before 115, whose main thread compiles no large module at once.

import start from "./glue.js";
import { gzipped } from "./unpack.js";

const unpacked = new Blob([gzipped()]).stream().pipeThrough(new DecompressionStream("gzip"));
await start({ module_or_path: await new Response(unpacked).arrayBuffer() });
