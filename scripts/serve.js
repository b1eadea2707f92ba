// Serves $DIST on $PORT, for the tests and for looking at a build.

import { siteServer } from "./server.js";
import { address, dist, port } from "./site.js";

siteServer(dist).listen(port, "127.0.0.1", () => console.log(`Serving ${dist} at ${address}`));
