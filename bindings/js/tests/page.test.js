// The built page, opened from disk in Chromium at the size of a small phone. The parts share one browser.

import "./page/frame.js";
import "./page/game.js";
import "./page/look-up.js";
import "./page/play.js";
import "./page/print.js";
import "./page/progress.js";
