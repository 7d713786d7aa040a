import { compareCases } from "../cases.js";
import { generateDrift } from "./generate.js";

compareCases("drift", generateDrift);
