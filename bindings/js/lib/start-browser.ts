// With no `await`. Vite refuses one in a worker, and a worker would lose the messages that came while it waited.
// A browser's own gunzip can only be awaited, so the build copies fflate's into this file.

import { gunzipSync } from "fflate";
import { initSync } from "./glue.js";
import { gzipped } from "./unpack.js";

initSync({ module: gunzipSync(gzipped()) });
