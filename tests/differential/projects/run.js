import { compareCases } from "../cases.js";
import { generateProject } from "./generate.js";

compareCases("projects", generateProject);
