// Measures the release build against its budgets.

import { reportWeight } from "./weight.js";

reportWeight();
