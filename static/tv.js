/** The page on which a TV types a table's code. */

import { watchRemote } from "./lib/remote.js";

watchRemote();
