import { catalogue } from "../../i18n";
import en from "./en";

/** The words of the first screen, and those that all features share. */
export const messages = catalogue(en, { fr: () => import("./fr"), ja: () => import("./ja") });
