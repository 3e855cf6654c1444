// With no `await`, so that `require` works too.

import { gunzipSync } from "node:zlib";
import { initSync } from "./glue.js";
import packed from "./packed.js";

initSync({ module: gunzipSync(Buffer.from(packed, "base64")) });
