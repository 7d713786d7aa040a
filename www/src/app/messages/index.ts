import { catalogue } from "../../i18n";
import en from "./en";

export const messages = catalogue(en, { fr: () => import("./fr"), ja: () => import("./ja") });
